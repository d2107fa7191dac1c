// Operations on scalars that report what TVM refuses.
#include "analysis/tir/operations.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/scalars.h"
#include "ir/folding.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::DType;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

// The values that `dtype` holds, as text, if `number` is not among them.
std::optional<std::string> exceeded_range(const Scalar* number) {
  DType dtype = number->dtype;
  if (number->is(ScalarKind::floating)) {
    std::optional<double> largest = largest_float(dtype);
    bool is_checked = dtype.is_float() || dtype.code == DType::Code::float8_e4m3fn ||
                      dtype.code == DType::Code::float8_e5m2;
    if (!is_checked || !largest || !std::isfinite(number->floating) ||
        std::fabs(number->floating) <= *largest)
      return std::nullopt;
    return fmt::format("{:g} to {:g}", -*largest, *largest);
  }
  if (!number->is(ScalarKind::integer) || !dtype.is_integral() || dtype.bits >= 63)
    return std::nullopt;
  int64_t count = int64_t{1} << dtype.bits;
  int64_t lowest = dtype.is_uint() || dtype.bits == 1 ? 0 : -count / 2;
  if (number->integer >= lowest && number->integer < lowest + count) return std::nullopt;
  return fmt::format("{} to {}", lowest, lowest + count - 1);
}

// Casts to these dtypes wrap around, so only the number before the cast shows that it is too large.
std::optional<std::string> exceeded_range(const Scalar* number, DType element) {
  if (!number->is(ScalarKind::integer) && !number->is(ScalarKind::floating)) return std::nullopt;
  const double value =
      number->is(ScalarKind::floating) ? number->floating : static_cast<double>(number->integer);
  if (element.is_bool() && (value <= -1 || value >= 2)) return "only 0 and 1";
  if (element.is_uint() && value < 0 && !number->dtype.is_uint()) return "no negative number";
  return std::nullopt;
}

const Scalar* refuse_pair(const Site& site, std::string_view wanted, const Scalar* left,
                          const Scalar* right) {
  return site.refuse(
      rules::operand_dtype,
      fmt::format("needs {}, but {} is {} and {} is {}", wanted, ir::describe(left),
                  ir::to_string(left->dtype), ir::describe(right), ir::to_string(right->dtype)));
}

bool has_bits(DType dtype) { return !dtype.is_known() || dtype.is_integral() || dtype.is_bool(); }

// Null if both operands suit `kind`.
const Scalar* refuse_unsuited(const Site& site, ScalarKind kind, const Scalar* left,
                              const Scalar* right) {
  for (const Scalar* operand : {left, right}) {
    if (!operand->dtype.is_known()) continue;
    if ((kind == ScalarKind::logical_and || kind == ScalarKind::logical_or) &&
        !operand->dtype.is_bool()) {
      return site.refuse_dtype("conditions", operand);
    }
  }
  return nullptr;
}

// TVM reads a bare number in a bit operation as an int32, and then gives it the other's dtype.
const Scalar* bit_pattern(const Site& site, const Scalar* number, DType dtype) {
  const auto low_half = static_cast<int32_t>(number->integer);
  if (dtype.is_uint() && low_half < 0 && number->integer > 0) {
    return site.refuse(rules::literal_out_of_range,
                       fmt::format("reads a bare {0} as a negative int32; write T.{1}({0})",
                                   number->integer, ir::to_string(dtype)));
  }
  return checked_cast(site.context, site.span, dtype,
                      ir::make_integer(site.context.arena, low_half, ir::dtypes::int32));
}

int64_t fold_bits(std::string_view intrinsic, int64_t left, int64_t right) {
  if (intrinsic == "bitwise_and") return left & right;
  if (intrinsic == "bitwise_or") return left | right;
  if (intrinsic == "bitwise_xor") return left ^ right;
  if (intrinsic == "shift_right") return left >> right;
  return left << right;
}

}  // namespace

const Scalar* Site::refuse(const Rule& rule, std::string_view complaint) const {
  bool is_operator = name.size() <= 3 && !name.starts_with("T.");
  context.report(rule, span,
                 is_operator ? fmt::format("`{}` {}", name, complaint)
                             : fmt::format("{} {}", name, complaint));
  return ir::make_opaque(context.arena, {});
}

