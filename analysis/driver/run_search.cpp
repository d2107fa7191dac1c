// The choices form a tree, since each one may open further points. The search walks down it again
// and again, each time by the choices that were taken least, so that a small budget sees each value
// of a grid of test cases before it sees their combinations.
#include "analysis/driver/run_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "analysis/python/bindings.h"
#include "analysis/python/control_flow.h"
#include "analysis/python/functions.h"
#include "analysis/python/host.h"
#include "analysis/python/instances.h"
#include "analysis/python/limits.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/text.h"
#include "ir/scalar.h"

namespace tvmscript::analysis {
namespace {

using grammar::Statement;
using python::Choice;
using python::ChoicePoint;
using python::Reach;

constexpr size_t longest_text = 60;

// Writes values much as Python does, with `?` for what is opaque.
class ValueWriter {
 public:
  void write(const Value& value) {
    constexpr size_t longest = 2000;
    if (text.size() > longest) {
      is_exact = false;
    } else if (const auto* instance = value.object_as<python::Instance>()) {
      write_instance(*instance);
    } else if (value.is_sequence() || value.is(Value::Kind::dictionary)) {
      write_items(value);
    } else {
      write_leaf(value);
    }
  }

  std::string text;
  bool is_known = false;  // at least in part
  bool is_exact = true;   // no other value has this text

 private:
  void write_instance(const python::Instance& instance) {
    is_known = true;
    if (python::is_enumerator(const_cast<python::Instance*>(&instance))) {
      text += instance.describe();
      return;
    }
    text += fmt::format("{}(", instance.type.name);
    std::string_view separator;
    for (const auto& [name, value] : instance.attributes()) {
      text += fmt::format("{}{}=", std::exchange(separator, ", "), name);
      write(value);
    }
    text += ')';
  }

  void write_items(const Value& value) {
    const bool is_dictionary = value.is(Value::Kind::dictionary);
    const std::string_view brackets = is_dictionary                 ? "{}"
                                      : value.is(Value::Kind::list) ? "[]"
                                                                    : "()";
    is_known = true;
    text += brackets.front();
    for (size_t index = 0; index < value.items().size(); ++index) {
      if (index > 0) text += is_dictionary && index % 2 == 1 ? ": " : ", ";
      write(value.items()[index]);
    }
    if (value.is(Value::Kind::tuple) && value.items().size() == 1) text += ',';
    text += brackets.back();
  }

  void write_leaf(const Value& value) {
    is_known |= !value.is_opaque();
    if (value.is_opaque()) {
      text += '?';
    } else if (const auto constant = python::representation(value)) {
      text += *constant;
    } else if (value.name() != nullptr) {
      text += describe(value);
    } else {
      const Statement function = python::definition_of(value);
      is_exact = false;
      text += function                    ? std::string(function.node().name().text())
              : value.scalar() != nullptr ? ir::describe(value.scalar())
                                          : describe(value);
    }
  }
};

std::string shortened(std::string text) {
  if (text.size() <= longest_text) return text;
  const size_t comma = text.rfind(", ", longest_text);
  return comma == std::string::npos ? "..." : text.substr(0, comma) + ", ..." + text.back();
}

std::string describe(const Choice& choice) {
  if (choice.kind == Choice::Kind::item) return "the loop";
  if (choice.kind == Choice::Kind::test_case) return "the test case";
  if (choice.kind == Choice::Kind::defaults)
    return fmt::format("the defaults of {}", choice.point.node.name().text());
  const grammar::Node call = choice.site.call;
  if (call.text().size() <= longest_text && call.text().find('\n') == std::string_view::npos)
    return fmt::format("the call {}", call.text());
  return fmt::format("the call {}(...)", python::called_name(call));
}

bool includes(const std::vector<GivenValue>& many, const std::vector<GivenValue>& few) {
  return std::ranges::all_of(few, [&](const GivenValue& value) {
    return std::ranges::find(many, value.identity, &GivenValue::identity) != many.end();
  });
}

// An evaluator for one question.
class Scratch {
 public:
  Scratch(const File& file, python::Dependencies& dependencies)
      : lowering_(file, result_), dependencies_(dependencies) {}
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    lowering_.session.dependencies.sort();
    dependencies_.add_all(lowering_.session.dependencies);
  }

  Context& context() { return lowering_.context; }

 private:
  FunctionResult result_;
  Lowering lowering_;
  Muted muted_{lowering_.context};
  python::Dependencies& dependencies_;
};

class Search {
 public:
  Search(const File& file, Statement script, RunSearch& result)
      : file_(file), script_(script), inputs_(result.inputs), dependencies_(result.dependencies) {}

