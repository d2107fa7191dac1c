// Operators that write into a copy of a tensor, at indices held in other tensors.
#include <fmt/core.h>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

const ir::Type* infer_scatter_elements(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor indices = call.tensor("indices");
  const Tensor updates = call.tensor("updates");
  if (!data.has_rank()) return data.without_shape_variable();
  if (indices.has_rank() && updates.has_rank()) {
    require_same_rank(data, indices);
    require_same_rank(indices, updates);
  }
  require_same_dtype(data, updates);
  require_integral(indices);
  if (indices->has_dimensions && updates->has_dimensions) {
    for (int axis = 0; axis < indices->rank; ++axis) {
      require_same_dimension(indices, axis, updates, axis);
    }
  }
  warn_of_unchecked_axis(data, "axis");
  return data.without_shape_variable();
}

void require_update_shape(Inference& call, const Tensor& data, const Tensor& indices,
                          const Tensor& updates) {
  require_rank_at_least(indices, 1);
  const int64_t depth = indices[-1].constant().value_or(-1);
  if (depth < 0 || depth > data->rank) {
    call.refuse(rules::shape_mismatch, indices,
                fmt::format("the last dimension of {} is {}, but must be a constant of at most {}, "
                            "the rank of {}",
                            indices.name(), indices[-1].text(), data->rank, data.name()));
  }
  Shape expected(indices->dimensions.begin(), indices->dimensions.end() - 1);
  expected.insert(expected.end(), data->dimensions.begin() + depth, data->dimensions.end());
  const auto is_equal = [&](const ir::Scalar* left, const ir::Scalar* right) {
    return call.dimension(left).equals(right);
  };
  if (!std::equal(expected.begin(), expected.end(), updates->dimensions.begin(),
                  updates->dimensions.end(), is_equal)) {
    call.refuse(rules::shape_mismatch, updates,
                fmt::format("{} has shape {}, but {} and {} call for {}", updates.name(),
                            ir::describe(updates->dimensions), data.name(), indices.name(),
                            ir::describe(expected)));
  }
}

const ir::Type* infer_scatter_nd(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor indices = call.tensor("indices");
  const Tensor updates = call.tensor("updates");
  require_known_dtype(data);
  require_known_dtype(updates);
  require_same_dtype(data, updates);
  require_integral(indices);
  if (data->has_dimensions && indices->has_dimensions && updates->has_dimensions) {
    require_update_shape(call, data, indices, updates);
  }
  return data.without_shape_variable();
}

const ir::Type* infer_index_put(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor values = call.tensor("values");
  const Typed given = call.operand("indices");
  const std::vector<Tensor> indices =
      given->is(ir::Type::Kind::tensor) ? std::vector{given} : call.tensors("indices");
  if (!data.has_rank()) return data.without_shape_variable();
  for (const Tensor& index : indices) {
    require_rank_at_least(index, 1);
    require_integral(index);
  }
  if (static_cast<int>(indices.size()) != data->rank) {
    call.refuse_proved(rules::shape_mismatch, given,
                       fmt::format("{} has {}, and needs an index tensor for each, not {}",
                                   data.name(), counted(data->rank, "dimension"), indices.size()),
                       &data);
  }
  require_same_dtype(data, values);
  return data.without_shape_variable();
}

constexpr Operator scattering_table[] = {
    {"scatter_elements",
     "data: tensor, indices: tensor, updates: tensor, axis: int = 0, reduction: str = 'update'",
     "Writes each update into a copy of data, at the position along the axis that its index gives.",
     infer_scatter_elements},
    {"scatter_nd", "data: tensor, indices: tensor, updates: tensor, reduction: str = 'update'",
     "Writes slices into a copy of data, at the coordinates along the last axis of indices.",
     infer_scatter_nd},
    {"index_put", "data: tensor, indices: tensors, values: tensor, accumulate: bool = False",
     "Writes or adds values into a copy of data, as NumPy's `data[i, j] = values` does.",
     infer_index_put},
};

}  // namespace

Operators scattering_operators() { return scattering_table; }

}  // namespace tvmscript::analysis::operators
