#include "analysis/python/choices.h"

#include <algorithm>
#include <map>

#include "analysis/python/bindings.h"
#include "analysis/python/constants.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/functions.h"
#include "analysis/python/host.h"
#include "analysis/python/limits.h"
#include "analysis/python/session.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/test_cases.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace {

// What a call or a turn of a loop binds. It is worked out once for all of its names.
struct BoundNames {
  Scope* scope =
      nullptr;  // with the variables of the loop, or of the comprehensions around the call
  std::vector<Operand> arguments;
  bool has_failed = false;
};

struct Run {
  Statement script;
  std::span<const Choice> choices;
  std::vector<ChoicePoint> open_points;
  std::map<const Choice*, std::vector<Value>> test_cases;
  std::map<const Choice*, BoundNames> calls;
  std::map<const grammar::Line*, BoundNames> turns;
};

Run& run_of(Context& context) { return context.arena.table<Run>(); }

ChoicePoint point_of(Statement statement) { return {statement, statement.node()}; }

const Choice* choice_or_open(Context& context, const ChoicePoint& point) {
  const Choice* choice = choice_for(context, point);
  if (choice == nullptr) add_open_point(context, point);
  return choice != nullptr && choice->kind != Choice::Kind::unknown ? choice : nullptr;
}

// An argument is evaluated only for a parameter that is read, so that the others open no points.
struct LateArgument : Object {
  explicit LateArgument(Node node) : node(node) {}
  std::string describe() const override { return "an argument"; }

  Node node;
};

Value evaluated(Context& context, const Value& value) {
  if (const auto* late = value.object_as<LateArgument>()) return context.evaluate(late->node);
  const auto is_late = [](const Value& item) { return item.object_as<LateArgument>() != nullptr; };
  if (std::ranges::none_of(value.items(), is_late)) return value;
  std::vector<Value> items;
  for (const Value& item : value.items()) items.push_back(evaluated(context, item));
  return Value::of_items(value.kind(), context.arena.copy(items));
}

Call arguments_at(Context& context, const CallSite& site) {
  const auto late = [&](Node node) { return Value(context.arena.make<LateArgument>(node)); };
  Call call{site.call};
  for (const Node argument : site.call.arguments()) {
    if (argument.is(Kind::starred) || argument.is(Kind::double_starred)) {
      call = context.evaluate_arguments(site.call);
      break;
    }
    if (argument.is(Kind::keyword)) {
      call.keywords.push_back({argument.name().text(), late(argument.value()), argument.value()});
    } else {
      call.positional.push_back({late(argument), argument});
    }
  }
  if (site.form == CallSite::Form::partial) {
    if (!call.positional.empty()) call.positional.erase(call.positional.begin());
    call.is_open = true;
  } else if (site.form != CallSite::Form::plain) {
    const Node self = site.form == CallSite::Form::method ? site.call.callee().value() : site.call;
    call.positional.insert(call.positional.begin(), {late(self), self});
  }
  return call;
}

const BoundNames& bound_by_call(Context& context, const Choice& choice) {
  auto& calls = run_of(context).calls;
  if (const auto known = calls.find(&choice); known != calls.end()) return known->second;
  const HostEvaluation evaluation(context, choice.site.statement);
  const NestedScope scope(context);
  bind_clauses(context, choice.site);
  BoundNames bound{context.scope};
  if (choice.kind != Choice::Kind::construction) {
    const Statement function = choice.point.statement;
    Scope* defaults = host_module_of(context, function.document()).scope_at(context, function);
    bound.arguments =
        match_arguments(context, function, defaults, arguments_at(context, choice.site))
            .value_or(std::vector<Operand>());
  }
  bound.has_failed = evaluation.has_failed();
  return calls.emplace(&choice, std::move(bound)).first->second;
}

Value argument_for(Context& context, const Choice& choice, std::string_view name) {
  depend_on(context, choice.site.statement);
  const BoundNames& bound = bound_by_call(context, choice);
  const HostEvaluation evaluation(context, choice.site.statement);
  const NestedScope scope(context, bound.scope);
  Value value;
  if (choice.kind == Choice::Kind::construction &&
      choice.point.node.parameters()[0].name().text() == name) {
    value = context.evaluate(choice.site.call);
  }
  for (const auto& [argument, parameter] : bound.arguments) {
    if (parameter.text() == name) value = evaluated(context, argument);
  }
  return bound.has_failed || evaluation.has_failed() ? Value() : value;
}

Node default_of(Statement function, std::string_view name) {
  for (const Node parameter : function.node().parameters().children()) {
    if (parameter.name().text() == name) return parameter.default_value();
  }
  return {};
}

