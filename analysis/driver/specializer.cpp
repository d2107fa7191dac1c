#include "analysis/driver/specializer.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/core/rules.h"
#include "analysis/driver/run_search.h"
#include "analysis/python/limits.h"
#include "grammar/spreading.h"

namespace tvmscript::analysis {
namespace {

using grammar::Statement;

// Hover shows no more.
constexpr size_t most_shown_results = 4;
constexpr size_t most_noted_calls = 8;
constexpr size_t bytes_worth_a_spare_core = 4096;
constexpr size_t runs_in_two_steps = 2;

size_t size_of(Statement script) {
  const grammar::Range range = script.range_with_body();
  return range.end - range.begin;
}

size_t most_specializations(Statement script) {
  return std::clamp(python::limits::specialized_bytes / size_of(script),
                    python::limits::fewest_specializations, python::limits::specializations);
}

bool is_specialized(const Script& script) {
  return script.definition.parent() && !is_macro(script.kind);
}

ScriptWork::Variant variant_for(const Specializations& owner, Statement script, size_t run,
                                bool is_shown) {
  return [=, choices = owner.search->choices_in(*owner.document, owner.search->runs[run])](
             Lowering& lowering) {
    python::choose(lowering.context, script, choices);
    lowering.session.assumptions.clear();
    // The results of other scripts are for any values, so here they are opaque.
    lowering.session.earlier = nullptr;
    if (!is_shown) lowering.context.occurrences = nullptr;
  };
}

// A variant asks for no other script.
struct LoneScript final : ScriptList {
  explicit LoneScript(const Script& only) : only(only) {}

  const Script& script(size_t) const override { return only; }
  std::optional<size_t> index_of(const grammar::Line*) const override { return std::nullopt; }
  std::shared_ptr<const ScriptResult> result(size_t) override { return nullptr; }

  const Script& only;
};

Specializations::Results lower_shown(const File& file, const Script& script,
                                     const Specializations& owner) {
  LoneScript scripts(script);
  Specializations::Results results;
  for (size_t run = 0; run < std::min(owner.all.size(), most_shown_results); ++run) {
    results.push_back(
        ScriptWork(file, scripts, 0, {}, variant_for(owner, script.definition, run, true))
            .result());
  }
  return results;
}

std::string values_text(const Specialization& specialization) {
  constexpr size_t longest = 120;
  std::string text;
  for (const GivenValue& value : specialization.values) {
    if (text.size() > longest) return text + ", ...";
    text += fmt::format("{}{}={}", text.empty() ? "" : ", ", value.name, value.text);
  }
  return text;
}

std::string place_of(const Analysis& analysis, grammar::Span span, bool names_lines) {
  const auto line_in = [&](const grammar::Document& document) {
    return document.position(document.range(span)->begin, grammar::Encoding::utf8).line + 1;
  };
  if (analysis.document->range(span))
    return names_lines ? fmt::format(" on line {}", line_in(*analysis.document)) : "";
  for (const auto& [path, document, outline] : analysis.imports) {
    if (document->range(span))
      return fmt::format(" on line {} of {}", line_in(*document), path.substr(path.rfind('/') + 1));
  }
  return "";
}

bool is_same_fault(const Diagnostic& one, const Diagnostic& other) {
  return one.rule == other.rule && one.span.line == other.span.line &&
         one.span.begin < other.span.end && other.span.begin < one.span.end;
}

// What is wrong for any values needs no call, and an error explains whatever follows on its line.
bool is_news(const Diagnostic& found, const ScriptResult& general) {
  return found.severity != Severity::hint && found.rule != &rules::limit_exceeded &&
         std::ranges::none_of(general.reports.diagnostics, [&](const Diagnostic& known) {
           return known.span == found.span || is_same_fault(known, found) ||
                  (known.severity == Severity::error && known.span.line == found.span.line);
         });
}

struct Merged {
  Diagnostic diagnostic;
  std::vector<grammar::Span> sources;

