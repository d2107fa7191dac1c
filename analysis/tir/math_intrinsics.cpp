// Mathematical functions, and the arithmetic that has a function's name.
#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/core/rules.h"
#include "analysis/tir/intrinsics.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::DType;
using ir::Scalar;
using ir::Version;
using ScalarKind = Scalar::Kind;

template <ScalarKind kind>
const Scalar* folded(const IntrinsicCall& call) {
  const Scalar* left = call.scalar(0);
  return folded_binary(call, kind, left, call.scalar(1));
}

// Null if both are integers.
const Scalar* refuse_fractions(const Site& site, const Scalar* left, const Scalar* right) {
  for (const Scalar* operand : {left, right}) {
    if (operand->dtype.is_known() && !operand->dtype.is_integral())
      return site.refuse_dtype("integers", operand);
  }
  return nullptr;
}

const Scalar* truncating_divide(const IntrinsicCall& call) {
  const Scalar* left = call.scalar(0);
  const Scalar* right = call.scalar(1);
  if (const Scalar* refusal = refuse_fractions(call, left, right)) return refusal;
  return folded_binary(call, ScalarKind::divide, left, right);
}

const Scalar* ceiling_divide(const IntrinsicCall& call) {
  const Scalar* left = call.scalar(0);
  const Scalar* right = call.scalar(1);
  if (const Scalar* refusal = refuse_fractions(call, left, right)) return refusal;
  if (!promote(call, left, right)) return ir::make_opaque(call.arena(), {});
  const Scalar* sum = arithmetic::combine(call.arena(), ScalarKind::add, left, right);
  return folded_binary(call, ScalarKind::floor_divide,
                       arithmetic::combine(call.arena(), ScalarKind::subtract, sum, 1), right);
}

const Scalar* bits(const IntrinsicCall& call) {
  return bit_operation(call, call.intrinsic.name, call.arguments[0], call.arguments[1]);
}

const Scalar* inverted(const IntrinsicCall& call) { return bitwise_not(call, call.scalar(0)); }

const Scalar* chosen(const IntrinsicCall& call) {
  const Scalar* condition = call.scalar(0);
  const Scalar* if_true = call.scalar(1);
  return if_then_else(call, condition, if_true, call.scalar(2));
}

const Scalar* likely(const IntrinsicCall& call) {
  const Scalar* condition = call.scalar(0);
  return condition->is(ScalarKind::integer)
             ? condition
             : ir::make_call(call.arena(), "likely", condition->dtype, {condition});
}

const Scalar* of_float(const IntrinsicCall& call) {
  const Scalar* value = call.scalar(0);
  if (call.context.version >= Version::v25 && value->dtype.is_known() &&
      !value->dtype.is_any_float())
    return call.refuse_dtype("a float", value);
  return ir::make_call(call.arena(), call.intrinsic.name, value->dtype, {value});
}

const Scalar* exponential(const IntrinsicCall& call) {
  const Scalar* value = call.scalar(0);
  if (call.context.version == Version::v23 && value->dtype.is_integral()) {
    value = ir::make_operation(call.arena(), ScalarKind::cast, ir::dtypes::float32, {value});
  }
  return ir::make_call(call.arena(), "exp", value->dtype, {value});
}

const Scalar* power(const IntrinsicCall& call) {
  const Scalar* base = call.scalar(0);
  const Scalar* exponent = call.scalar(1);
  if (!promote(call, base, exponent)) return ir::make_opaque(call.arena(), {});
  DType dtype = base->dtype == exponent->dtype ? base->dtype : ir::dtypes::opaque;
  if (dtype.is_known() && !dtype.is_float())
    return call.refuse_dtype("float16, float32 or float64", base);
  return ir::make_call(call.arena(), "pow", dtype, {base, exponent});
}

const Scalar* magnitude(ir::Arena& arena, const Scalar* value) {
  DType dtype = value->dtype;
  if (dtype.is_uint()) return value;
  if (value->is(ScalarKind::floating))
    return ir::make_floating(arena, std::fabs(value->floating), dtype);
  if (!dtype.is_int()) return ir::make_call(arena, "fabs", dtype, {value});
  const Scalar* negated = arithmetic::combine(arena, ScalarKind::subtract,
                                              arithmetic::constant(arena, 0, dtype), value);
  if (value->is(ScalarKind::integer)) return value->integer < 0 ? negated : value;
  return ir::make_operation(
      arena, ScalarKind::select, dtype,
      {arithmetic::combine(arena, ScalarKind::greater_equal, value, int64_t{0}), value, negated});
}

const Scalar* absolute(const IntrinsicCall& call) {
  return magnitude(call.arena(), call.scalar(0));
}

