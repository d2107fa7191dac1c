// Builds scalar expressions with TVM's dtype promotion and constant folding.
#include <algorithm>
#include <cmath>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/integers.h"
#include "ir/folding.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::DType;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

bool is_numeric(DType dtype) {
  return dtype.is_bool() || dtype.is_integral() || dtype.is_any_float();
}

// Of two different families, the higher one wins whatever the widths are.
int family_rank(DType dtype) {
  if (dtype.is_float()) return 6;
  if (dtype.code == DType::Code::bfloat) return 5;
  if (dtype.is_any_float()) return dtype.bits / 2;
  return dtype.is_integral() ? 1 : 0;
}

std::optional<DType> common_element(DType left, DType right) {
  if (left == right) return left;
  if (!is_numeric(left) || !is_numeric(right)) return std::nullopt;
  if (family_rank(left) != family_rank(right))
    return family_rank(left) > family_rank(right) ? left : right;
  if (left.bits != right.bits) return left.bits > right.bits ? left : right;
  if (left.is_integral()) return left.is_uint() ? left : right;
  return std::nullopt;
}

int64_t wrap(int64_t value, DType dtype) {
  if (dtype.is_bool()) return value != 0 ? 1 : 0;
  if (dtype.bits >= 64) return value;
  int spare = 64 - dtype.bits;
  uint64_t shifted = static_cast<uint64_t>(value) << spare;
  return dtype.is_int() ? static_cast<int64_t>(shifted) >> spare
                        : static_cast<int64_t>(shifted >> spare);
}

template <typename Number>
bool compare_numbers(ScalarKind kind, Number left, Number right) {
  switch (kind) {
    case ScalarKind::equal:
      return left == right;
    case ScalarKind::not_equal:
      return left != right;
    case ScalarKind::less:
      return left < right;
    case ScalarKind::less_equal:
      return left <= right;
    case ScalarKind::greater:
      return left > right;
    default:
      return left >= right;
  }
}

std::optional<int64_t> compute(ScalarKind kind, int64_t left, int64_t right) {
  if (kind == ScalarKind::min) return std::min(left, right);
  if (kind == ScalarKind::max) return std::max(left, right);
  if (!checked_add(left, 0) || !checked_add(right, 0)) return std::nullopt;
  switch (kind) {
    case ScalarKind::add:
      return checked_add(left, right);
    case ScalarKind::subtract:
      return checked_add(left, -right);
    case ScalarKind::multiply:
      return checked_multiply(left, right);
    case ScalarKind::divide:
      return left / right;
    case ScalarKind::modulo:
      return left % right;
    case ScalarKind::floor_divide:
      return floor_divide(left, right);
    default:
      return floor_modulo(left, right);
  }
}

template <typename Float>
double compute_float(ScalarKind kind, Float left, Float right) {
  switch (kind) {
    case ScalarKind::add:
      return left + right;
    case ScalarKind::subtract:
      return left - right;
    case ScalarKind::multiply:
      return left * right;
    case ScalarKind::divide:
      return left / right;
    case ScalarKind::min:
      return std::min(left, right);
    case ScalarKind::max:
      return std::max(left, right);
    default:
      return std::floor(left / right);
  }
}

const Scalar* fold_constants(ir::Arena& arena, ScalarKind kind, const Scalar* left,
                             const Scalar* right) {
  DType dtype = left->dtype;
  bool is_integer = left->is(ScalarKind::integer);
  if (ir::is_comparison(kind)) {
    bool outcome = is_integer ? compare_numbers(kind, left->integer, right->integer)
                              : compare_numbers(kind, left->floating, right->floating);
    return ir::make_integer(arena, outcome ? 1 : 0, ir::dtypes::boolean);
  }
  if (is_integer) {
    std::optional<int64_t> value = compute(kind, left->integer, right->integer);
    return value ? ir::make_integer(arena, wrap(*value, dtype), dtype)
                 : ir::make_opaque(arena, {}, dtype);
  }
  bool is_rounded = dtype.bits == 32 && kind != ScalarKind::min && kind != ScalarKind::max;
  return ir::make_floating(arena,
                           is_rounded
                               ? compute_float<float>(kind, left->floating, right->floating)
                               : compute_float<double>(kind, left->floating, right->floating),
                           dtype);
}

