// Operators that work on one element at a time.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

const ir::Type* infer_unary(Inference& call) { return call.tensor("x").type; }

const ir::Type* infer_float_unary(Inference& call) {
  const Tensor x = call.tensor("x");
  require_float(x);
  return x.type;
}

const ir::Type* infer_predicate(Inference& call) {
  return call.tensor("x").with_dtype(ir::dtypes::boolean);
}

const ir::Type* infer_astype(Inference& call) {
  return call.tensor(call.signature.parameters[0].name).with_dtype(call.dtype("dtype"));
}

const ir::Type* infer_clip(Inference& call) {
  call.scalar("min");
  call.scalar("max");
  const Typed x = call.operand("x");
  if (!x->is(ir::Type::Kind::tensor) && !x->is(ir::Type::Kind::object)) {
    call.warn(rules::invalid_operand, x,
              fmt::format("{} is {}, but must be a tensor", x.name(), ir::describe(x.type)));
  }
  return x.type;
}

// A scalar broadcasts as a vector of one element.
Tensor as_tensor(Typed operand) {
  if (operand->is(ir::Type::Kind::scalar)) {
    operand.type = operand.call->tensor_type({operand.call->dimension(1)}, operand->dtype);
  }
  return operand;
}

int broadcast_rank(std::initializer_list<Tensor> operands) {
  int rank = 0;
  for (const Tensor& operand : operands) {
    if (!operand.has_rank()) return ir::unknown_rank;
    rank = std::max(rank, operand->rank);
  }
  return rank;
}

// For operands whose dimensions give no result: only a variable that they share is left.
const ir::Type* type_without_dimensions(std::initializer_list<Tensor> operands, int rank,
                                        ir::DType dtype, const ir::VirtualDevice* device) {
  Tensor first = *operands.begin();
  const bool is_shared = std::all_of(operands.begin(), operands.end(), [&](const Tensor& operand) {
    return operand->shape_variable != nullptr && operand->shape_variable == first->shape_variable;
  });
  if (!is_shared) return first.call->tensor_type_of_rank(rank, dtype, device);
  first.type = first.with_dtype(dtype);
  return first.with_device(device);
}

const ir::Type* infer_broadcast(Inference& call, bool is_comparison) {
  const Typed first = tensor_or_scalar(call, "x1");
  const Typed second = tensor_or_scalar(call, "x2");
  const ir::DType dtype = is_comparison ? ir::dtypes::boolean : arithmetic_dtype(first, second);
  if (first->is(ir::Type::Kind::scalar) && second->is(ir::Type::Kind::scalar)) {
    return ir::scalar_type(call.arena, dtype);
  }
  const Tensor left = as_tensor(first);
  const Tensor right = as_tensor(second);
  if (left.type == right.type && left->has_dimensions) return left.with_dtype(dtype);
  const ir::VirtualDevice* device = arithmetic_device(left, right);
  const auto left_shape = left.known_dimensions();
  const auto right_shape = right.known_dimensions();
  if (left_shape && right_shape) {
    if (const auto shape = broadcast(left, *left_shape, right, *right_shape)) {
      return call.tensor_type(*shape, dtype, device);
    }
  }
  return type_without_dimensions({left, right}, broadcast_rank({left, right}), dtype, device);
}

const ir::Type* infer_arithmetic(Inference& call) { return infer_broadcast(call, false); }
const ir::Type* infer_comparison(Inference& call) { return infer_broadcast(call, true); }

const ir::Type* infer_division(Inference& call) {
  const ir::Type* result = infer_arithmetic(call);
  if (constant_integer(call, "x2") == 0) {
    call.warn(rules::invalid_constant, call["x2"],
              "the divisor is the integer 0, so the build fails");
  }
  return result;
}

const ir::Type* infer_where(Inference& call) {
  const Tensor condition = call.tensor("condition");
  const Tensor left = call.tensor("x1");
  const Tensor right = call.tensor("x2");
  require_dtype_if_known(condition, Version::v26, condition->dtype.is_bool(), "bool");
  const ir::DType dtype = arithmetic_dtype(left, right);
  const ir::VirtualDevice* device = common_device(std::array{condition, left, right});
  if (condition->has_dimensions && left->has_dimensions && right->has_dimensions) {
    auto shape = broadcast(left, left->dimensions, right, right->dimensions);
    if (shape) {
      const bool is_left_whole = *shape == left.shape();
      shape = broadcast(condition, condition->dimensions, is_left_whole ? left : right, *shape);
    }
    if (shape) return call.tensor_type(*shape, dtype, device);
  }
  return type_without_dimensions({condition, left, right}, broadcast_rank({condition, left, right}),
                                 dtype, device);
}

const ir::Type* infer_fused_multiply_add(Inference& call) {
  const std::array operands{call.tensor("x1"), call.tensor("x2"), call.tensor("x3")};
  const auto& [first, second, third] = operands;
  require_same_rank(first, second);
  require_same_rank(first, third);
  require_same_rank(second, third);
  ir::DType dtype = ir::dtypes::unknown;
  if (first->dtype.is_known() && second->dtype.is_known() && third->dtype.is_known()) {
    require_same_dtype(first, second);
    require_same_dtype(first, third);
    dtype = first->dtype;
  }
  const ir::VirtualDevice* device = common_device(operands);
  const int rank = std::max({first->rank, second->rank, third->rank});
  if (!first->has_dimensions || !second->has_dimensions || !third->has_dimensions) {
    return type_without_dimensions({first, second, third}, rank, dtype, device);
  }
  for (int axis = 0; axis < rank; ++axis) {
    require_proved_dimension(first, axis, second, axis);
    require_proved_dimension(first, axis, third, axis);
  }
  return call.tensor_type(first.shape(), dtype, device);
}

