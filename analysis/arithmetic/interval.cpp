// Interval arithmetic on constants.
#include "analysis/arithmetic/interval.h"

#include <algorithm>
#include <bit>

#include "analysis/arithmetic/integers.h"
#include "ir/folding.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::Scalar;
using Kind = Scalar::Kind;
using Result = std::optional<Interval>;

// For an operation that is monotonic in each operand.
Result over_corners(Interval left, Interval right,
                    std::optional<int64_t> (*operation)(int64_t, int64_t)) {
  std::initializer_list<std::optional<int64_t>> corners = {
      operation(left.low, right.low), operation(left.low, right.high),
      operation(left.high, right.low), operation(left.high, right.high)};
  return std::min(corners) ? Result({*std::min(corners), *std::max(corners)}) : std::nullopt;
}

Interval truth(bool is_always, bool is_possible) {
  return {is_always ? 1 : 0, is_possible ? 1 : 0};
}
Interval negation(Interval condition) { return truth(condition.high == 0, condition.low == 0); }
Interval less(Interval left, Interval right) {
  return truth(left.high < right.low, left.low < right.high);
}

Interval equal(Interval left, Interval right) {
  return truth(left.low == right.high && left.high == right.low,
               left.low <= right.high && right.low <= left.high);
}

Result quotient(Interval left, Interval right) {
  if (right.low <= 0) return std::nullopt;
  return over_corners(left, right, [](int64_t dividend, int64_t divisor) {
    return std::optional(floor_divide(dividend, divisor));
  });
}

Result remainder(Interval left, Interval right) {
  if (right.low <= 0) return std::nullopt;
  if (right.low != right.high ||
      floor_divide(left.low, right.low) != floor_divide(left.high, right.low))
    return Interval{0, right.high - 1};
  return Interval{floor_modulo(left.low, right.low), floor_modulo(left.high, right.low)};
}

Result binary_interval(Kind kind, Interval left, Interval right) {
  switch (kind) {
    case Kind::add:
      return over_corners(left, right, checked_add);
    case Kind::subtract:
      return over_corners(left, {-right.high, -right.low}, checked_add);
    case Kind::multiply:
      return over_corners(left, right, checked_multiply);
    case Kind::divide:
      return left.low >= 0 ? quotient(left, right) : std::nullopt;
    case Kind::modulo:
      return left.low >= 0 ? remainder(left, right) : std::nullopt;
    case Kind::floor_divide:
      return quotient(left, right);
    case Kind::floor_modulo:
      return remainder(left, right);
    case Kind::min:
    case Kind::logical_and:
      return Interval{std::min(left.low, right.low), std::min(left.high, right.high)};
    case Kind::max:
    case Kind::logical_or:
      return Interval{std::max(left.low, right.low), std::max(left.high, right.high)};
    case Kind::equal:
      return equal(left, right);
    case Kind::not_equal:
      return negation(equal(left, right));
    case Kind::less:
      return less(left, right);
    case Kind::less_equal:
      return negation(less(right, left));
    case Kind::greater:
      return less(right, left);
    default:
      return negation(less(left, right));
  }
}

Result bit_interval(std::string_view name, Interval left, Interval right) {
  if (left.low < 0 || right.low < 0) return std::nullopt;
  if (name == "shift_left" || name == "shift_right") {
    if (right.high > 62) return std::nullopt;
    Interval scale{int64_t{1} << right.low, int64_t{1} << right.high};
    return binary_interval(name == "shift_left" ? Kind::multiply : Kind::floor_divide, left, scale);
  }
  if (name != "bitwise_and" && name != "bitwise_or" && name != "bitwise_xor") return std::nullopt;
  if (left.low == left.high && right.low == right.high) {
    int64_t value = name == "bitwise_and"  ? left.low & right.low
                    : name == "bitwise_or" ? left.low | right.low
                                           : left.low ^ right.low;
    return Interval{value, value};
  }
  if (name == "bitwise_and") return Interval{0, std::min(left.high, right.high)};
  return Interval{
      0, static_cast<int64_t>(
             (uint64_t{1} << std::bit_width(static_cast<uint64_t>(left.high | right.high))) - 1)};
}

Result unchecked_interval(const Scalar* scalar, std::span<const VariableInterval> variables) {
  if (scalar->is(Kind::integer)) return Interval{scalar->integer, scalar->integer};
  if (scalar->is(Kind::variable)) {
    for (const VariableInterval& entry : variables) {
      if (entry.variable == scalar) return entry.values;
    }
  }
  ir::Scalars operands = scalar->operands;
  if (operands.empty() || scalar->is(Kind::load)) return std::nullopt;
  Result first = interval_of(operands[0], variables);
  if (!first || scalar->is(Kind::cast) || scalar->is_call("likely")) return first;
  if (scalar->is(Kind::logical_not)) return negation(*first);
  if (scalar->is(Kind::select) || scalar->is_call("if_then_else")) {
    if (first->low == first->high) return interval_of(operands[first->low != 0 ? 1 : 2], variables);
    Result left = interval_of(operands[1], variables);
    Result right = interval_of(operands[2], variables);
    return left && right
               ? Result({std::min(left->low, right->low), std::max(left->high, right->high)})
               : std::nullopt;
  }
  Result second = operands.size() == 2 ? interval_of(operands[1], variables) : std::nullopt;
  if (!second) return std::nullopt;
  return ir::is_binary(scalar->kind) ? binary_interval(scalar->kind, *first, *second)
                                     : bit_interval(scalar->text, *first, *second);
}

}  // namespace

std::optional<Interval> interval_of(const Scalar* scalar,
                                    std::span<const VariableInterval> variables) {
  ir::DType dtype = scalar->dtype;
  if (dtype.is_vector() || !(dtype.is_integral() || dtype.is_bool())) return std::nullopt;
  Result result = unchecked_interval(scalar, variables);
  // A value that the dtype cannot hold would wrap around.
  int value_bits = dtype.is_bool() ? 1 : std::min(dtype.bits - (dtype.is_int() ? 1 : 0), 62);
  int64_t limit = int64_t{1} << value_bits;
  return result && result->high < limit && result->low >= (dtype.is_int() ? -limit : 0)
             ? result
             : std::nullopt;
}

}  // namespace tvmscript::analysis::arithmetic
