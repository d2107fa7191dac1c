// Operators that read a tensor at indices held in other tensors.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

void require_signed(const Tensor& indices) {
  require_dtype(indices, indices->dtype.is_int(), "a signed integer");
}

// Only the mode "fast" uses an index as it is.
void check_constant_index(Inference& call, const Tensor& x, const Typed& indices, int axis) {
  const std::optional<int64_t> index = constant_integer(call, "indices");
  if (!index || !x->has_dimensions || call.string("mode") != "fast") return;
  if (*index < 0) {
    call.warn(rules::invalid_constant, indices,
              fmt::format(R"(the index {} is negative, which wraps around only with mode="wrap")",
                          *index));
  } else if (x[axis].constant() && x[axis]->integer <= *index) {
    call.warn(rules::invalid_constant, indices,
              fmt::format("the index {} is out of bounds: axis {} of {} has {}", *index, axis,
                          x.name(), counted(x[axis]->integer, "element")),
              &x);
  }
}

const ir::Type* infer_take(Inference& call) {
  const Tensor x = call.tensor("x");
  Typed indices = tensor_or_scalar(call, "indices");
  if (indices->is(ir::Type::Kind::scalar)) indices.type = call.tensor_type({}, indices->dtype);
  require_integral(indices);
  if (call.is_none("axis") && x->rank != 1) {
    call.refuse(rules::invalid_axis, x,
                fmt::format("needs an axis, since {} is {} and not a vector", x.name(),
                            ir::describe(x.type)));
  }
  require_choice(call, "mode", {"fast", "clip", "wrap", "nan"}, Severity::warning);
  if (!x.has_rank() || !indices.has_rank()) return x.with_rank(ir::unknown_rank);
  const int axis = call.is_none("axis") ? 0 : normalize_axis(x, "axis");
  check_constant_index(call, x, indices, axis);
  if (!x->has_dimensions || !indices->has_dimensions) {
    return x.with_rank(x->rank + indices->rank - 1);
  }
  Shape shape = x.shape();
  shape.insert(shape.erase(shape.begin() + axis), indices->dimensions.begin(),
               indices->dimensions.end());
  return x.with_shape(shape);
}

const ir::Type* infer_gather_elements(Inference& call) {
  const Tensor data = call.tensor("data");
  Tensor indices = call.tensor("indices");
  require_signed(indices);
  if (!data.has_rank() || !indices.has_rank()) return data.with_rank(ir::unknown_rank);
  normalize_axis(data, "axis");
  require_same_rank(data, indices);
  indices.type = indices.with_dtype(data->dtype);
  return indices.with_device(data->device);
}

const ir::Type* infer_gather_nd(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor indices = call.tensor("indices");
  const int64_t batch_rank = require_at_least(call, "batch_dims", 0);
  require_dtype_among(indices, {ir::dtypes::int64});
  if (!data.has_rank() || !indices.has_rank()) return data.with_rank(ir::unknown_rank);
  if (batch_rank > data->rank || batch_rank >= indices->rank) {
    const Tensor& smaller = batch_rank > data->rank ? data : indices;
    call.refuse_proved(rules::invalid_axis, smaller,
                       fmt::format("{} has {}, too few for batch_dims={}", smaller.name(),
                                   counted(smaller->rank, "dimension"), batch_rank));
  }
  if (!indices->has_dimensions || !indices[-1].constant()) return data.with_rank(ir::unknown_rank);
  const int64_t depth = indices[-1]->integer;
  const int64_t free_rank = data->rank - batch_rank;
  if (depth < 0 || depth > free_rank) {
    const std::string message = fmt::format("{} holds {} for each element, but {} has {} to index",
                                            indices.name(), counted(depth, "index", "indices"),
                                            data.name(), counted(free_rank, "dimension"));
    if (data->has_dimensions || depth < 0 || depth > free_rank + indices->rank) {
      call.refuse(rules::shape_mismatch, indices, message);
    }
    call.warn(rules::shape_mismatch, indices, message, &data);
  }
  if (!data->has_dimensions) return data.with_rank(indices->rank - 1 + free_rank - depth);
  Shape shape(indices->dimensions.begin(), indices->dimensions.end() - 1);
  shape.insert(shape.end(), data->dimensions.begin() + batch_rank + depth, data->dimensions.end());
  return data.with_shape(shape);
}

const ir::Type* infer_index_tensor(Inference& call) {
  const Tensor data = call.tensor("data");
  const std::vector<Tensor> indices = nonempty_tensors(call, "indices");
  const int count = indices.size();
  for (const Tensor& index : indices) {
    require_dtype(index, index->dtype.is_int(), "a signed integer");
  }
  if (data.has_rank() && count > data->rank) {
    call.refuse_proved(rules::shape_mismatch, call["indices"],
                       fmt::format("{} has {}, but there are {} index tensors", data.name(),
                                   counted(data->rank, "dimension"), count),
                       &data);
  }
  const auto has_dimensions = [](const Tensor& index) { return index->has_dimensions; };
  if (!std::all_of(indices.begin(), indices.end(), has_dimensions)) {
    return data.with_rank(ir::unknown_rank);
  }
  std::optional<Shape> shape = indices.front().shape();
  for (int next = 1; next < count && shape; ++next) {
    shape = broadcast(indices[next - 1], *shape, indices[next], indices[next]->dimensions);
  }
  if (!shape || !data.has_rank()) return data.with_rank(ir::unknown_rank);
  if (!data->has_dimensions) return data.with_rank(shape->size() + data->rank - count);
  shape->insert(shape->end(), data->dimensions.begin() + count, data->dimensions.end());
  return data.with_shape(*shape);
}

constexpr Operator gathering_table[] = {
    {"take", "x: tensor, indices: tensor, axis: int? = None, mode: str = 'fast'",
     "Picks slices along an axis; the axes of indices take that axis's place.", infer_take},
    {"gather_elements", "data: tensor, indices: tensor, axis: int = 0",
     "Picks one element for each index, which gives its position along the axis.",
     infer_gather_elements},
    {"gather_nd", "data: tensor, indices: tensor, batch_dims: int = 0",
     "Picks the slices whose coordinates stand along the last axis of indices.", infer_gather_nd},
    {"index_tensor", "data: tensor, indices: tensors",
     "Indexes the leading axes with one integer tensor each, as NumPy's `data[i, j]` does.",
     infer_index_tensor},
};

}  // namespace

Operators gathering_operators() { return gathering_table; }

}  // namespace tvmscript::analysis::operators
