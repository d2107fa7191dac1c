// Operators that reduce or accumulate along axes.
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

const ir::Type* infer_reduction(Inference& call) {
  const Tensor x = call.tensor("x");
  const bool keeps_axes = call.boolean("keepdims");
  if (call.is_none("axis") && !keeps_axes) return x.with_shape({});
  if (!x.has_rank()) return x.with_rank(ir::unknown_rank);
  if (call.is_none("axis")) return x.with_shape(Shape(x->rank, call.dimension(1)));
  const std::vector<int> axes = normalize_axes(x, "axis");
  const int rank = keeps_axes ? x->rank : x->rank - axes.size();
  if (!x->has_dimensions) return rank == 0 ? x.with_shape({}) : x.with_rank(rank);
  Shape shape;
  for (int axis = 0; axis < x->rank; ++axis) {
    if (std::find(axes.begin(), axes.end(), axis) == axes.end()) {
      shape.push_back(x[axis]);
    } else if (keeps_axes) {
      shape.push_back(call.dimension(1));
    }
  }
  return x.with_shape(shape);
}

Tensor reduced(Inference& call) {
  Tensor result = call.tensor("x");
  result.type = infer_reduction(call);
  return result;
}

const ir::Type* infer_position(Inference& call) {
  return reduced(call).with_dtype(ir::dtypes::int64);
}

const ir::Type* infer_median(Inference& call) {
  const Tensor x = call.tensor("x");
  if (x->has_opaque_shape) Inference::give_up();
  const Tensor values = reduced(call);
  // Without dimensions, TVM gives the positions too whenever it cannot give the result's shape.
  const bool has_positions = x->has_dimensions
                                 ? !call.is_none("axis") && call.integers("axis").size() <= 1
                                 : !values->has_dimensions;
  if (!has_positions) return values.type;
  return call.tuple_type({values.type, values.with_dtype(ir::dtypes::int64)});
}

const ir::Type* infer_scan(Inference& call) {
  if (call.is_none("exclusive")) call.set("exclusive", ir::Attribute::of_boolean(false));
  Tensor data = call.tensor("data");
  data.type = data.with_dtype(call.dtype("dtype", data->dtype));
  if (!call.is_none("axis")) {
    warn_of_unchecked_axis(data, "axis");
    return data.type;
  }
  // TVM keeps the rank of a tensor without dimensions, though the result is flat.
  if (!data->has_dimensions) return data.with_rank(data->rank);
  return data.with_shape({product(call, data->dimensions)});
}

constexpr Operator reduction(std::string_view name, std::string_view summary,
                             InferenceRule rule = infer_reduction) {
  return {name, "x: tensor, axis: ints*1? = None, keepdims: bool = False", summary, rule};
}

constexpr std::string_view position_signature =
    "x: tensor, axis: int? = None, keepdims: bool = False";
constexpr std::string_view scan_signature =
    "data: tensor, axis: int? = None, dtype: dtype? = None, exclusive: bool? = False";

constexpr Operator reduction_table[] = {
    reduction("sum", "The sum over the given axes, or over all."),
    reduction("prod", "The product over the given axes, or over all."),
    reduction("max", "The largest element over the given axes, or over all."),
    reduction("min", "The smallest element over the given axes, or over all."),
    reduction("mean", "The average over the given axes, or over all."),
    reduction("std", "The standard deviation over the given axes, or over all."),
    reduction("variance", "The variance over the given axes, or over all."),
    reduction("median", "The middle element; along one axis, a tuple of it and its position.",
              infer_median),
    {"argmax", position_signature, "The position of the largest element along an axis, or of all.",
     infer_position},
    {"argmin", position_signature, "The position of the smallest element along an axis, or of all.",
     infer_position},
    {"cumsum", scan_signature, "The running sum along an axis, or of the flattened tensor.",
     infer_scan},
    {"cumprod", scan_signature, "The running product along an axis, or of the flattened tensor.",
     infer_scan},
};

}  // namespace

Operators reduction_operators() { return reduction_table; }

}  // namespace tvmscript::analysis::operators
