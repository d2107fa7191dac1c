// Products of vectors, matrices and tensors.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/einsum.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

void require_same_inner_length(const Tensor& left, const Tensor& right) {
  const Dimension columns = left[-1];
  const Dimension rows = right[right->rank == 1 ? 0 : -2];
  if (!columns.differs_from(rows)) return;
  const auto phrase = [](const Tensor& operand, Dimension length, std::string_view noun) {
    return fmt::format("{} has {} {}{}", operand.name(), length.text(),
                       operand->rank == 1 ? "element" : noun, length.is_literal(1) ? "" : "s");
  };
  report_difference(right, left, columns, rows,
                    phrase(left, columns, "column") + " but " + phrase(right, rows, "row"));
}

ir::Scalars batch_of(const Tensor& operand) {
  return operand->dimensions.first(std::max(operand->rank - 2, 0));
}

const ir::Type* infer_matmul(Inference& call) {
  const Tensor left = call.tensor("x1");
  const Tensor right = call.tensor("x2");
  const ir::VirtualDevice* device = common_device(std::array{left, right});
  ir::DType dtype = call.dtype("out_dtype");
  if (dtype.is_unknown()) dtype = arithmetic_dtype(left, right);
  if (!left.has_rank() || !right.has_rank()) {
    return call.tensor_type_of_rank(ir::unknown_rank, dtype, device);
  }
  require_rank_at_least(left, 1);
  require_rank_at_least(right, 1);
  // A vector counts as a matrix, whose added axis the result loses again.
  const int rank = std::max({left->rank, right->rank, 2}) - (left->rank == 1) - (right->rank == 1);
  if (!left->has_dimensions || !right->has_dimensions) {
    return call.tensor_type_of_rank(rank, dtype, device);
  }
  auto shape = broadcast(left, batch_of(left), right, batch_of(right));
  if (!shape) return call.tensor_type_of_rank(rank, dtype, device);
  require_same_inner_length(left, right);
  if (left->rank > 1) shape->push_back(left[-2]);
  if (right->rank > 1) shape->push_back(right[-1]);
  return call.tensor_type(*shape, dtype, device);
}

// Said of the weight as the author has it, and not of its transpose.
void require_same_features(const Typed& data, const Typed& weight) {
  const auto is_shaped = [](const Typed& operand) {
    return operand->is(ir::Type::Kind::tensor) && operand->has_dimensions && operand->rank > 0;
  };
  if (!is_shaped(data) || !is_shaped(weight) || weight->rank > 2) return;
  if (!is_difference_refused(data[-1], weight[-1])) return;
  data.call->refuse_proved(rules::shape_mismatch, weight,
                           fmt::format("{} has {} features but {} takes {}", data.name(),
                                       data[-1].text(), weight.name(), weight[-1].text()),
                           &data);
}

Value expand_linear(Inference& call) {
  require_same_features(call.operand("data"), call.operand("weight"));
  Operand transposed = call.apply("permute_dims", {call.forward("weight")});
  transposed.node = call["weight"].node;
  const Operand result =
      call.apply("matmul", {call.forward("data"), transposed, call.forward("out_dtype")});
  if (call.is_none("bias")) return result.value;
  return call.apply("add", {result, call.forward("bias")}).value;
}

const ir::Type* infer_outer(Inference& call) {
  const Tensor left = call.tensor("x1");
  const Tensor right = call.tensor("x2");
  require_exact_rank(left, 1);
  require_exact_rank(right, 1);
  if (!left->has_dimensions || !right->has_dimensions) {
    return call.tensor_type_of_rank(2, left->dtype);
  }
  return call.tensor_type({left[0], right[0]}, left->dtype);
}

const ir::Type* infer_einsum(Inference& call) {
  const std::vector<Tensor> operands = nonempty_tensors(call, "operands");
  const Tensor& first = operands.front();
  const ir::VirtualDevice* device = common_device(operands);
  for (const Tensor& operand : operands) {
    require_same_dtype(first, operand);
    if (first->dtype != operand->dtype && !call.has_opaque_parts()) {
      require_known_dtype(first);
      require_known_dtype(operand);
    }
    // TVM gives the result the rank of that operand, whatever the subscripts say.
    if (!operand->has_dimensions) {
      return call.tensor_type_of_rank(operand->rank, first->dtype, device);
    }
  }
  return call.tensor_type(einsum_shape(call, operands), first->dtype, device);
}

constexpr Operator linear_algebra_table[] = {
    {"matmul", "x1: tensor, x2: tensor, out_dtype: dtype? = None",
     "Multiplies matrices in the last two axes, and broadcasts the axes before them.",
     infer_matmul},
    {"linear", "data: tensor, weight: tensor, bias: tensor? = None, out_dtype: dtype? = None",
     "Multiplies data by the transposed weight, then adds the bias.", expand_linear},
    {"outer", "x1: tensor, x2: tensor",
     "The matrix of the products of each element of x1 with each of x2.", infer_outer},
    {"einsum", "operands: tensors, subscripts: str",
     "Multiplies tensors and sums over axes as subscripts such as \"ij,jk->ik\" say.",
     infer_einsum},
};

}  // namespace

Operators linear_algebra_operators() { return linear_algebra_table; }

}  // namespace tvmscript::analysis::operators
