#include "analysis/python/functions.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/core/arguments.h"
#include "analysis/core/dialect.h"
#include "analysis/core/rules.h"
#include "analysis/python/changes.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/evaluator.h"
#include "analysis/python/helper_body.h"
#include "analysis/python/host.h"
#include "analysis/python/host_values.h"
#include "analysis/python/limits.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis {

using grammar::Kind;
using grammar::Node;
using grammar::Operator;
using grammar::Statement;

namespace python {
namespace {

// Without the bare `*` and `/`.
std::vector<WrittenParameter> read_parameters(Node list) {
  std::vector<WrittenParameter> parameters;
  parameters.reserve(list.size());
  Parameter::Kind named_kind = Parameter::Kind::ordinary;
  for (const Node parameter : list.children()) {
    Parameter::Kind kind = named_kind;
    if (parameter.op() == Operator::slash) {
      for (WrittenParameter& earlier : parameters) earlier.is_positional_only = true;
    } else if (parameter.op() == Operator::star) {
      kind = Parameter::Kind::rest;
      named_kind = Parameter::Kind::keyword_only;
    } else if (parameter.op() == Operator::double_star) {
      kind = Parameter::Kind::options;
    }
    if (const Node name = parameter.name()) {
      parameters.push_back({.name = name.text(),
                            .kind = kind,
                            .has_default = static_cast<bool>(parameter.default_value()),
                            .name_node = name});
    }
  }
  return parameters;
}

Value tuple_of(Context& context, std::span<const Operand> rest) {
  std::vector<Value> items;
  items.reserve(rest.size());
  for (const Operand& argument : rest) items.push_back(argument.value);
  return Value::tuple(context.arena, items);
}

Value dictionary_of(Context& context, std::span<const Keyword> options) {
  std::vector<Value> entries;
  for (const Keyword& keyword : options) {
    entries.push_back(Value::of_string(keyword.name));
    entries.push_back(keyword.value);
  }
  return Value::of_items(Value::Kind::dictionary, context.arena.copy(entries));
}

// Gives each named parameter in `list` its value. Defaults are evaluated in the current scope.
std::optional<std::vector<Operand>> parameter_values(Context& context, std::string_view callee,
                                                     Node list, const Call& call) {
  const std::vector<WrittenParameter> parameters = read_parameters(list);
  const auto arguments = WrittenArguments::bind(context, call, parameters, callee);
  if (!arguments) return std::nullopt;
  const auto value_of = [&](size_t index, Node parameter) -> Value {
    if (const Value* given = arguments->given[index].value) return *given;
    if (call.is_open) return {};
    if (parameter.op() == Operator::star) return tuple_of(context, arguments->rest);
    if (parameter.op() == Operator::double_star) return dictionary_of(context, arguments->options);
    return context.evaluate(parameter.default_value());
  };
  std::vector<Operand> values;
  values.reserve(parameters.size());
  for (const Node parameter : list.children()) {
    if (parameter.name()) values.push_back({value_of(values.size(), parameter), parameter.name()});
  }
  return values;
}

struct Closure : Object {
  std::string describe() const override { return macro ? "a macro" : "a Python function"; }

  Value call(Context& context, const Call& call) override {
    Session& session = context.session;
    const grammar::Span site = call.node.span();
    // A macro that calls itself twice would run into the same limit again and again.
    if (session.budget.is_past_limit) return {};
    if (context.expansions.size() >= limits::expansion_depth) {
      // Each of the open calls might recurse as deeply again.
      session.budget.steps += limits::steps;
      return stop_at_limit(
          context, site,
          fmt::format("macros and helpers nest more than {} deep", limits::expansion_depth));
    }
    if (!spend(context, site, 1 + size / limits::bytes_per_step)) return {};
    const Frontend* active = active_frontend(context);
    if (macro && active != nullptr && !active->has_macro(*macro)) {
      context.report(rules::invalid_expression, site,
                     fmt::format("{} is a macro for {}, and cannot be used here", name,
                                 frontend(context).functions_noun()));
      return {};
    }
    const auto arguments = match(context, call);
    if (!arguments) return {};

    const NestedScope body_scope(context, is_hygienic ? scope : context.scope);
    context.expansions.push_back({site, name, macro.has_value()});
    for (const auto& [value, parameter] : *arguments) {
      context.define(parameter, named(context, parameter.text(), value));
    }
    const std::optional<Value> followed = run(context);
    const Value result = followed.value_or(Value());
    if (!followed) mark_arguments_escaped(context, call);
    // A helper that was not followed to its end may have done anything with its arguments.
    if (!macro && result.is_opaque()) mark_arguments_changed(context, call);
    context.expansions.pop_back();
    return result;
  }

  std::optional<std::vector<Operand>> match(Context& context, const Call& call) const {
    const NestedScope defaults_scope(context, scope);
    return parameter_values(context, name, parameters, call);
  }