const Scalar* Site::refuse_dtype(std::string_view wanted, const Scalar* value) const {
  return refuse(rules::operand_dtype,
                fmt::format("takes {}, but {} is {}", wanted, ir::describe(value),
                            ir::to_string(value->dtype)));
}

std::optional<double> largest_float(DType dtype) {
  using Code = DType::Code;
  switch (dtype.code) {
    case Code::floating:
      if (dtype.bits == 16) return 65504.0;
      if (dtype.bits == 32) return std::numeric_limits<float>::max();
      return dtype.bits == 64 ? std::optional(std::numeric_limits<double>::max()) : std::nullopt;
    case Code::bfloat:
      return std::numeric_limits<float>::max();
    case Code::float8_e5m2:
    case Code::float8_e5m2fnuz:
      return 57344.0;
    case Code::float8_e4m3:
    case Code::float8_e4m3fn:
    case Code::float8_e4m3fnuz:
      return 448.0;
    case Code::float8_e4m3b11fnuz:
      return 30.0;
    case Code::float8_e3m4:
      return 31.0;
    case Code::float8_e8m0fnu:
      return 0x1p128;
    case Code::float6_e2m3fn:
      return 7.5;
    case Code::float6_e3m2fn:
      return 28.0;
    case Code::float4_e2m1fn:
      return 6.0;
    default:
      return std::nullopt;
  }
}

const Scalar* checked_cast(Context& context, grammar::Span span, DType dtype, const Scalar* value) {
  if (dtype.is_known() && value->dtype.is_vector() &&
      (dtype.lanes != value->dtype.lanes || dtype.is_scalable != value->dtype.is_scalable)) {
    context.report(
        rules::operand_dtype, span,
        fmt::format("{} is {}, which cannot be cast to {}: the lanes differ", ir::describe(value),
                    ir::to_string(value->dtype), ir::to_string(dtype)));
    return ir::make_opaque(context.arena, {}, dtype);
  }
  const Scalar* result = arithmetic::cast(context.arena, dtype, value);
  std::optional<std::string> range =
      exceeded_range(result->is(ScalarKind::broadcast) ? result->operands[0] : result);
  if (!range)
    range = exceeded_range(value->is(ScalarKind::broadcast) ? value->operands[0] : value,
                           dtype.element());
  if (!range) return result;
  context.report(rules::literal_out_of_range, span,
                 fmt::format("{} does not fit {}, which holds {}", ir::describe(value),
                             ir::to_string(dtype.element()), *range));
  return ir::make_opaque(context.arena, {}, dtype);
}

bool promote(const Site& site, const Scalar*& left, const Scalar*& right) {
  if (left->dtype == right->dtype) return true;
  std::optional<DType> dtype = arithmetic::common_dtype(left->dtype, right->dtype);
  if (!dtype) {
    bool are_vectors = left->dtype.is_vector() && right->dtype.is_vector();
    refuse_pair(site, are_vectors ? "the same number of lanes" : "operands with a common dtype",
                left, right);
    return false;
  }
  if (dtype->is_known()) {
    left = checked_cast(site.context, site.span, *dtype, left);
    right = checked_cast(site.context, site.span, *dtype, right);
  }
  return true;
}

const Scalar* folded_binary(const Site& site, ScalarKind kind, const Scalar* left,
                            const Scalar* right) {
  if (const Scalar* refusal = refuse_unsuited(site, kind, left, right)) return refusal;
  if (kind == ScalarKind::floor_divide || kind == ScalarKind::floor_modulo) {
    for (const Scalar* operand : {left, right}) {
      if (operand->dtype.is_known() && !operand->dtype.is_integral())
        return site.refuse_dtype("integers", operand);
    }
  }
  if (!promote(site, left, right)) return ir::make_opaque(site.context.arena, {});
  // Only this folding came after 0.25.
  if (kind == ScalarKind::floor_modulo && site.context.version >= ir::Version::v26 &&
      left->dtype.is_uint() && left->constant() && right->constant().value_or(0) != 0) {
    const uint64_t rest =
        static_cast<uint64_t>(left->integer) % static_cast<uint64_t>(right->integer);
    return ir::make_integer(site.context.arena, static_cast<int64_t>(rest), left->dtype);
  }
  if (const Scalar* result = arithmetic::binary(site.context.arena, kind, left, right))
    return result;
  return site.refuse(rules::division_by_zero, fmt::format("divides {} by 0", ir::describe(left)));
}

