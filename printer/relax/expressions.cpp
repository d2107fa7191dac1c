// Spelling Relax expressions.
#include "printer/relax/expressions.h"

namespace tvmscript::printer {
namespace {

using ir::Expression;
using ir::Type;
using ir::Version;
using ExpressionKind = Expression::Kind;

bool passes_destinations(std::string_view op) {
  return op.starts_with("call_tir") || op.starts_with("dist.call_tir") || op == "call_dps_packed";
}

bool is_distributed(const Type* type) {
  return type->is(Type::Kind::distributed_tensor) ||
         std::any_of(type->fields.begin(), type->fields.end(), is_distributed);
}

bool has_literal(ir::DType dtype) {
  return !dtype.is_vector() && (dtype.is_int() || dtype.is_float() || dtype.is_bool());
}

}  // namespace

Syntax RelaxPrinter::relax_variable(const Expression* variable) {
  return b_.name(variable->text.empty() ? "?" : variable->text);
}

Syntax RelaxPrinter::global(const Expression* global) {
  return b_.attribute(b_.name("cls"), global->text);
}

Syntax RelaxPrinter::attribute(const ir::Attribute& attribute) {
  return state_.attribute(attribute, [this](const ir::Attribute& node) {
    if (node.scalar != nullptr) return scalar(node.scalar);
    if (node.type != nullptr) return type(node.type);
    if (node.expression != nullptr) return expression(node.expression);
    return lambda(node);
  });
}

Syntax RelaxPrinter::lambda(const ir::Attribute& lambda) {
  if (lambda.items.size() != 2) return b_.name("?");
  // The parameters are the lambda's own, so they are named before its body can declare them.
  NameScope scope(state_.names);
  std::vector<Syntax> parameters;
  for (const ir::Attribute& parameter : lambda.items[0].items) {
    parameters.push_back(b_.name(scope.define(parameter.scalar, parameter.scalar->text)));
  }
  return b_.lambda(parameters, attribute(lambda.items[1]));
}

Syntax RelaxPrinter::constant(const Expression* constant) {
  const ir::Scalar* value = constant->scalar;
  if (!constant->text.empty()) return state_.written_metadata(constant->text, constant->index);
  if (value == nullptr || !has_literal(value->dtype)) {
    return state_.metadata(
        state_.version >= Version::v27 ? "ir.GenericConst" : "relax.expr.Constant", constant);
  }
  const Syntax literal = value->dtype.is_float() ? b_.floating(value->floating) : scalar(value);
  if (constant->type->is(Type::Kind::distributed_tensor)) {
    return b_.call(state_.relax("dist.const"), {literal, type(constant->type)});
  }
  return b_.call(state_.relax("const"), {literal, b_.string(ir::to_string(value->dtype))});
}

Syntax RelaxPrinter::callee_operand(const Expression* operand) {
  return operand->is(ExpressionKind::extern_function) ? b_.string(operand->text)
                                                      : expression(operand);
}

Syntax RelaxPrinter::kernel_call(const Expression* call) {
  const Type* result = call->type_arguments[0];
  std::vector<Syntax> arguments{callee_operand(call->operands[0]), expression(call->operands[1])};
  arguments.push_back(b_.keyword(
      "out_ty", result->is(Type::Kind::tuple) ? b_.list(types(result->fields)) : type(result)));
  for (const auto& [name, value] : call->attributes) {
    if (name == "te_grad_kwargs" && value.entries.empty()) continue;
    arguments.push_back(b_.keyword(name, attribute(value)));
  }
  if (call->operands.size() > 2)
    arguments.push_back(b_.keyword("tir_vars", expression(call->operands[2])));
  const bool is_spread = call->text == "call_tir" && is_distributed(result);
  return state_.relax_call(is_spread ? "dist.call_tir" : call->text, arguments);
}

Syntax RelaxPrinter::formatting_call(const Expression* call, size_t format_position) {
  std::vector<Syntax> arguments;
  for (const Expression* operand : call->operands) {
    const Syntax printed = expression(operand);
    arguments.push_back(arguments.size() == format_position ? b_.keyword("format", printed)
                                                            : printed);
  }
  return b_.call(state_.relax(call->text), arguments);
}

Syntax RelaxPrinter::call(const Expression* call) {
  const std::string_view op = call->text;
  if (passes_destinations(op) && call->operands.size() >= 2 && call->type_arguments.size() == 1) {
    return kernel_call(call);
  }
  if (op == "print" || op == "assert_op") return formatting_call(call, op == "print" ? 0 : 1);

  std::vector<Syntax> arguments;
  const bool is_packed =
      call->callee != nullptr && call->callee->is(ExpressionKind::extern_function);
  const Syntax callee = call->callee != nullptr && !is_packed ? expression(call->callee) : Syntax();
  if (is_packed) arguments.push_back(b_.string(call->callee->text));
  for (size_t i = 0; i < call->operands.size(); ++i) {
    arguments.push_back(i == 0 ? callee_operand(call->operands[i]) : expression(call->operands[i]));
  }
  for (const auto& [name, value] : call->attributes) {
    arguments.push_back(op == "hint_on_device" ? attribute(value)
                                               : b_.keyword(name, attribute(value)));
  }
  if (!call->type_arguments.empty()) {
    const std::string_view keyword =
        state_.options.vocabulary.get().keyword('R', "call_packed", "ty_args", state_.version);
    arguments.push_back(b_.keyword(keyword, b_.tuple(types(call->type_arguments))));
  }
  return callee ? b_.call(callee, arguments)
                : state_.relax_call(is_packed ? "call_packed" : op, arguments);
}

Syntax RelaxPrinter::expression(const Expression* expression) {
  switch (expression->kind) {
    case ExpressionKind::variable:
      return relax_variable(expression);
    case ExpressionKind::global:
      return global(expression);
    case ExpressionKind::extern_function:
      return extern_function(expression->text, expression->type);
    case ExpressionKind::constant:
      return constant(expression);
    case ExpressionKind::scalar:
      if (state_.version >= Version::v26) return scalar(expression->scalar);
      return b_.call(state_.relax("prim_value"), {scalar(expression->scalar)});
    case ExpressionKind::string:
      return b_.call(state_.relax("str"), {b_.string(expression->text)});
    case ExpressionKind::dtype:
      return b_.call(
          state_.relax("dtype"),
          {b_.string(expression->dtype.is_unknown() ? "void" : ir::to_string(expression->dtype))});
    case ExpressionKind::shape:
      return b_.call(state_.relax("shape"), {b_.list(dimensions(expression->type->dimensions))});
    case ExpressionKind::tuple: {
      std::vector<Syntax> fields;
      for (const Expression* field : expression->operands)
        fields.push_back(this->expression(field));
      return fields.empty() ? b_.call(state_.relax("tuple")) : b_.tuple(fields);
    }
    case ExpressionKind::tuple_item:
      return b_.subscript(this->expression(expression->operands[0]),
                          {b_.integer(expression->index)});
    case ExpressionKind::operator_call:
    case ExpressionKind::call:
      return call(expression);
    default:
      return b_.name("?");
  }
}

Syntax RelaxPrinter::extern_function(std::string_view symbol, const Type* function) {
  const bool is_usual = function->is(Type::Kind::callable) && !function->has_parameters &&
                        !function->is_pure && function->result->is(Type::Kind::object);
  const bool shows_type = !is_usual && state_.version >= Version::v24;
  return b_.call(state_.relax("ExternFunc"),
                 {b_.string(symbol), shows_type ? type(function) : Syntax()});
}

}  // namespace tvmscript::printer
