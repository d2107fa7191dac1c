// Calls of functions: checking the arguments, and deriving the result.
#include <fmt/core.h>

#include "analysis/relax/access.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/rules.h"
#include "analysis/relax/type_relations.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Expression;
using ir::Type;

const ir::Function* function_behind(const Expression* callee) {
  if (callee->bound_value != nullptr) return callee->bound_value->function;
  return callee->function;
}

void note_parameter(Diagnostic& diagnostic, const Expression* callee, size_t index) {
  const ir::Function* function = function_behind(callee);
  if (function != nullptr && index < function->parameter_spans.size()) {
    diagnostic.note(function->parameter_spans[index], "the parameter");
  }
}

// A module's function converts tuples only.
const Expression* to_argument(Context& context, const Expression* callee, const Operand& operand) {
  const Value& value = operand.value;
  const bool is_bare = value.number() || value.string() ||
                       (value.scalar() != nullptr && context.version < ir::Version::v26);
  if (is_bare && callee->is(Expression::Kind::global)) {
    const std::string wrapped =
        fmt::format("R.{}({})", value.string() ? "str" : "prim_value", operand.node.text());
    context.report(rules::argument_mismatch, operand.node.span(),
                   fmt::format("{} takes Relax values, but this is {}; write {}", callee->text,
                               describe(value), wrapped));
    return opaque_expression(context, operand.node.span());
  }
  return to_expression(context, operand);
}

// False if TVM refuses the argument.
bool check_argument(Context& context, CallMatcher& matcher, const Expression* callee,
                    const Call& call, size_t index, const Type* argument) {
  const Type* parameter = callee->type->fields[index];
  const Fit verdict = matcher.match(parameter, argument);
  if (verdict == Fit::covered) return true;
  const bool is_refused = verdict <= Fit::too_vague;
  const auto conflict = matcher.conflict(parameter, argument);
  if (!is_refused && !conflict) return true;
  std::string message =
      fmt::format("{} takes {} as argument {}, but is given {}", call.spelling(),
                  ir::describe(matcher.substitute(parameter)), index + 1, ir::describe(argument));
  if (!conflict) {
    message += "; R.match_cast can supply what is not known";
  } else if (!conflict->path.empty() || conflict->part == Conflict::Part::device ||
             conflict->part == Conflict::Part::value || parameter->is(Type::Kind::callable)) {
    message =
        fmt::format("{}: in argument {}, {} must be {}, but is {}", call.spelling(), index + 1,
                    conflict->subject(), conflict->expected_text(), conflict->actual_text());
  }
  note_parameter(
      context.report(rules::argument_mismatch, is_refused ? Severity::error : Severity::warning,
                     call.positional[index].node.span(), std::move(message)),
      callee, index);
  return !is_refused;
}

const Type* result_of(Context& context, const Expression* callee, const Call& call,
                      ir::Expressions arguments) {
  const Type* type = callee->type;
  const Type* opaque = opaque_type(context.arena);
  if (!type->is(Type::Kind::callable)) return opaque;
  if (!type->has_parameters) {
    return type->text.empty() || type->text == ir::declared_result_rule ? type->result : opaque;
  }
  if (type->fields.size() != arguments.size()) {
    Diagnostic& diagnostic =
        context.report(rules::argument_mismatch, call.node.span(),
                       fmt::format("{} takes {}, but is given {}", call.spelling(),
                                   counted(static_cast<int64_t>(type->fields.size()), "argument"),
                                   arguments.size()));
    if (const ir::Function* function = function_behind(callee)) {
      diagnostic.note(function->span, "the function");
    }
    return opaque;
  }
  CallMatcher matcher(context.arena);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!check_argument(context, matcher, callee, call, i, arguments[i]->type)) return opaque;
  }
  return matcher.result(type->result);
}

}  // namespace

Value call_function(Context& context, const Expression* callee, const Call& call) {
  const Type* type = callee->type;
  if (!type->is(Type::Kind::callable) && !type->is(Type::Kind::opaque)) {
    context.report(rules::invalid_expression, call.node[0].span(),
                   fmt::format("only a function can be called, but {} is {}", call.spelling(),
                               ir::describe(type)));
    return {};
  }
  if (!call.keywords.empty() && call.keywords[0].name != "attrs") {
    context.report(rules::argument_mismatch, call.keywords[0].node.span(),
                   fmt::format("{} takes its arguments by position only", call.spelling()));
    return {};
  }
  if (call.is_open || !call.keywords.empty()) {
    return context.cannot_know(call.node.span(), "the arguments of this call");
  }
  ir::ExpressionList arguments;
  for (const Operand& operand : call.positional) {
    arguments.push_back(to_argument(context, callee, operand));
  }
  return make_expression(context.arena, {.kind = Expression::Kind::call,
                                         .is_pure = type->is_pure,
                                         .type = result_of(context, callee, call, arguments),
                                         .span = call.node.span(),
                                         .operands = arguments,
                                         .callee = callee});
}

}  // namespace tvmscript::analysis::relax