const Scalar* rounded(const IntrinsicCall& call) {
  const Scalar* value = call.scalar(0);
  std::string_view name = call.intrinsic.name;
  if (value->dtype.is_integral() || value->dtype.is_bool()) return value;
  if (!value->is(ScalarKind::floating))
    return ir::make_call(call.arena(), name, value->dtype, {value});
  double number = value->floating;
  double whole = name == "floor"   ? std::floor(number)
                 : name == "ceil"  ? std::ceil(number)
                 : name == "trunc" ? std::trunc(number)
                                   : std::nearbyint(number);
  return ir::make_floating(call.arena(), whole, value->dtype);
}

// `isnan`, and `isinf` and `isfinite`, which TVM spells out with it.
const Scalar* classified(const IntrinsicCall& call) {
  ir::Arena& arena = call.arena();
  const Scalar* value = call.scalar(0);
  DType dtype = value->dtype;
  DType truth = ir::dtypes::boolean.with_lanes(dtype.lanes, dtype.is_scalable);
  std::string_view name = call.intrinsic.name;
  if (dtype.is_integral()) return arithmetic::constant(arena, name == "isfinite" ? 1 : 0, truth);
  if (value->is(ScalarKind::floating)) {
    bool outcome = name == "isnan"   ? std::isnan(value->floating)
                   : name == "isinf" ? std::isinf(value->floating)
                                     : std::isfinite(value->floating);
    return arithmetic::constant(arena, outcome ? 1 : 0, truth);
  }
  if (dtype.is_known() && !dtype.is_float())
    return call.refuse_dtype("an integer, float16, float32 or float64", value);
  const Scalar* wide =
      dtype.bits == 16 ? arithmetic::cast(arena, ir::dtypes::float32.with_lanes(dtype.lanes), value)
                       : value;
  const Scalar* is_nan = ir::make_call(arena, "isnan", truth, {wide});
  if (name == "isnan") return is_nan;
  if (dtype.is_vector()) return call.refuse_dtype("a single value", value);
  const Scalar* is_number = logical_not(call, is_nan);
  const Scalar* infinity =
      ir::make_floating(arena, std::numeric_limits<double>::infinity(), dtype.element());
  const Scalar* is_infinite = arithmetic::combine(
      arena, ScalarKind::logical_and,
      arithmetic::combine(arena, ScalarKind::equal, magnitude(arena, value), infinity), is_number);
  return name == "isinf" ? is_infinite
                         : arithmetic::combine(arena, ScalarKind::logical_and,
                                               logical_not(call, is_infinite), is_number);
}

const Scalar* limit(const IntrinsicCall& call) {
  DType dtype = call.dtype(0);
  std::string_view name = call.intrinsic.name;
  bool is_lowest = name == "min_value";
  if (!dtype.is_known()) return ir::make_opaque(call.arena(), {});
  if (name == "infinity" && dtype.is_float() && !dtype.is_vector()) {
    return ir::make_floating(call.arena(), std::numeric_limits<double>::infinity(), dtype);
  }
  std::optional<double> largest = largest_float(dtype);
  if (name == "infinity" || dtype.is_vector() ||
      (!largest && (!dtype.is_integral() || dtype.bits > 64))) {
    return call.refuse(rules::operand_dtype,
                       fmt::format("has no value for {}", ir::to_string(dtype)));
  }
  if (largest) {
    // TVM gives 0 as the lowest value of the float8 kinds whose names end so.
    bool is_unsigned =
        ir::to_string(dtype).ends_with("fnuz") || dtype.code == DType::Code::float8_e8m0fnu;
    return ir::make_floating(call.arena(),
                             !is_lowest    ? *largest
                             : is_unsigned ? 0.0
                                           : -*largest,
                             dtype);
  }
  uint64_t highest =
      std::numeric_limits<uint64_t>::max() >> (64 - dtype.bits) >> (dtype.is_int() ? 1 : 0);
  return ir::make_integer(call.arena(),
                          static_cast<int64_t>(!is_lowest       ? highest
                                               : dtype.is_int() ? ~highest
                                                                : 0),
                          dtype);
}