  void add_origins(const Specialization& specialization) {
    for (const Origin& origin : specialization.origins) {
      const auto& [span, what] = origin.steps.back();
      if (sources.size() >= most_noted_calls || std::ranges::find(sources, span) != sources.end())
        continue;
      diagnostic.note(span,
                      fmt::format("{} {}gives {}", what, sources.empty() ? "" : "also fails: it ",
                                  values_text(specialization)));
      sources.push_back(span);
      if (sources.size() > 1) continue;
      for (auto step = origin.steps.rbegin() + 1; step != origin.steps.rend(); ++step) {
        diagnostic.note(step->span, "through " + step->what);
      }
    }
  }
};

}  // namespace

Specializer::Specializer(const File& file, ScriptList& scripts, const Analysis& analysis,
                         const Analysis* earlier, const Change* change)
    : file_(file), scripts_(scripts), all_(analysis.scripts.size()) {
  for (size_t old = 0; earlier != nullptr && old < earlier->scripts.size(); ++old) {
    const auto& known = earlier->specializations[old];
    if (known == nullptr || !known->search->survives(*change)) continue;
    const auto index = scripts.index_of(&earlier->scripts[old].definition.line());
    if (!index || !is_specialized(analysis.scripts[*index])) continue;
    if (!known->dependencies.meets(change->parts) &&
        !known->search->dependencies.meets(change->parts)) {
      all_[*index] = known;
      continue;
    }
    // An edit of a macro or of another kernel of the factory may change which inputs are read.
    const Statement script = analysis.scripts[*index].definition;
    const size_t most = most_specializations(script);
    const bool keeps_search =
        known->search->most == most && keeps_inputs(*change, *file.outline, script);
    all_[*index] =
        plan(*index, keeps_search ? known->search : find_runs(file, script, most, known->search));
  }
  for (size_t index = 0; index < all_.size(); ++index) {
    if (all_[index] != nullptr || !is_specialized(analysis.scripts[index])) continue;
    const Statement script = analysis.scripts[index].definition;
    all_[index] = plan(index, find_runs(file, script, most_specializations(script), nullptr));
  }
}

std::shared_ptr<const Specializations> Specializer::plan(size_t index,
                                                         std::shared_ptr<const RunSearch> search) {
  const Statement script = scripts_.script(index).definition;
  auto made = std::make_shared<Specializations>();
  made->document = file_.outline->shared_document();
  made->names_lines = !file_.options.allows_omissions;
  made->search = std::move(search);
  for (const FoundRun& run : made->search->runs) {
    tasks_.push_back({index, made.get(), made->all.size()});
    made->all.push_back({run.values, run.origins});
    bytes_ += size_of(script);
  }
  if (made->all.empty() || !file_.options.records_occurrences) return made;
  File lasting = file_;
  lasting.stop = {};
  made->lower_shown = [lasting, own = scripts_.script(index), owner = made.get()] {
    return lower_shown(lasting, own, *owner);
  };
  return made;
}

std::unique_ptr<ScriptWork> Specializer::work_for(const Task& task) const {
  const Statement script = scripts_.script(task.script).definition;
  return std::make_unique<ScriptWork>(file_, scripts_, task.script, Reuse(),
                                      variant_for(*task.owner, script, task.run, false));
}

void Specializer::finish(Task& task) const {
  const auto result = task.work != nullptr ? task.work->result() : work_for(task)->result();
  for (const ScriptResult::Part& part : result->parts)
    task.dependencies.add_all(part->dependencies);
  task.owner->all[task.run].diagnostics = result->reports.diagnostics;
}

std::vector<std::shared_ptr<const Specializations>> Specializer::run(
    const std::function<void()>& general) {
  std::vector<std::function<void()>> steps{general};
  for (Task& task : tasks_) steps.emplace_back([this, &task] { finish(task); });
  if (bytes_ >= bytes_worth_a_spare_core) {
    // The last runs are lowered and checked in steps of their own, so that the cores end together.
    const size_t count = std::min(tasks_.size(), runs_in_two_steps);
    for (Task& task : std::span(tasks_).last(count)) {
      task.work = work_for(task);
      steps.emplace(steps.end() - static_cast<ptrdiff_t>(count),
                    [&task] { task.work->lower_ahead(); });
    }
    grammar::spread(file_.options.parallel, steps.size(), [&](size_t at) { steps[at](); });
  } else {
    for (const auto& step : steps) step();
  }
  for (const Task& task : tasks_) task.owner->dependencies.add_all(task.dependencies);
  return std::move(all_);
}

const Specializations::Results& Specializations::shown_results() const {
  if (lower_shown) std::call_once(is_shown_, [this] { shown_ = lower_shown(); });
  return shown_;
}

void add_specialized_diagnostics(Analysis& analysis) {
  for (size_t index = 0; index < analysis.specializations.size(); ++index) {
    const Specializations* owner = analysis.specializations[index].get();
    if (owner == nullptr || !analysis.results[index]->syntax_errors.empty()) continue;
    std::vector<Merged> faults;
    for (const Specialization& specialization : owner->all) {
      for (const Diagnostic& found : specialization.diagnostics) {
        if (!is_news(found, *analysis.results[index])) continue;
        auto fault = std::ranges::find_if(
            faults, [&](const Merged& known) { return is_same_fault(known.diagnostic, found); });
        if (fault == faults.end()) {
          fault = faults.insert(fault, Merged{found});
          // An edit that suits one call would harm the others.
          fault->diagnostic.fixes.clear();
          fault->diagnostic.message +=
              fmt::format(" (with {})", describe(analysis, *owner, specialization));
        }
        fault->add_origins(specialization);
      }
    }
    for (Merged& fault : faults) analysis.diagnostics.push_back(std::move(fault.diagnostic));
  }
}

std::string describe(const Analysis& analysis, const Specializations& owner,
                     const Specialization& specialization) {
  const auto& [span, what] = specialization.origins.front().steps.back();
  return fmt::format("{}, from {}{}", values_text(specialization), what,
                     place_of(analysis, span, owner.names_lines));
}

}  // namespace tvmscript::analysis