bool has_defaults(Statement function) {
  for (const Node parameter : function.node().parameters().children()) {
    if (parameter.default_value()) return true;
  }
  return false;
}

const Parametrization* parametrization_for(Context& context, Statement function,
                                           std::string_view name) {
  for (const Parametrization& each : parametrizations_of(context, function)) {
    if (std::ranges::find(each.names, name) != each.names.end()) return &each;
  }
  return nullptr;
}

Value parameter_value(Context& context, Statement function, std::string_view name) {
  if (const Parametrization* given = parametrization_for(context, function, name)) {
    const Choice* choice = choice_or_open(context, point_of(given->decorator));
    if (choice == nullptr) return {};
    const auto [known, is_new] = run_of(context).test_cases.try_emplace(choice);
    if (is_new) known->second = test_case(context, *given, choice->index);
    const size_t position = std::ranges::find(given->names, name) - given->names.begin();
    return position < known->second.size() ? known->second[position] : Value();
  }
  const Choice* choice = choice_or_open(context, point_of(function));
  if (choice == nullptr) return {};
  if (choice->kind != Choice::Kind::defaults) return argument_for(context, *choice, name);
  const Node fallback = default_of(function, name);
  return fallback ? evaluate_in_host(context, function, fallback) : Value();
}

std::vector<Value> items_in_scope(Context& context, Node loop) {
  const Node iterable = loop.iterable();
  return items_of(context, {context.evaluate(iterable), iterable}).value_or(std::vector<Value>());
}

// The iterable comes first, since it may open points of its own.
void bind_item(Context& context, const ChoicePoint& loop) {
  const std::vector<Value> items = items_in_scope(context, loop.node);
  const Choice* choice = choice_or_open(context, loop);
  const bool is_known = choice != nullptr && choice->index < items.size();
  bind_aliases(context, loop.node.target(), {is_known ? items[choice->index] : Value(), loop.node});
}

Value loop_value(Context& context, Statement loop, std::string_view name) {
  // After the loop, its variable has no turn to choose.
  const auto is_in_loop = [&](Statement place) { return is_inside(place.parent(), loop); };
  if (std::ranges::none_of(chosen_places(context), is_in_loop)) return {};
  auto& turns = run_of(context).turns;
  auto turn = turns.find(&loop.line());
  if (turn == turns.end()) {
    const HostEvaluation evaluation(context, loop);
    const NestedScope scope(context);
    bind_item(context, point_of(loop));
    turn =
        turns.emplace(&loop.line(), BoundNames{context.scope, {}, evaluation.has_failed()}).first;
  }
  const Definition* bound = turn->second.scope->find_local(context, name);
  return bound != nullptr && !turn->second.has_failed ? bound->value : Value();
}

bool may_end_early(Statement loop) {
  for (const Statement statement : loop.body()) {
    const std::string_view text = statement.line().text();
    if (starts_with_word(text, "break") || starts_with_word(text, "return")) return true;
    if (!is_definition(statement) && may_end_early(statement)) return true;
  }
  return false;
}

size_t count_items(Context& context, const ChoicePoint& loop) {
  const HostEvaluation evaluation(context, loop.statement);
  const NestedScope scope(context);
  if (loop.node.is(Kind::for_clause)) bind_clauses(context, {loop.statement, loop.node});
  const size_t count = items_in_scope(context, loop.node).size();
  const bool is_cut_short = loop.node.is(Kind::for_header) && may_end_early(loop.statement);
  return is_cut_short ? std::min<size_t>(count, 1) : count;
}

const Parametrization* parametrization_at(Context& context, Statement decorator) {
  Statement definition = decorator;
  while (definition && !is_definition(definition)) definition = definition.next_sibling();
  if (!definition) return nullptr;
  for (const Parametrization& each : parametrizations_of(context, definition)) {
    if (each.decorator == decorator) return &each;
  }
  return nullptr;
}

// Faults show at extremes, so a budget should go to both ends of a long list first.
std::vector<size_t> ends_first(size_t count) {
  std::vector<size_t> order;
  for (size_t step = 0; step < std::min(count, limits::calls); ++step) {
    const size_t from_ends = step % 2 == 0 ? step / 2 : count - 1 - step / 2;
    order.push_back(count <= limits::fewest_specializations ? step : from_ends);
  }
  return order;
}

}  // namespace

void choose(Context& context, Statement script, std::span<const Choice> choices) {
  run_of(context) = {script, choices};
}

bool has_choices(Context& context) { return static_cast<bool>(run_of(context).script); }