  std::vector<FoundRun> run(size_t most) {
    // Half of the budget is only for values that no run has had yet.
    const size_t most_combinations = std::max(most / 2, python::limits::fewest_specializations);
    while (!inputs_.empty() && !root_.is_exhausted && found_.size() < most &&
           fork_count_ < python::limits::partial_runs &&
           (found_.size() < most_combinations || has_untaken_choice())) {
      walk();
    }
    return std::move(found_);
  }

 private:
  // What is known after some choices.
  struct Fork {
    bool is_explored = false;
    bool is_exhausted = false;
    Reach reach = Reach::never;
    std::vector<GivenValue> values;
    std::vector<Choice> alternatives;
    std::vector<Fork> next;  // one for each alternative
  };

  using PointKey = std::pair<const grammar::Line*, uint32_t>;

  static PointKey key_of(const ChoicePoint& point) {
    return {point.node.line(), point.node.span().begin};
  }

  void walk() {
    std::vector<Fork*> path{&root_};
    std::vector<Choice> choices;
    while (true) {
      Fork& fork = *path.back();
      if (!std::exchange(fork.is_explored, true)) explore(fork, choices);
      if (fork.alternatives.empty()) break;
      const size_t taken = take_least_taken(fork);
      choices.push_back(fork.alternatives[taken]);
      path.push_back(&fork.next[taken]);
    }
    for (auto at = path.rbegin(); at != path.rend(); ++at) {
      (*at)->is_exhausted = std::ranges::all_of((*at)->next, &Fork::is_exhausted);
    }
    while (!path.empty() && path.back()->reach != Reach::surely) path.pop_back();
    if (!path.empty() && !path.back()->values.empty()) record(path, choices);
  }

  bool has_untaken_choice() const {
    return std::ranges::any_of(taken_counts_, [](const auto& point) {
      return std::ranges::find(point.second, 0) != point.second.end();
    });
  }

  size_t take_least_taken(const Fork& fork) {
    std::vector<size_t>& counts = taken_counts_[key_of(fork.alternatives.front().point)];
    counts.resize(std::max(counts.size(), fork.next.size()));
    std::optional<size_t> least;
    for (size_t index = 0; index < fork.next.size(); ++index) {
      if (!fork.next[index].is_exhausted && (!least || counts[index] < counts[*least]))
        least = index;
    }
    ++counts[least.value_or(0)];
    return least.value_or(0);
  }

  void explore(Fork& fork, const std::vector<Choice>& choices) {
    ++fork_count_;
    Scratch scratch(file_, dependencies_);
    Context& context = scratch.context();
    python::choose(context, script_, choices);
    fork.values = given_values(context);
    const bool has_open_values = !python::open_points(context).empty();
    // No script is checked without values, nor in a test case that is only half chosen.
    const bool is_in_test_case =
        has_open_values && python::open_points(context).front().node.is(grammar::Kind::decorator);
    fork.reach = fork.values.empty() || is_in_test_case ? Reach::perhaps
                                                        : python::reach_of_run(context, choices);
    // More choices are of use if they may give a value, or settle a doubt.
    const bool goes_on =
        fork.reach == Reach::perhaps ? !python::open_points(context).empty() : has_open_values;
    if (fork.reach == Reach::never || !goes_on || choices.size() >= python::limits::choices) return;

    const ChoicePoint point = python::open_points(context).front();
    fork.alternatives = point.node.is(grammar::Kind::function_definition)
                            ? ways_to_call(point, choices)
                            : python::cases_or_items(context, point);
    if (fork.alternatives.empty()) fork.alternatives.push_back({point});
    fork.next.resize(fork.alternatives.size());
  }

  std::vector<GivenValue> given_values(Context& context) const {
    std::vector<GivenValue> values;
    for (size_t index = 0; index < inputs_.size(); ++index) {
      const std::string_view name = inputs_[index].name.text();
      ValueWriter writer;
      writer.write(python::value_of(context, inputs_[index]));
      if (!writer.is_known) continue;
      // Two runs that give a value which we cannot compare differ, if their calls do.
      std::string identity = fmt::format("{} {}", index, writer.text);
      if (!writer.is_exact) identity += fmt::format(" {}", fork_count_);
      values.push_back({std::string(name), shortened(std::move(writer.text)), std::move(identity)});
    }
    return values;
  }

  std::vector<Choice> ways_to_call(const ChoicePoint& function, const std::vector<Choice>& made) {
    const auto [known, is_new] = ways_to_call_.try_emplace(key_of(function));
    if (is_new) {
      known->second = python::ways_to_call(Scratch(file_, dependencies_).context(), function);
    }
    std::vector<Choice> ways = known->second;
    std::erase_if(ways, [&](const Choice& way) {
      return way.site.statement && runs_inside(way.site.statement, function.statement, made);
    });
    return ways;
  }

  // A function has one set of values in a run, so a call that it leads to itself cannot be chosen.
  static bool runs_inside(Statement place, Statement function, const std::vector<Choice>& made) {
    return python::is_inside(place, function) ||
           std::ranges::any_of(made, [&](const Choice& choice) {
             return choice.site.statement && python::is_inside(place, choice.point.statement) &&
                    runs_inside(choice.site.statement, function, made);
           });
  }