constexpr Operator unary(std::string_view name, std::string_view summary,
                         InferenceRule rule = infer_unary) {
  return {name, "x: tensor", summary, rule};
}

constexpr Operator float_unary(std::string_view name, std::string_view summary) {
  return unary(name, summary, infer_float_unary);
}

constexpr Operator binary(std::string_view name, std::string_view summary,
                          InferenceRule rule = infer_arithmetic) {
  return {name, "x1: tensor, x2: tensor", summary, rule};
}

constexpr Operator comparison(std::string_view name, std::string_view summary) {
  return binary(name, summary, infer_comparison);
}

constexpr Operator elementwise_table[] = {
    unary("abs", "The absolute value of each element."),
    unary("bitwise_not", "Flips every bit of each element."),
    unary("ceil", "Rounds each element up to a whole number."),
    unary("floor", "Rounds each element down to a whole number."),
    unary("logical_not", "True where an element is false."),
    unary("negative", "Changes the sign of each element; also written `-x`."),
    unary("round", "Rounds each element to the nearest whole number."),
    unary("sign", "Gives -1, 0 or 1 by the sign of each element."),
    unary("square", "Multiplies each element by itself."),
    unary("trunc", "Rounds each element towards zero."),
    float_unary("acos", "The inverse cosine of each element."),
    float_unary("acosh", "The inverse hyperbolic cosine of each element."),
    float_unary("asin", "The inverse sine of each element."),
    float_unary("asinh", "The inverse hyperbolic sine of each element."),
    float_unary("atan", "The inverse tangent of each element."),
    float_unary("atanh", "The inverse hyperbolic tangent of each element."),
    float_unary("cos", "The cosine of each element."),
    float_unary("cosh", "The hyperbolic cosine of each element."),
    float_unary("erf", "Gauss's error function of each element."),
    float_unary("exp", "Raises e to the power of each element."),
    float_unary("log", "The natural logarithm of each element."),
    float_unary("rsqrt", "One over the square root of each element."),
    float_unary("sigmoid", "Maps each element to 1 / (1 + exp(-x))."),
    float_unary("sin", "The sine of each element."),
    float_unary("sinh", "The hyperbolic sine of each element."),
    float_unary("sqrt", "The square root of each element."),
    float_unary("tan", "The tangent of each element."),
    float_unary("tanh", "The hyperbolic tangent of each element."),
    unary("isfinite", "True where an element is neither infinite nor NaN.", infer_predicate),
    unary("isinf", "True where an element is infinite.", infer_predicate),
    unary("isnan", "True where an element is NaN.", infer_predicate),
    {"clip", "x: tensor, min: convertible, max: convertible",
     "Limits each element to the range between two scalars.", infer_clip},
    {"astype", "x: tensor, dtype: dtype",
     "Converts each element to another dtype; also written `x.astype(dtype)`.", infer_astype},
    {"wrap_param", "data: tensor, dtype: dtype = 'float32'",
     "Converts a model's parameter to the dtype that the model computes in.", infer_astype},

    binary("add", "Adds two tensors, with broadcasting; also written `x1 + x2`."),
    binary("subtract", "Subtracts x2 from x1, with broadcasting; also written `x1 - x2`."),
    binary("multiply", "Multiplies two tensors, with broadcasting; also written `x1 * x2`."),
    binary("divide", "Divides x1 by x2, with broadcasting; also written `x1 / x2`.",
           infer_division),
    binary("floor_divide", "Divides and rounds down, with broadcasting; also written `x1 // x2`.",
           infer_division),
    binary("mod", "The remainder with the sign of x1, with broadcasting; also written `x1 % x2`.",
           infer_division),
    binary("floor_mod", "The remainder with the sign of x2, with broadcasting.", infer_division),
    binary("power", "Raises x1 to the power x2, with broadcasting; also written `x1 ** x2`."),
    binary("log_add_exp", "Computes log(exp(x1) + exp(x2)), with broadcasting."),
    binary("atan2 {since 0.24}", "The angle of the point (x2, x1), with broadcasting."),
    binary("maximum", "The larger of each pair of elements, with broadcasting."),
    binary("minimum", "The smaller of each pair of elements, with broadcasting."),
    binary("logical_and", "True where both elements are true, with broadcasting."),
    binary("logical_or", "True where either element is true, with broadcasting."),
    binary("logical_xor", "True where exactly one element is true, with broadcasting."),
    binary("bitwise_and", "Keeps the bits that both elements have, with broadcasting."),
    binary("bitwise_or", "Keeps the bits that either element has, with broadcasting."),
    binary("bitwise_xor", "Keeps the bits in which the elements differ, with broadcasting."),
    binary("left_shift", "Shifts x1 left by x2 bits, with broadcasting."),
    binary("right_shift", "Shifts x1 right by x2 bits, with broadcasting."),
    comparison("equal", "True where x1 equals x2, with broadcasting."),
    comparison("not_equal", "True where x1 differs from x2, with broadcasting."),
    comparison("greater", "True where `x1 > x2`, with broadcasting."),
    comparison("greater_equal", "True where `x1 >= x2`, with broadcasting."),
    comparison("less", "True where `x1 < x2`, with broadcasting."),
    comparison("less_equal", "True where `x1 <= x2`, with broadcasting."),

    {"where", "condition: tensor, x1: tensor, x2: tensor",
     "Takes x1 where the condition holds and x2 elsewhere, with broadcasting.", infer_where},
    {"ewise_fma", "x1: tensor, x2: tensor, x3: tensor",
     "Computes x1 * x2 + x3 on three tensors of one shape.", infer_fused_multiply_add},
};

}  // namespace

Operators elementwise_operators() { return elementwise_table; }

}  // namespace tvmscript::analysis::operators