bool accepts(ScalarKind kind, DType dtype) {
  if (dtype.is_opaque()) return true;
  if (kind == ScalarKind::logical_and || kind == ScalarKind::logical_or) return dtype.is_bool();
  if (kind == ScalarKind::floor_divide || kind == ScalarKind::floor_modulo)
    return dtype.is_integral();
  return true;
}

DType result_dtype(ScalarKind kind, DType operands) {
  if (!ir::is_comparison(kind)) return operands;
  return ir::dtypes::boolean.with_lanes(operands.lanes, operands.is_scalable);
}

// Null if the number has no value in `dtype`.
const Scalar* convert_number(ir::Arena& arena, DType dtype, const Scalar* number) {
  if (number->is(ScalarKind::integer)) {
    if (!dtype.is_any_float())
      return ir::make_integer(
          arena, dtype.is_bool() ? wrap(number->integer, dtype) : number->integer, dtype);
    return ir::make_floating(arena,
                             number->dtype.is_uint()
                                 ? static_cast<double>(static_cast<uint64_t>(number->integer))
                                 : static_cast<double>(number->integer),
                             dtype);
  }
  if (dtype.is_any_float()) return ir::make_floating(arena, number->floating, dtype);
  if (!(std::fabs(number->floating) < 0x1p63)) return nullptr;
  return convert_number(arena, dtype,
                        ir::make_integer(arena, static_cast<int64_t>(number->floating)));
}

const Scalar* lanes_of(ir::Arena& arena, DType dtype) {
  const Scalar* lanes = ir::make_integer(arena, dtype.lanes, ir::dtypes::int32);
  if (!dtype.is_scalable) return lanes;
  return ir::make_operation(arena, ScalarKind::multiply, ir::dtypes::int32,
                            {ir::make_call(arena, "vscale", ir::dtypes::int32, {}), lanes});
}

DType vector_dtype(DType element, const Scalar* lanes) {
  bool is_scalable = false;
  if (lanes->is(ScalarKind::multiply)) {
    bool is_first = lanes->operands[0]->is_call("vscale");
    is_scalable = is_first || lanes->operands[1]->is_call("vscale");
    if (is_scalable) lanes = lanes->operands[is_first ? 1 : 0];
  }
  int64_t count = lanes->constant().value_or(0);
  if (!element.is_known() || count < 1 || count > INT16_MAX) return ir::dtypes::opaque;
  return element.with_lanes(static_cast<int>(count), is_scalable);
}

}  // namespace

std::optional<DType> common_dtype(DType left, DType right) {
  if (left == right) return left;
  if (!left.is_known() || !right.is_known()) return ir::dtypes::opaque;
  DType shape = left.is_vector() ? left : right;
  if (right.is_vector() && (right.lanes != shape.lanes || right.is_scalable != shape.is_scalable))
    return std::nullopt;
  std::optional<DType> element = common_element(left.element(), right.element());
  if (!element) return std::nullopt;
  return element->with_lanes(shape.lanes, shape.is_scalable);
}

const Scalar* binary(ir::Arena& arena, ScalarKind kind, const Scalar* left, const Scalar* right) {
  if (!accepts(kind, left->dtype) || !accepts(kind, right->dtype)) return nullptr;
  if (left->dtype != right->dtype) {
    std::optional<DType> dtype = common_dtype(left->dtype, right->dtype);
    if (!dtype) return nullptr;
    if (dtype->is_opaque())
      return ir::make_operation(arena, kind, result_dtype(kind, *dtype), {left, right});
    left = cast(arena, *dtype, left);
    right = cast(arena, *dtype, right);
  }
  switch (ir::folding_of(kind, left, right)) {
    case ir::Folding::left:
      return left;
    case ir::Folding::right:
      return right;
    case ir::Folding::zero:
      return ir::make_integer(arena, 0, left->dtype);
    case ir::Folding::constant:
      return fold_constants(arena, kind, left, right);
    case ir::Folding::division_by_zero:
      return nullptr;
    case ir::Folding::none:
      break;
  }
  return ir::make_operation(arena, kind, result_dtype(kind, left->dtype), {left, right});
}