  void record(std::vector<Fork*> path, std::vector<Choice> choices) {
    const std::vector<GivenValue> values = path.back()->values;
    const auto has_same_texts = [&](const Fork& fork) {
      return std::ranges::equal(fork.values, values, {}, &GivenValue::text, &GivenValue::text);
    };
    choices.resize(path.size() - 1);
    // A message names no choice that has added nothing.
    while (path.size() > 2 && has_same_texts(*path[path.size() - 2])) path.pop_back();
    Origin origin;
    for (size_t index = 1; index < path.size(); ++index) {
      const Choice& choice = choices[index - 1];
      const bool is_turn = choice.kind == Choice::Kind::item && !origin.steps.empty();
      if (choice.kind != Choice::Kind::unknown && !is_turn)
        origin.steps.push_back({python::span_of(choice), describe(choice)});
    }
    if (origin.steps.empty()) return;

    for (FoundRun& other : found_) {
      if (!includes(other.values, values)) continue;
      const auto is_same = [&](const Origin& known) {
        return known.steps.back().span == origin.steps.back().span;
      };
      if (other.values.size() == values.size() && std::ranges::none_of(other.origins, is_same))
        other.origins.push_back(std::move(origin));
      return;
    }
    std::erase_if(found_, [&](const FoundRun& other) { return includes(values, other.values); });
    found_.push_back({std::move(choices), values, {std::move(origin)}});
  }

  const File& file_;
  const Statement script_;
  const std::vector<python::Input>& inputs_;
  python::Dependencies& dependencies_;
  Fork root_;
  size_t fork_count_ = 0;
  std::map<PointKey, std::vector<size_t>> taken_counts_;
  std::map<PointKey, std::vector<Choice>> ways_to_call_;
  std::vector<FoundRun> found_;
};

// All that an edit within scripts means to host code: the variables that it may change in place.
python::Dependencies changed_in_place(const Change& change) {
  python::Dependencies parts;
  for (const auto* statements : {&change.gone, &change.fresh}) {
    for (const Statement statement : *statements) {
      for (const grammar::Node name : python::variables_in(statement.node())) {
        if (!python::mutates(statement.node(), name.text())) continue;
        parts.add_word(name.text());
        for (Statement at = python::owner_of(statement); at; at = python::owner_of(at)) {
          parts.add_name(at, name.text());
        }
      }
    }
  }
  parts.sort();
  return parts;
}

std::set<std::string_view> variables_in(std::span<const Statement> statements) {
  std::set<std::string_view> names;
  for (const Statement statement : statements) {
    for (const grammar::Node name : python::variables_in(statement.node()))
      names.insert(name.text());
  }
  return names;
}

}  // namespace

bool keeps_inputs(const Change& change, const python::Outline& outline, Statement script) {
  if (change.parts.has_host_code() || !change.shared.has_same_nesting || change.fresh.size() != 1)
    return false;
  std::vector<std::string_view> differing;
  std::ranges::set_symmetric_difference(variables_in(change.gone), variables_in(change.fresh),
                                        std::back_inserter(differing));
  return std::ranges::none_of(differing, [&](std::string_view name) {
    Statement owner = script;
    do owner = python::owner_of(owner);
    while (owner && outline.binders(owner, name).empty());
    return owner || !outline.binders({}, name).empty();
  });
}

bool RunSearch::survives(const Change& change) const {
  return !dependencies.meets(change.parts) ||
         (!change.parts.has_host_code() && !dependencies.meets(changed_in_place(change)));
}

std::vector<Choice> RunSearch::choices_in(const grammar::Document& later,
                                          const FoundRun& run) const {
  std::vector<Choice> choices = run.choices;
  for (Choice& choice : choices) {
    for (Statement* statement : {&choice.point.statement, &choice.site.statement}) {
      if (*statement && &statement->document() == document.get())
        *statement = later.statement_of(&statement->line());
    }
  }
  return choices;
}

std::shared_ptr<const RunSearch> find_runs(const File& file, Statement script, size_t most,
                                           std::shared_ptr<const RunSearch> earlier) {
  std::vector<python::Input> inputs = python::inputs_of_script(*file.outline, script);
  if (earlier != nullptr && earlier->most == most &&
      std::ranges::equal(earlier->inputs, inputs, {}, &python::Input::name, &python::Input::name)) {
    return earlier;
  }
  auto search = std::make_shared<RunSearch>();
  *search = {file.outline->shared_document(), std::move(inputs), most};
  Statement top = script;
  while (top.parent()) top = top.parent();
  search->dependencies.add_extent(top);
  search->runs = Search(file, script, *search).run(most);
  return search;
}

}  // namespace tvmscript::analysis
