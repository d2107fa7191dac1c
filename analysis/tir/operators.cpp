// Python's operators on scalars.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/core/rules.h"
#include "analysis/python/host_values.h"
#include "analysis/python/session.h"
#include "analysis/tir/dialect.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/misuse.h"
#include "analysis/tir/operations.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/scalars.h"
#include "ir/buffer.h"
#include "ir/folding.h"

namespace tvmscript::analysis::tir {
namespace {

using grammar::Operator;
using ir::DType;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

std::optional<ScalarKind> kind_of(Operator op) {
  switch (op) {
    case Operator::add:
      return ScalarKind::add;
    case Operator::subtract:
      return ScalarKind::subtract;
    case Operator::multiply:
      return ScalarKind::multiply;
    case Operator::divide:
      return ScalarKind::divide;
    case Operator::floor_divide:
      return ScalarKind::floor_divide;
    case Operator::modulo:
      return ScalarKind::floor_modulo;
    case Operator::logical_and:
      return ScalarKind::logical_and;
    case Operator::logical_or:
      return ScalarKind::logical_or;
    case Operator::equal:
      return ScalarKind::equal;
    case Operator::not_equal:
      return ScalarKind::not_equal;
    case Operator::less:
      return ScalarKind::less;
    case Operator::less_equal:
      return ScalarKind::less_equal;
    case Operator::greater:
      return ScalarKind::greater;
    case Operator::greater_equal:
      return ScalarKind::greater_equal;
    default:
      return std::nullopt;
  }
}

std::string_view bit_intrinsic_of(Operator op) {
  switch (op) {
    case Operator::bit_and:
      return "bitwise_and";
    case Operator::bit_or:
      return "bitwise_or";
    case Operator::bit_xor:
      return "bitwise_xor";
    case Operator::shift_left:
      return "shift_left";
    case Operator::shift_right:
      return "shift_right";
    default:
      return {};
  }
}

// The comparison that Python tries with the operands swapped.
ScalarKind mirrored(ScalarKind kind) {
  switch (kind) {
    case ScalarKind::less:
      return ScalarKind::greater;
    case ScalarKind::less_equal:
      return ScalarKind::greater_equal;
    case ScalarKind::greater:
      return ScalarKind::less;
    case ScalarKind::greater_equal:
      return ScalarKind::less_equal;
    default:
      return kind;
  }
}

// In a comparison, a bare number takes the element dtype of the other side where it can.
const Scalar* adapt_number(const Site& site, const Value& number, const Scalar* scalar, DType other,
                           bool is_left) {
  if (!number.number() || !other.is_known()) return scalar;
  bool is_adapted = number.floating() ? other.is_float() || (other.is_any_float() && !is_left)
                                      : other.is_float() || other.is_integral() || other.is_bool();
  return is_adapted ? checked_cast(site.context, site.span, other.element(), scalar) : scalar;
}

// TVM's parser builds comparisons itself, without promotion or folding. From 0.26 it leaves an
// ordering with a scalar on its left to Python, as it does everything in a helper or a lambda.
const Scalar* compare(const Site& site, ScalarKind kind, const Operand& left,
                      const Operand& right) {
  const Scalar* first = to_scalar(site.context, left);
  const Scalar* second = to_scalar(site.context, right);
  bool starts_with_number = left.value.number().has_value();
  if (python::is_plain_python(site.context)) {
    return starts_with_number ? folded_binary(site, mirrored(kind), second, first)
                              : folded_binary(site, kind, first, second);
  }
  if (site.context.version >= ir::Version::v26 && mirrored(kind) != kind && !starts_with_number) {
    return folded_binary(site, kind, first, second);
  }
  first = adapt_number(site, left.value, first, second->dtype, true);
  second = adapt_number(site, right.value, second, first->dtype, false);
  if (first->dtype.element() == second->dtype.element() && !promote(site, first, second)) {
    return ir::make_opaque(site.context.arena, {});
  }
  return exact_binary(site, kind, first, second);
}

// Python would raise on this operand, whatever scalar the other is.
bool is_never_operand(const Value& value, Operator op) {
  if (op == Operator::equal || op == Operator::not_equal) return false;
  // A constant can repeat a sequence, and anything can be formatted.
  bool is_sequence = value.is_sequence() || value.string();
  return value.is_none() || (is_sequence && op != Operator::multiply && op != Operator::modulo);
}

// Whether `op` beside `other` can only be an operation on numbers, and none on Python's objects.
bool is_arithmetic(const Context& context, Operator op, const Value& other) {
  if (op == Operator::logical_and || op == Operator::logical_or) return false;
  const bool is_number = other.scalar() || other.number();
  if (op == Operator::equal || op == Operator::not_equal)
    return is_number && context.version >= ir::Version::v27 && !python::is_plain_python(context);
  return is_number || other.buffer() || other.object_as<ScalarLike>() ||
         python::is_host_value(other);
}

}  // namespace

Value unary(Context& context, grammar::Node node, Operator op, const Operand& operand) {
  Site site{context, node.span(), grammar::to_string(op)};
  const Scalar* value = try_scalar(context, operand.value);
  if (!value && op != Operator::logical_not && refuse_as_number(context, operand)) return {};
  if (!value) return context.cannot_know(site.span, "this operation");
  switch (op) {
    case Operator::logical_not:
      return logical_not(site, value);
    case Operator::invert:
      return bitwise_not(site, value);
    case Operator::minus:
      if (value->dtype.is_uint() || value->dtype.is_bool())
        return site.refuse_dtype("a signed number", value);
      return arithmetic::combine(context.arena, ScalarKind::multiply, value, -1);
    default:
      return site.refuse(rules::invalid_expression, "cannot stand before a TensorIR value");
  }
}

Value binary(Context& context, grammar::Node node, Operator op, const Operand& left,
             const Operand& right) {
  Site site{context, node.span(), grammar::to_string(op)};
  std::optional<ScalarKind> kind = kind_of(op);
  std::string_view bit_intrinsic = bit_intrinsic_of(op);
  const auto is_known = [&](const Value& value) {
    return !value.is_opaque() || is_host_integer(context, value);
  };
  if (op == Operator::power && (left.value.scalar() || right.value.scalar()) &&
      is_known(left.value) && is_known(right.value)) {
    return site.refuse(rules::invalid_expression, "does not work on TensorIR values; use T.pow");
  }
  if (!kind && bit_intrinsic.empty()) return context.cannot_know(site.span, "this operation");
  for (auto [operand, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    const Value& value = operand->value;
    bool is_beside_number = other->value.scalar() || other->value.number();
    if (is_beside_number && is_never_operand(value, op)) {
      site.refuse(rules::invalid_expression, fmt::format("takes numbers, not {}", describe(value)));
      return {};
    }
    if (is_arithmetic(context, op, other->value) && refuse_as_number(context, *operand)) return {};
    if (value.string() || !try_scalar(context, value))
      return context.cannot_know(site.span, "this operation");
  }
  if (!kind) return bit_operation(site, bit_intrinsic, left, right);
  if (ir::is_comparison(*kind)) return compare(site, *kind, left, right);

  const Scalar* first = to_scalar(context, left);
  const Scalar* second = to_scalar(context, right);
  if (*kind == ScalarKind::logical_and || *kind == ScalarKind::logical_or) {
    if (!first->dtype.is_vector() && !second->dtype.is_vector())
      return exact_binary(site, *kind, first, second);
    return bit_operation(site, *kind == ScalarKind::logical_and ? "bitwise_and" : "bitwise_or",
                         left, right);
  }
  const auto is_int = [&](const Operand& operand, const Scalar* scalar) {
    return value_with_symbols(context, scalar)->dtype.is_int() ||
           operand.value.is(Value::Kind::boolean);
  };
  // A factory's parameter is an integer once it has stood where TVM takes nothing else.
  if (*kind == ScalarKind::divide && is_int(left, first) && is_int(right, second)) {
    return site.refuse(
        rules::operand_dtype,
        fmt::format("is ambiguous on the integers {} and {}; use // or cast one to a float",
                    ir::describe(first), ir::describe(second)));
  }
  return folded_binary(site, *kind, first, second);
}

Value conditional(Context& context, grammar::Node node, const Operand& condition,
                  const Operand& if_true, const Operand& if_false) {
  const Scalar* first = try_scalar(context, if_true.value);
  const Scalar* second = try_scalar(context, if_false.value);
  const Scalar* test = try_scalar(context, condition.value);
  if (test && !test->is_opaque &&
      (refuse_as_number(context, if_true) || refuse_as_number(context, if_false)))
    return {};
  if (!first || !second || !test)
    return context.cannot_know(node.span(), "this conditional expression");
  return if_then_else({context, node.span(), "a conditional expression"}, test, first, second);
}

}  // namespace tvmscript::analysis::tir
