// Operators that join several tensors into one, or split one into several.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

// Unknown as soon as one tensor's is.
ir::DType joined_dtype(const std::vector<Tensor>& tensors) {
  const Tensor* first = nullptr;
  bool is_known = true;
  for (const Tensor& tensor : tensors) {
    is_known = is_known && tensor->dtype.is_known();
    if (first == nullptr && tensor->dtype.is_known()) first = &tensor;
    if (first != nullptr) require_same_dtype(*first, tensor);
  }
  return is_known ? tensors.front()->dtype : ir::dtypes::unknown;
}

// True if every tensor has dimensions, and they are proved equal on all axes but `free_axis`.
bool match_dimensions(const std::vector<Tensor>& tensors, int free_axis) {
  const Tensor* first = nullptr;
  bool is_proved = true;
  for (const Tensor& tensor : tensors) {
    is_proved = is_proved && tensor->has_dimensions;
    if (!tensor.known_dimensions()) continue;
    if (first == nullptr) first = &tensor;
    for (int axis = 0; axis < tensor->rank && first != &tensor; ++axis) {
      if (axis != free_axis && !require_same_dimension(*first, axis, tensor, axis)) {
        is_proved = false;
      }
    }
  }
  return is_proved;
}

Dimension joined_length(Inference& call, const std::vector<Tensor>& tensors, int axis) {
  const Dimension first = tensors.front()[axis];
  const bool are_alike = std::all_of(tensors.begin(), tensors.end(), [&](const Tensor& tensor) {
    return ir::structurally_equal(tensor[axis], first);
  });
  if (are_alike) return first * static_cast<int64_t>(tensors.size());
  Dimension sum = call.dimension(0);
  for (const Tensor& tensor : tensors) sum = sum + tensor[axis];
  return sum;
}

const ir::Type* infer_concat(Inference& call) {
  const std::vector<Tensor> tensors = nonempty_tensors(call, "tensors");
  const ir::DType dtype = joined_dtype(tensors);
  const ir::VirtualDevice* device = common_device(tensors);
  const bool has_axis = !call.is_none("axis");
  const Tensor* ranked = &tensors.front();
  for (const Tensor& tensor : tensors) {
    if (!has_axis) require_rank(tensor, 1);
    if (!ranked->has_rank()) ranked = &tensor;
    require_same_rank(*ranked, tensor);
  }
  const int rank = has_axis ? (*ranked)->rank : 1;
  const int axis = has_axis && ranked->has_rank() ? normalize_axis(*ranked, "axis") : 0;
  if (tensors.size() == 1) return tensors.front().type;
  if (!match_dimensions(tensors, axis)) return call.tensor_type_of_rank(rank, dtype, device);
  Shape shape = tensors.front().shape();
  shape[axis] = joined_length(call, tensors, axis);
  return call.tensor_type(shape, dtype, device);
}

const ir::Type* infer_stack(Inference& call) {
  const std::vector<Tensor> tensors = nonempty_tensors(call, "tensors");
  const Tensor& first = tensors.front();
  const ir::DType dtype = joined_dtype(tensors);
  const ir::VirtualDevice* device = common_device(tensors);
  const bool has_axis = !call.is_none("axis");
  for (const Tensor& tensor : tensors) {
    if (has_axis || tensor.has_rank()) require_known_rank(first);
    require_same_rank(first, tensor);
  }
  // TVM adds one to an unknown rank too, and so takes the result for a scalar.
  const int rank = first->rank + 1;
  const int axis = has_axis ? normalize_axis(first, "axis", rank) : 0;
  const bool is_proved = match_dimensions(tensors, -1) || tensors.size() == 1;
  const auto dimensions = first.known_dimensions();
  if (!is_proved || !dimensions) return call.tensor_type_of_rank(rank, dtype, device);
  Shape shape(dimensions->begin(), dimensions->end());
  shape.insert(shape.begin() + axis, call.dimension(static_cast<int64_t>(tensors.size())));
  return call.tensor_type(shape, dtype, device);
}

const ir::Type* split_at(Inference& call, const Tensor& x, int axis, const Integers& indices) {
  if (indices.empty()) return x.type;
  if (!x->has_dimensions) {
    return call.tuple_type(ir::TypeList(indices.size() + 1, x.with_rank(x->rank)));
  }
  ir::TypeList parts;
  Dimension begin = call.dimension(0);
  for (size_t index = 0; index <= indices.size(); ++index) {
    const Dimension end = index < indices.size()
                              ? call.dimension(std::max<int64_t>(indices[index], 0)).min(x[axis])
                              : x[axis];
    parts.push_back(x.with_dimension(axis, (end - begin).max(0).simplified()));
    begin = end;
  }
  return call.tuple_type(parts);
}

const ir::Type* split_evenly(Inference& call, const Tensor& x, int axis, int64_t sections) {
  constexpr int64_t most_sections = 1 << 16;
  if (sections < 1) {
    call.refuse_proved(rules::invalid_argument, call["indices_or_sections"],
                       fmt::format("cannot split into {} sections", sections));
  }
  if (sections == 1) return x.type;
  if (sections > most_sections) {
    call.context.cannot_know(call.node.span(), "a split into so many sections");
    Inference::give_up();
  }
  if (!x->has_dimensions) return call.tuple_type(ir::TypeList(sections, x.with_rank(x->rank)));
  const Dimension length = x[axis].ceil_divide(sections).simplified();
  ir::TypeList parts(sections, x.with_dimension(axis, length));
  parts.back() = x.with_dimension(axis, (x[axis] - length * (sections - 1)).simplified());
  return call.tuple_type(parts);
}

// Unlike other integer attributes, this one also takes `T.int64(2)`.
int64_t split_number(Inference& call, const Value& value) {
  if (const auto integer = value.integer()) return *integer;
  if (value.scalar() != nullptr && value.scalar()->constant()) return value.scalar()->integer;
  call.refuse_proved(
      rules::invalid_argument, call["indices_or_sections"],
      fmt::format("indices_or_sections takes constant integers, not {}", describe(value)));
}

const ir::Type* infer_split(Inference& call) {
  const Tensor x = call.tensor("x");
  const int axis = x.has_rank() ? normalize_axis(x, "axis") : 0;
  const Value given = call["indices_or_sections"].value;
  if (given.holds_opaque()) Inference::give_up();
  if (!given.is_sequence()) {
    const int64_t sections = split_number(call, given);
    call.set("indices_or_sections", ir::Attribute::of_integer(sections));
    return split_evenly(call, x, axis, sections);
  }
  Integers indices;
  for (const Value& item : given.items()) indices.push_back(split_number(call, item));
  call.set("indices_or_sections", indices);
  return split_at(call, x, axis, indices);
}

constexpr Operator joining_table[] = {
    {"concat", "tensors: tensors, axis: int? = 0",
     "Joins tensors end to end along an axis that they have.", infer_concat},
    {"stack", "tensors: tensors, axis: int? = 0", "Joins tensors of one shape along a new axis.",
     infer_stack},
    {"split", "x: tensor, indices_or_sections: any, axis: int = 0",
     "Cuts a tensor along an axis, at the given indices or into so many sections.", infer_split},
};

}  // namespace

Operators joining_operators() { return joining_table; }

}  // namespace tvmscript::analysis::operators