const Choice* choice_for(Context& context, const ChoicePoint& point) {
  const std::span<const Choice> choices = run_of(context).choices;
  const auto found = std::ranges::find(choices, point, &Choice::point);
  return found != choices.end() ? &*found : nullptr;
}

std::vector<Statement> chosen_places(Context& context) {
  std::vector<Statement> places{run_of(context).script};
  for (const Choice& choice : run_of(context).choices) {
    if (choice.site.statement) places.push_back(choice.site.statement);
  }
  return places;
}

std::vector<std::string_view> chosen_callees(Context& context) {
  std::vector<std::string_view> callees;
  for (const Choice& choice : run_of(context).choices) {
    if (choice.kind == Choice::Kind::call) callees.push_back(choice.site.call.callee().text());
  }
  return callees;
}

Value chosen_value(Context& context, Statement binder, std::string_view name) {
  if (!has_choices(context)) return {};
  const Value value = is_function(binder) ? parameter_value(context, binder, name)
                                          : loop_value(context, binder, name);
  // What the caller cannot tell goes by the name that it has here.
  return value.is_opaque() ? Value() : value;
}

Value value_of(Context& context, const Input& input) {
  const Statement first = input.binder.body().front();
  Scope* scope = host_module_of(context, first.document()).scope_at(context, first);
  const Definition* definition = scope->find_local(context, input.name.text());
  return definition != nullptr ? definition->value : Value();
}

bool rests_on_chosen_value(Context& context, Statement place, std::string_view variable) {
  if (!context.session.script || !has_choices(context)) return false;
  const Outline& outline = host_module_of(context, place.document()).outline();
  return std::ranges::any_of(inputs_of(outline, place, variable), [&](const Input& input) {
    return !value_of(context, input).is_opaque();
  });
}

bool is_chosen(Context& context, const Input& input) {
  const std::string_view name = input.name.text();
  const Parametrization* given =
      is_function(input.binder) ? parametrization_for(context, input.binder, name) : nullptr;
  const Choice* choice =
      choice_for(context, point_of(given != nullptr ? given->decorator : input.binder));
  if (choice == nullptr || choice->kind == Choice::Kind::unknown) return false;
  return choice->kind != Choice::Kind::defaults || default_of(input.binder, name);
}

void bind_clauses(Context& context, const CallSite& site) {
  for (const Node clause : clauses_before(site)) {
    if (clause.is(Kind::for_clause)) bind_item(context, {site.statement, clause});
  }
}

const std::vector<ChoicePoint>& open_points(Context& context) {
  return run_of(context).open_points;
}

void add_open_point(Context& context, const ChoicePoint& point) {
  run_of(context).open_points.push_back(point);
}

std::vector<Choice> ways_to_call(Context& context, const ChoicePoint& function) {
  const Statement definition = function.statement;
  if (definition.line().error()) return {};
  std::vector<CallSite> sites;
  Choice::Kind kind = Choice::Kind::call;
  // pytest calls a test, and gives it some values by the decorators and the rest by its defaults.
  if (parametrizations_of(context, definition).empty()) {
    sites = find_calls(context, definition);
    if (sites.empty() && definition.node().name().text() != "__init__") {
      sites = find_constructions(context, definition);
      kind = Choice::Kind::construction;
    }
  }
  std::vector<Choice> choices;
  for (const size_t index : ends_first(sites.size())) {
    choices.push_back({function, kind, sites[index]});
  }
  // No other caller can get at a local function.
  const bool has_all_calls = !sites.empty() && is_function(owner_of(definition));
  if (has_defaults(definition) && !has_all_calls) {
    choices.push_back({function, Choice::Kind::defaults});
  }
  return choices;
}

std::vector<Choice> cases_or_items(Context& context, const ChoicePoint& point) {
  const bool is_test = point.node.is(Kind::decorator);
  const Parametrization* given = is_test ? parametrization_at(context, point.statement) : nullptr;
  if (is_test && given == nullptr) return {};
  std::vector<Choice> choices;
  for (const size_t index :
       ends_first(is_test ? count_test_cases(context, *given) : count_items(context, point))) {
    choices.push_back({point, is_test ? Choice::Kind::test_case : Choice::Kind::item, {}, index});
  }
  return choices;
}

grammar::Span span_of(const Choice& choice) {
  const Node node = choice.point.node;
  if (choice.site.statement) return choice.site.call.span();
  if (choice.kind == Choice::Kind::item) return node.iterable().span();
  if (choice.kind != Choice::Kind::test_case) return node.name().span();
  return test_case_syntax(choice.point.statement, choice.index).span();
}

}  // namespace tvmscript::analysis::python