constexpr Intrinsic math_table[] = {
    {"min", "a, b", "The smaller of the values.", folded<ScalarKind::min>},
    {"max", "a, b", "The larger of the values.", folded<ScalarKind::max>},
    {"floordiv", "a, b", "The quotient, rounded down.", folded<ScalarKind::floor_divide>},
    {"floormod", "a, b", "The remainder that has the divisor's sign.",
     folded<ScalarKind::floor_modulo>},
    {"truncdiv", "a, b", "The quotient; that of integers is rounded toward zero.",
     truncating_divide},
    {"truncmod", "a, b", "The remainder that has the dividend's sign.", folded<ScalarKind::modulo>},
    {"ceildiv", "lhs, rhs", "The quotient, rounded up.", ceiling_divide},
    {"bitwise_and", "x, y", "The bits that are set in both.", bits},
    {"bitwise_or", "x, y", "The bits that are set in either.", bits},
    {"bitwise_xor", "x, y", "The bits that are set in only one of the two.", bits},
    {"shift_left", "x, y", "Shifts the bits of an integer to the left.", bits},
    {"shift_right", "x, y", "Shifts the bits of an integer to the right.", bits},
    {"bitwise_not", "x", "The value with each bit flipped.", inverted},
    {"if_then_else", "cond, t, f", "One of two values; only the chosen one is evaluated.", chosen},
    {"likely", "cond", "Marks a condition as usually true.", likely},
    {"abs, fabs", "x", "The absolute value.", absolute},
    {"pow", "x, y", "The first value to the power of the second.", power},
    {"exp", "x", "The exponential function.", exponential},
    {"sin", "x", "The sine of an angle in radians.", of_float},
    {"cos", "x", "The cosine of an angle in radians.", of_float},
    {"tan", "x", "The tangent of an angle in radians.", of_float},
    {"floor", "x", "Rounds down to a whole number of the same dtype.", rounded},
    {"ceil", "x", "Rounds up to a whole number of the same dtype.", rounded},
    {"trunc", "x", "Rounds toward zero to a whole number of the same dtype.", rounded},
    {"round", "x", "The nearest whole number, in the same dtype.", rounded},
    {"nearbyint", "x", "The nearest whole number, in the same dtype.", rounded},
    {"isnan", "x", "True if the value is not a number.", classified},
    {"isinf", "x", "True if the value is infinite.", classified},
    {"isfinite", "x", "True if the value is a number, and not infinite.", classified},
    {"min_value", "dtype", "The lowest finite value of a dtype.", limit},
    {"max_value", "dtype", "The highest finite value of a dtype.", limit},
    {"infinity", "dtype", "Positive infinity in a floating-point dtype.", limit},
    {"exp2", "x", "2 to the power of the value.", "x"},
    {"exp10", "x", "10 to the power of the value.", "x"},
    {"log", "x", "The natural logarithm.", "x"},
    {"log2", "x", "The logarithm to base 2.", "x"},
    {"log10", "x", "The logarithm to base 10.", "x"},
    {"log1p", "x", "The natural logarithm of one plus the value.", "x"},
    {"sqrt", "x", "The square root.", "x"},
    {"rsqrt", "x", "One over the square root.", "x"},
    {"erf", "x", "The error function.", "x"},
    {"sigmoid", "x", "The logistic function.", "x"},
    {"sinh", "x", "The hyperbolic sine.", "x"},
    {"cosh", "x", "The hyperbolic cosine.", "x"},
    {"tanh", "x", "The hyperbolic tangent.", "x"},
    {"asin", "x", "The inverse sine, in radians.", "x"},
    {"acos", "x", "The inverse cosine, in radians.", "x"},
    {"atan", "x", "The inverse tangent, in radians.", "x"},
    {"asinh", "x", "The inverse hyperbolic sine.", "x"},
    {"acosh", "x", "The inverse hyperbolic cosine.", "x"},
    {"atanh", "x", "The inverse hyperbolic tangent.", "x"},
    {"popcount", "x", "The number of bits that are set.", "x"},
    {"atan2", "x1, x2", "The angle of the point (x2, x1), in radians.", "x1"},
    {"copysign", "x1, x2", "The magnitude of x1 with the sign of x2.", "x1"},
    {"hypot", "x1, x2", "The length of the vector (x1, x2).", "x1"},
    {"ldexp", "x1, x2", "x1 times 2 to the power of x2.", "x1"},
    {"nextafter", "x1, x2", "The float that follows x1 in the direction of x2.", "x1"},
    {"fmod", "x, y", "The remainder that has the dividend's sign.", "x"},
    {"fma {since 0.25}", "x, y, z", "A product and a sum with a single rounding.", "x"},
    {"clz", "x", "The number of leading zero bits.", "int32"},
    {"q_multiply_shift", "x, y, q, s",
     "A rounded product of fixed-point numbers with q fractional bits, shifted by s.", "int32"},
    {"q_multiply_shift_per_axis", "x, y, ls, rs, q, is_lshift_required, is_rshift_required",
     "`q_multiply_shift` with separate shifts to the left and to the right.", "int32"},
};

}  // namespace

std::span<const Intrinsic> math_intrinsics() { return math_table; }

}  // namespace tvmscript::analysis::tir
