// Printing, assertions, and conversions between tensors and shapes.
#include <fmt/core.h>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/requirements.h"
#include "analysis/relax/operators/runtime/arguments.h"

namespace tvmscript::analysis::operators {

namespace {

constexpr int64_t largest_rank = 1 << 20;

const ir::Type* infer_nothing(Inference& call) { return call.tuple_type({}); }

const ir::Type* infer_null(Inference& call) { return ir::object_type(call.arena); }

const ir::Type* infer_assertion(Inference& call) {
  const Typed condition = call.operand("condition");
  const bool is_scalar = condition->is(ir::Type::Kind::scalar) ||
                         (condition->is(ir::Type::Kind::tensor) && condition->rank <= 0);
  if (!is_scalar || (condition->dtype.is_known() && !condition->dtype.is_bool())) {
    call.refuse(
        rules::invalid_operand, condition,
        fmt::format("the condition must be one bool, not {}", ir::describe(condition.type)));
  }
  Operand values = call.forward("format_args");
  if (!values.value.is_sequence()) {
    values.value =
        Value::tuple(call.arena, std::vector(values.value.is_none() ? 0 : 1, values.value));
  }
  call.set("*values", relax::to_expression(call.context, values));
  return call.tuple_type({});
}

const ir::Type* infer_shape_of(Inference& call) {
  const Tensor tensor = call.tensor("expr");
  return tensor->has_dimensions ? ir::shape_type(call.arena, tensor->dimensions)
                                : ir::shape_type_of_rank(call.arena, tensor->rank);
}

const ir::Type* infer_size(Inference& call) {
  call.tensor("expr");
  return call.tensor_type({}, ir::dtypes::int64);
}

const ir::Type* infer_tensor_to_shape(Inference& call) {
  const Tensor tensor = call.tensor("expr");
  require_known_rank(tensor);
  require_rank(tensor, 1);
  if (tensor->shape_variable != nullptr) require_dimensions(tensor);
  const int64_t rank =
      tensor->has_dimensions ? tensor[0]->constant().value_or(ir::unknown_rank) : ir::unknown_rank;
  if (rank < ir::unknown_rank || rank > largest_rank) Inference::give_up();
  return ir::shape_type_of_rank(call.arena, static_cast<int>(rank));
}

const ir::Type* infer_shape_to_tensor(Inference& call) {
  const Typed shape = call.shape("expr");
  if (shape->has_opaque_shape) Inference::give_up();
  // For an unknown rank, this is TVM's own length of -1.
  return call.tensor_type({call.dimension(shape->rank)}, ir::dtypes::int64);
}

const ir::Type* infer_unchanged(Inference& call) { return call.tensor("x").type; }

constexpr Operator value_table[] = {
    Operator("print", "*values: expr, format: convertible = ''",
             "Prints values at run time, through a Python format string.", infer_nothing)
        .prints("format, values")
        .impure(),
    Operator("assert_op",
             "condition: convertible, format_args: any? = None, format: convertible = ''",
             "Stops the program with a message unless a condition holds.", infer_assertion)
        .prints("condition, format, *values")
        .impure(),
    Operator("null_value", "", "The null object.", infer_null),
    Operator("shape_of", "expr: tensor", "The shape of a tensor, as a value.", infer_shape_of),
    Operator("size", "expr: tensor", "The number of elements of a tensor.", infer_size),
    Operator("tensor_to_shape", "expr: tensor", "Reads a vector of integers as a shape.",
             infer_tensor_to_shape),
    Operator("shape_to_tensor", "expr: expr", "Writes a shape into a vector of integers.",
             infer_shape_to_tensor),
    Operator("builtin.stop_lift_params, stop_lift_params", "x: tensor",
             "Keeps whatever is computed from a weight out of the weights' own transformation.",
             infer_unchanged),
};

}  // namespace

Operators value_operators() { return value_table; }

}  // namespace tvmscript::analysis::operators