const Scalar* combine(ir::Arena& arena, ScalarKind kind, const Scalar* left, const Scalar* right) {
  const Scalar* result = binary(arena, kind, left, right);
  return result ? result : ir::make_opaque(arena, {});
}

const Scalar* combine(ir::Arena& arena, ScalarKind kind, const Scalar* left, int64_t right) {
  return combine(arena, kind, left,
                 constant(arena, right, is_numeric(left->dtype) ? left->dtype : ir::dtypes::int32));
}

const Scalar* constant(ir::Arena& arena, int64_t value, DType dtype) {
  if (dtype.is_integral() && !dtype.is_vector()) return ir::make_integer(arena, value, dtype);
  return cast(arena, dtype, ir::make_integer(arena, value));
}

const Scalar* cast(ir::Arena& arena, DType dtype, const Scalar* value) {
  if (value->dtype == dtype) return value;
  if (value->is(ScalarKind::opaque)) {
    return ir::make_scalar(
        arena,
        {.kind = ScalarKind::opaque, .dtype = dtype, .text = value->text, .detail = value->detail});
  }
  if (dtype.is_vector() && value->dtype.is_known()) {
    DType element = dtype.element();
    auto part = [&](size_t index) { return cast(arena, element, value->operands[index]); };
    if (!value->dtype.is_vector())
      return broadcast(arena, cast(arena, element, value), lanes_of(arena, dtype));
    if (value->is(ScalarKind::broadcast)) return broadcast(arena, part(0), value->operands[1]);
    if (value->is(ScalarKind::ramp) && dtype.is_integral())
      return ramp(arena, part(0), part(1), value->operands[2]);
  } else if (is_numeric(dtype) &&
             (value->is(ScalarKind::integer) || value->is(ScalarKind::floating))) {
    if (const Scalar* number = convert_number(arena, dtype, value)) return number;
  }
  return ir::make_operation(arena, ScalarKind::cast, dtype, {value});
}

const Scalar* ramp(ir::Arena& arena, const Scalar* base, const Scalar* stride,
                   const Scalar* lanes) {
  DType dtype = vector_dtype(base->dtype, lanes);
  if (dtype.is_known()) {
    lanes = lanes_of(arena, dtype);
    stride = cast(arena, base->dtype, stride);
  }
  return ir::make_operation(arena, ScalarKind::ramp, dtype, {base, stride, lanes});
}

const Scalar* broadcast(ir::Arena& arena, const Scalar* value, const Scalar* lanes) {
  DType dtype = vector_dtype(value->dtype, lanes);
  return ir::make_operation(arena, ScalarKind::broadcast, dtype,
                            {value, dtype.is_known() ? lanes_of(arena, dtype) : lanes});
}

const Scalar* rebuild(ir::Arena& arena, const Scalar* node, const ir::ScalarList& operands) {
  if (std::equal(operands.begin(), operands.end(), node->operands.begin())) return node;
  if (ir::is_binary(node->kind)) return combine(arena, node->kind, operands[0], operands[1]);
  if (node->is(ScalarKind::cast)) return cast(arena, node->dtype, operands[0]);
  if (std::optional<int64_t> condition = operands[0]->constant()) {
    if (node->is(ScalarKind::logical_not))
      return ir::make_integer(arena, *condition == 0 ? 1 : 0, node->dtype);
    if (node->is(ScalarKind::select) || node->is_call("if_then_else"))
      return operands[*condition != 0 ? 1 : 2];
    if (node->is_call("likely")) return operands[0];
  }
  Scalar copy = *node;
  copy.operands = operands;
  return ir::make_scalar(arena, copy);
}

const Scalar* substitute(ir::Arena& arena, const Scalar* scalar,
                         const std::function<const Scalar*(const Scalar*)>& replacement) {
  if (!scalar->is_symbolic) return scalar;
  if (scalar->is(ScalarKind::variable)) {
    const Scalar* value = replacement(scalar);
    return value ? value : scalar;
  }
  ir::ScalarList operands;
  for (const Scalar* operand : scalar->operands)
    operands.push_back(substitute(arena, operand, replacement));
  return rebuild(arena, scalar, operands);
}

}  // namespace tvmscript::analysis::arithmetic
