// Leaf expressions, with the types that each version gives them.
#include <fmt/core.h>
#include <fmt/format.h>

#include <cmath>

#include "analysis/core/rules.h"
#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/rules.h"
#include "ir/limits.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Expression;
using ir::Version;
using ExpressionKind = Expression::Kind;

double round_to_float16(double value) {
  constexpr int significant_bits = 11;
  constexpr int smallest_step = -24;
  constexpr double largest = 65504;
  int exponent = 0;
  std::frexp(value, &exponent);
  const int step = std::max(exponent - significant_bits, smallest_step);
  const double rounded = std::ldexp(std::nearbyint(std::ldexp(value, -step)), step);
  return std::abs(rounded) > largest ? std::copysign(HUGE_VAL, value) : rounded;
}

bool fits(int64_t value, ir::DType narrow) {
  const int64_t count = int64_t{1} << narrow.bits;
  const int64_t lowest = narrow.is_int() ? -count / 2 : 0;
  return value >= lowest && value < lowest + count;
}

// As NumPy stores it. Null where that is not certain.
const ir::Scalar* stored(ir::Arena& arena, const Value& value, ir::DType dtype) {
  const double number = value.number().value_or(0);
  if (dtype.is_bool()) return make_integer(arena, number != 0 ? 1 : 0, dtype);
  if (dtype == ir::dtypes::float16) return make_floating(arena, round_to_float16(number), dtype);
  if (dtype == ir::dtypes::float32) return make_floating(arena, static_cast<float>(number), dtype);
  if (dtype.is_any_float()) return make_floating(arena, number, dtype);
  if (!dtype.is_integral()) return nullptr;
  if (!value.integer() && !(std::abs(number) < 0x1p63)) return nullptr;
  const int64_t integer = value.integer() ? *value.integer() : static_cast<int64_t>(number);
  const int spare_bits = std::max(64 - dtype.bits, 0);
  const int64_t wrapped =
      static_cast<int64_t>(static_cast<uint64_t>(integer) << spare_bits) >> spare_bits;
  return make_integer(arena, dtype.is_int() ? wrapped : integer, dtype);
}

// The shape and the natural dtype of a number, or of lists of numbers.
class ArrayReader {
 public:
  bool read(const Value& value, size_t depth = 0) {
    constexpr size_t largest_rank = 64;
    constexpr size_t most_items = 1'000'000;
    if (++item_count_ > most_items || depth > largest_rank) return false;
    if (!value.is_sequence()) {
      has_float_ |= value.is(Value::Kind::floating);
      has_integer_ |= value.is(Value::Kind::integer);
      has_element_ = true;
      return value.number().has_value() && depth == extents_.size();
    }
    if (depth == extents_.size() && !has_element_) extents_.push_back(value.items().size());
    if (depth >= extents_.size() || extents_[depth] != value.items().size()) return false;
    return std::all_of(value.items().begin(), value.items().end(),
                       [&](const Value& item) { return read(item, depth + 1); });
  }

  ir::DType dtype() const {
    if (has_float_ || !has_element_) return ir::dtypes::float32;
    return has_integer_ ? ir::dtypes::int32 : ir::dtypes::boolean;
  }

  ir::ScalarList dimensions(ir::Arena& arena) const {
    ir::ScalarList dimensions;
    for (const size_t extent : extents_) {
      dimensions.push_back(make_integer(arena, static_cast<int64_t>(extent)));
    }
    return dimensions;
  }

 private:
  std::vector<size_t> extents_;
  size_t item_count_ = 0;
  bool has_element_ = false;
  bool has_float_ = false;
  bool has_integer_ = false;
};

}  // namespace

const Expression* opaque_expression(Context& context, grammar::Span span) {
  return make_expression(context.arena, {.type = opaque_type(context.arena), .span = span});
}

const Expression* scalar_expression(Context& context, const ir::Scalar* value, grammar::Span span) {
  const ir::Scalar* known = context.version < Version::v26 ? value : nullptr;
  return make_expression(context.arena, {.kind = ExpressionKind::scalar,
                                         .type = scalar_type(context.arena, value->dtype, known),
                                         .span = span,
                                         .scalar = value});
}

const Expression* string_expression(Context& context, std::string_view value, grammar::Span span) {
  const auto kind =
      context.version >= Version::v27 ? ir::Type::Kind::string : ir::Type::Kind::object;
  return make_expression(context.arena, {.kind = ExpressionKind::string,
                                         .type = make_type(context.arena, {.kind = kind}),
                                         .span = span,
                                         .text = context.arena.copy(value)});
}

const Expression* dtype_expression(Context& context, ir::DType value, grammar::Span span) {
  return make_expression(context.arena, {.kind = ExpressionKind::dtype,
                                         .dtype = value,
                                         .type = object_type(context.arena),
                                         .span = span});
}

const Expression* shape_expression(Context& context, ir::Scalars dimensions, grammar::Span span) {
  return make_expression(
      context.arena,
      {.kind = ExpressionKind::shape, .type = shape_type(context.arena, dimensions), .span = span});
}

const Expression* tuple_expression(Context& context, ir::Expressions fields, grammar::Span span) {
  ir::TypeList types;
  types.reserve(fields.size());
  for (const Expression* field : fields) types.push_back(field->type);
  const ir::Type* type = tuple_type(context.arena, types);
  if (ir::is_oversized(type) && !type->is(ir::Type::Kind::tuple))
    return make_expression(context.arena,
                           {.kind = ExpressionKind::opaque, .type = type, .span = span});
  return make_expression(
      context.arena,
      {.kind = ExpressionKind::tuple, .type = type, .span = span, .operands = fields});
}

const Expression* extern_expression(Context& context, std::string_view symbol, grammar::Span span) {
  return make_expression(context.arena, {.kind = ExpressionKind::extern_function,
                                         .type = extern_function_type(context.arena),
                                         .span = span,
                                         .text = context.arena.copy(symbol)});
}

const Expression* constant_expression(Context& context, const Operand& value, ir::DType dtype) {
  ir::Arena& arena = context.arena;
  Expression constant{.kind = ExpressionKind::constant, .span = value.node.span()};
  ArrayReader array;
  if (!value.value.is(Value::Kind::tuple) && array.read(value.value)) {
    if (dtype.is_unknown()) dtype = array.dtype();
    constant.type = tensor_type(arena, array.dimensions(arena), dtype);
    if (constant.type->rank == 0) constant.scalar = stored(arena, value.value, dtype);
    const auto integer = value.value.integer();
    // NumPy wraps it up to version 1, and refuses it since.
    if (integer && dtype.is_integral() && dtype.bits < 32 && dtype.bits >= 8 &&
        !fits(*integer, dtype)) {
      context.report(rules::invalid_argument, Severity::warning, value.node.span(),
                     fmt::format("{} does not fit in {}", *integer, ir::to_string(dtype)));
    }
  } else {
    refuse_argument(context, value, "a number, or lists of numbers of one length");
    constant.type = make_type(arena, {.kind = ir::Type::Kind::tensor,
                                      .dtype = dtype.is_unknown() ? ir::dtypes::opaque : dtype,
                                      .has_opaque_shape = true});
  }
  return make_expression(arena, constant);
}

}  // namespace tvmscript::analysis::relax