  std::optional<Value> run(Context& context) const {
    if (!definition) return context.evaluate(lambda_body);
    if (!macro) return run_helper(context, definition);
    const Frontend* active = active_frontend(context);
    return active != nullptr ? active->expand_macro(context, definition, *macro) : Value();
  }

  // Of a macro.
  const Frontend& frontend(const Context& context) const {
    return *find_frontend(context, [&](const Frontend& one) { return one.has_macro(*macro); });
  }

  std::string_view name = "this lambda";
  Scope* scope = nullptr;
  Node parameters;
  Node lambda_body;
  Statement definition;
  std::optional<Decorator::Kind> macro;
  bool is_hygienic = true;
  size_t size = 0;  // of its text
};

// For a macro without a caller. Its annotations mean nothing to TVM, but tell which parameters
// can be symbols.
Value unknown_argument(Context& context, Node parameter) {
  const Node name = parameter.name();
  const Node annotation = parameter.op() == Operator::none ? parameter.annotation() : Node();
  const std::string_view type =
      (annotation.is(Kind::attribute) ? annotation.name() : annotation).text();
  const bool is_integer = is_one_of(type, "int int32");
  return is_integer || type == "constexpr"
             ? make_host_value(context, name.text(), name.span(), is_integer)
             : named(context, name.text(), {});
}

bool is_transparent(Context& context, Statement decorator) {
  const Node written = decorator.node()[0];
  const Muted muted(context);
  const Value value = evaluate_reference(context, written.is(Kind::call) ? written[0] : written);
  // A class reads for itself those that say how a method is bound.
  return value.name() != nullptr &&
         is_one_of(value.name()->path,
                   "functools.cache functools.lru_cache functools.cached_property "
                   "builtins.property builtins.staticmethod builtins.classmethod "
                   "abc.abstractmethod typing.override typing.final");
}

}  // namespace

Value make_lambda(Context& context, Node lambda) {
  auto* closure = context.arena.make<Closure>();
  closure->scope = context.scope;
  closure->parameters = lambda[0];
  closure->lambda_body = lambda[1];
  closure->size = lambda.text().size();
  return closure;
}

Value make_function(Context& context, Statement definition, Scope* scope) {
  const Node header = definition.node();
  if (!header.is(Kind::function_definition) || header.has(grammar::Flag::is_async)) return {};
  const grammar::Range range = definition.range_with_body();
  const auto text = definition.document().text().substr(range.begin, range.end - range.begin);
  if (definition.line().error() || find_word(text, "yield") != std::string_view::npos) return {};

  auto* closure = context.arena.make<Closure>();
  closure->name = header[0].text();
  closure->scope = scope;
  closure->parameters = header[2];
  closure->definition = definition;
  closure->size = text.size();
  if (const auto decorator = context.decorator_of(definition)) {
    if (decorator->kind < Decorator::Kind::relax_macro) return {};
    closure->macro = decorator->kind;
    const auto hygienic = decorator->arguments.find("hygienic");
    if (hygienic && !Context::truth(hygienic->value)) return {};
    closure->is_hygienic = !hygienic || *Context::truth(hygienic->value);
    return closure;
  }
  for (const Statement decorator : definition.decorators()) {
    if (!is_transparent(context, decorator)) return {};
  }
  return closure;
}

std::optional<std::vector<Operand>> match_arguments(Context& context, Statement definition,
                                                    Scope* scope, const Call& call) {
  const NestedScope defaults_scope(context, scope);
  const Node header = definition.node();
  return parameter_values(context, header.name().text(), header.parameters(), call);
}

const ir::Function* check_alone(Context& context, Statement macro) {
  Scope* around = context.session.main_module->scope_around(context, macro);
  const auto* closure = make_function(context, macro, around).object_as<Closure>();
  if (closure == nullptr || closure->macro <= Decorator::Kind::relax_macro || !closure->is_hygienic)
    return nullptr;
  const NestedScope scope(context, around);
  for (const Node parameter : closure->parameters.children()) {
    if (parameter.name()) context.define(parameter.name(), unknown_argument(context, parameter));
  }
  const ir::Function* body = closure->frontend(context).lower_lone_macro(context, macro);
  // A macro is never printed, so its opaque arguments keep nothing from being printed.
  context.reports.unknown.reset();
  return body;
}

Statement definition_of(const Value& function) {
  const auto* closure = function.object_as<Closure>();
  return closure != nullptr ? closure->definition : Statement();
}

}  // namespace python

std::optional<std::vector<std::string_view>> python::parameter_names(const Value& callable) {
  const auto* closure = callable.object_as<python::Closure>();
  if (closure == nullptr) return std::nullopt;
  std::vector<std::string_view> names;
  for (const Node parameter : closure->parameters.children()) {
    if (parameter.op() == Operator::none) names.push_back(parameter[0].text());
  }
  return names;
}

void python::Evaluator::define_function(Statement definition) {
  const Node name = definition.node()[0];
  if (name.is(Kind::name)) define(name, python::make_function(*this, definition, scope));
}

}  // namespace tvmscript::analysis