const Scalar* exact_binary(const Site& site, ScalarKind kind, const Scalar* left,
                           const Scalar* right) {
  if (const Scalar* refusal = refuse_unsuited(site, kind, left, right)) return refusal;
  bool are_known = left->dtype.is_known() && right->dtype.is_known();
  if (are_known && left->dtype != right->dtype)
    return refuse_pair(site, "equal dtypes", left, right);
  DType dtype = are_known ? left->dtype : ir::dtypes::opaque;
  if (ir::is_comparison(kind))
    dtype = ir::dtypes::boolean.with_lanes(dtype.lanes, dtype.is_scalable);
  return ir::make_operation(site.context.arena, kind, dtype, {left, right});
}

const Scalar* logical_not(const Site& site, const Scalar* value) {
  if (value->dtype.is_known() && !value->dtype.is_bool())
    return site.refuse_dtype("a condition", value);
  return ir::make_operation(site.context.arena, ScalarKind::logical_not, value->dtype, {value});
}

const Scalar* bit_operation(const Site& site, std::string_view intrinsic, const Operand& left,
                            const Operand& right) {
  ir::Arena& arena = site.context.arena;
  const Scalar* first = to_scalar(site.context, left);
  const Scalar* second = to_scalar(site.context, right);
  const bool is_shift = intrinsic.starts_with("shift");
  for (const Scalar* operand : {first, second}) {
    if (!has_bits(operand->dtype) || (is_shift && operand->dtype.is_bool()))
      return site.refuse_dtype("integers", operand);
  }
  // Unlike in arithmetic, a bare number takes the other dtype even if that is narrower.
  if (left.value.integer() && second->dtype.is_known()) {
    first = bit_pattern(site, first, second->dtype);
  } else if (right.value.integer() && first->dtype.is_known()) {
    second = bit_pattern(site, second, first->dtype);
  }
  if (!promote(site, first, second)) return ir::make_opaque(arena, {});
  DType dtype = first->dtype == second->dtype ? first->dtype : ir::dtypes::opaque;
  // Passes put constants into these calls, and do not fold them.
  if (ir::is_index(dtype) && second->is(ScalarKind::integer) && !site.context.session.is_dump) {
    if (is_shift && (second->integer < 0 || second->integer >= dtype.bits)) {
      return site.refuse(rules::literal_out_of_range,
                         fmt::format("shifts by {}, but {} has {} bits", second->integer,
                                     ir::to_string(dtype), dtype.bits));
    }
    if (is_shift && second->integer == 0) return first;
    if (first->is(ScalarKind::integer))
      return ir::make_integer(arena, fold_bits(intrinsic, first->integer, second->integer), dtype);
  }
  return ir::make_call(arena, intrinsic, dtype, {first, second});
}

const Scalar* bitwise_not(const Site& site, const Scalar* value) {
  if (!has_bits(value->dtype)) return site.refuse_dtype("integers", value);
  return ir::make_call(site.context.arena, "bitwise_not", value->dtype, {value});
}

const Scalar* if_then_else(const Site& site, const Scalar* condition, const Scalar* if_true,
                           const Scalar* if_false) {
  if (condition->dtype.is_known() && !condition->dtype.is_bool())
    return site.refuse_dtype("a bool as its condition", condition);
  if (!promote(site, if_true, if_false)) return ir::make_opaque(site.context.arena, {});
  if (std::optional<int64_t> outcome = condition->constant())
    return *outcome != 0 ? if_true : if_false;
  DType dtype = if_true->dtype == if_false->dtype ? if_true->dtype : ir::dtypes::opaque;
  return ir::make_call(site.context.arena, "if_then_else", dtype, {condition, if_true, if_false});
}

}  // namespace tvmscript::analysis::tir
