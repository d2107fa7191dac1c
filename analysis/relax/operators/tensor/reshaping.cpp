// Operators that give the same elements another shape, or repeat them.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

// TVM resolves 0 and -1 while it builds the call, from a type that must exist by then.
ir::Scalars dimensions_to_resolve_from(Inference& call, const Tensor& x) {
  const auto dimensions = x.known_dimensions();
  if (!dimensions) {
    call.refuse(
        rules::invalid_operand, x,
        fmt::format("0 and -1 in the new shape need the shape of {}, which is unknown", x.name()));
  }
  require_bound_operand(call, "x", "0 and -1 in the new shape need");
  return *dimensions;
}

// What -1 stands for. Symbolic dimensions that both shapes have cancel first, since a sum that
// is multiplied out no longer shows its factors.
Dimension remaining_length(Inference& call, ir::Scalars old_shape, const Shape& new_shape) {
  Shape left(old_shape.begin(), old_shape.end());
  Dimension divisor = call.dimension(1);
  for (const ir::Scalar* length : new_shape) {
    if (length->constant().value_or(1) <= 0) continue;
    const auto same = std::ranges::find_if(left, [&](const ir::Scalar* other) {
      return !length->operands.empty() && call.dimension(length).equals(other);
    });
    if (same != left.end()) {
      left.erase(same);
    } else {
      divisor = divisor * length;
    }
  }
  return product(call, left) / divisor;
}

void resolve_new_shape(Inference& call, const Tensor& x, const Typed& target) {
  Shape shape = target.shape();
  std::optional<size_t> free_axis;
  bool is_changed = false;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const int64_t length = shape[axis]->constant().value_or(1);
    if (length > 0) continue;
    if (length < -1 || (length == -1 && free_axis)) {
      call.refuse_proved(rules::invalid_argument, target,
                         length == -1
                             ? "only one dimension may be -1"
                             : fmt::format("dimension {} of the new shape is {}", axis, length));
    }
    const ir::Scalars old_shape = dimensions_to_resolve_from(call, x);
    is_changed = true;
    if (length == -1) {
      free_axis = axis;
    } else if (axis < old_shape.size()) {
      shape[axis] = old_shape[axis];
    } else {
      call.refuse(rules::invalid_argument, target,
                  fmt::format("0 copies dimension {} of {}, which has only {}", axis, x.name(),
                              counted(x->rank, "dimension")));
    }
  }
  if (free_axis) {
    Dimension others = call.dimension(1);
    for (const ir::Scalar* length : shape) {
      if (length->constant().value_or(1) > 0) others = others * length;
    }
    const Dimension total = product(call, *x.known_dimensions());
    if ((total % others).constant().value_or(0) != 0) {
      call.refuse(rules::shape_mismatch, target,
                  fmt::format("{} has {} elements, which is not a multiple of {}", x.name(),
                              total.text(), others.text()));
    }
    shape[*free_axis] = remaining_length(call, *x.known_dimensions(), shape).simplified();
  }
  if (is_changed)
    call.set("shape", relax::shape_expression(call.context, shape, target.node.span()));
}

const ir::Type* infer_reshape(Inference& call) {
  const Tensor x = call.tensor("x");
  if (call["shape"].expression->is(ir::Expression::Kind::shape)) {
    resolve_new_shape(call, x, call.shape("shape"));
  }
  const Typed target = call.shape("shape");
  if (!target->has_dimensions) return call.tensor_type_shaped_by("shape", x->dtype, x->device);
  if (const auto old_shape = x.known_dimensions()) {
    const Dimension old_count = product(call, *old_shape);
    const Dimension new_count = product(call, target->dimensions);
    if (old_count.differs_from(new_count)) {
      report_difference(target, x, old_count, new_count,
                        fmt::format("{} has shape {} with {} elements, but {} has {}", x.name(),
                                    ir::describe(*old_shape), old_count.text(),
                                    ir::describe(target->dimensions), new_count.text()));
    }
  }
  return x.with_shape(target.shape());
}

const ir::Type* infer_flatten(Inference& call) {
  const Tensor x = call.tensor("x");
  if (x->rank == 1) return x.type;
  if (x->rank != 0 && !x->has_dimensions) return x.with_rank(1);
  return x.with_shape({product(call, x->dimensions)});
}

const ir::Type* infer_expand_dims(Inference& call) {
  const Tensor x = call.tensor("x");
  const int added = call.integers("axis").size();
  if (added == 0) return x.type;
  if (!x.has_rank()) return x.with_rank(ir::unknown_rank);
  std::vector<int> axes = normalize_axes(x, "axis", x->rank + added);
  if (!x->has_dimensions) return x.with_rank(x->rank + added);
  std::sort(axes.begin(), axes.end());
  Shape shape = x.shape();
  for (const int axis : axes) shape.insert(shape.begin() + axis, call.dimension(1));
  return x.with_shape(shape);
}

const ir::Type* infer_squeeze(Inference& call) {
  const Tensor x = call.tensor("x");
  const bool has_axes = !call.is_none("axis");
  if (has_axes && call.integers("axis").empty()) return x.type;
  if (!x.has_rank()) return x.with_rank(ir::unknown_rank);
  const std::vector<int> axes = normalize_axes(x, "axis");
  const auto dimensions = x.known_dimensions();
  if (!dimensions) return x.with_rank(has_axes ? x->rank - axes.size() : ir::unknown_rank);
  Shape shape;
  for (int axis = 0; axis < x->rank; ++axis) {
    const ir::Scalar* length = (*dimensions)[axis];
    const bool is_chosen = !has_axes || std::find(axes.begin(), axes.end(), axis) != axes.end();
    if (is_chosen && !length->constant() && (!has_axes || length->is_opaque)) {
      return x.with_rank(ir::unknown_rank);
    }
    // TVM takes a chosen symbol to be 1, and passes over a chosen axis of another length.
    if (!is_chosen || length->constant().value_or(1) != 1) shape.push_back(length);
  }
  if (x->has_dimensions) return x.with_shape(shape);
  if (shape.size() == dimensions->size()) return x.type;
  return x.with_rank(has_axes ? shape.size() : ir::unknown_rank);
}

const ir::Type* infer_permute_dims(Inference& call) {
  const Tensor x = call.tensor("x");
  std::vector<int> axes;
  if (call.is_none("axes")) {
    if (!x.has_rank()) return x.with_rank(ir::unknown_rank);
    for (int axis = x->rank - 1; axis >= 0; --axis) axes.push_back(axis);
  } else {
    const int count = call.integers("axes").size();
    require_known_rank(x);
    if (count != x->rank) {
      call.refuse_proved(rules::invalid_axis, call["axes"],
                         fmt::format("{} has {}, but axes lists {}", x.name(),
                                     counted(x->rank, "dimension"), count),
                         &x);
    }
    axes = normalize_axes(x, "axes");
  }
  if (std::is_sorted(axes.begin(), axes.end())) return x.type;
  if (!x->has_dimensions) return x.with_rank(x->rank);
  Shape shape;
  for (const int axis : axes) shape.push_back(x[axis]);
  return x.with_shape(shape);
}

const ir::Type* infer_flip(Inference& call) {
  const Tensor data = call.tensor("data");
  if (data.has_rank()) normalize_axis(data, "axis");
  return data.type;
}

const ir::Type* infer_reverse_sequence(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor lengths = call.tensor("seq_lengths");
  require_rank(lengths, 1);
  require_dtype_among(lengths, {ir::dtypes::int32, ir::dtypes::int64});
  if (!data.has_rank()) return data.type;
  normalize_axis(data, "seq_axis");
  const int batch_axis = normalize_axis(data, "batch_axis");
  if (data.known_dimensions() && lengths.known_dimensions()) {
    require_same_dimension(data, batch_axis, lengths, 0);
  }
  return data.type;
}

const ir::Type* infer_broadcast_to(Inference& call) {
  const Tensor x = call.tensor("x");
  const Typed target = call.shape("shape");
  if (x.has_rank() && target.has_rank() && target->rank < x->rank) {
    call.refuse_proved(rules::shape_mismatch, target,
                       fmt::format("{} has {}, but the new shape has only {}", x.name(),
                                   counted(x->rank, "dimension"), target->rank),
                       &x);
  }
  if (const auto dimensions = x.known_dimensions(); dimensions && target->has_dimensions) {
    for (int axis = -1; axis >= -x->rank; --axis) {
      if (x[axis].is_literal(1) || !x[axis].differs_from(target[axis])) continue;
      if (!x[axis].differs_from(1) && !is_difference_refused(x[axis], target[axis])) continue;
      report_difference(
          target, x, x[axis], target[axis],
          fmt::format("{} has shape {}, which does not broadcast to {}: {} against {}", x.name(),
                      ir::describe(*dimensions), ir::describe(target->dimensions), x[axis].text(),
                      target[axis].text()));
    }
  }
  return call.tensor_type_shaped_by("shape", x->dtype, x->device);
}

// TVM wants a proof here, and does not look at the target's surplus dimensions.
void require_collapsible(Inference& call, const Tensor& data, const Typed& target) {
  const auto from = data.known_dimensions();
  const auto to = target.known_dimensions();
  if (!from || !to) return;
  for (int axis = -1; axis >= -std::min(data->rank, target->rank); --axis) {
    if (target[axis].is_literal(1) || data[axis].equals(target[axis])) continue;
    call.refuse(rules::shape_mismatch, target,
                fmt::format("{} has shape {}, which does not sum down to {}: {} against {}",
                            data.name(), ir::describe(*from), ir::describe(*to), data[axis].text(),
                            target[axis].text()));
  }
}

const ir::Type* infer_collapse_sum_like(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor target = call.tensor("collapse_target");
  require_collapsible(call, data, target);
  return target.with_dtype(data->dtype);
}

const ir::Type* infer_collapse_sum_to(Inference& call) {
  const Tensor data = call.tensor("data");
  require_collapsible(call, data, call.shape("shape"));
  return call.tensor_type_shaped_by("shape", data->dtype, data->device);
}

const ir::Type* infer_repeat(Inference& call) {
  const Tensor data = call.tensor("data");
  const int64_t repeats = call.integer("repeats");
  if (call.is_none("axis")) {
    if (!data->has_dimensions) return data.with_rank(1);
    return data.with_shape({(product(call, data->dimensions) * repeats).simplified()});
  }
  const int axis = data.has_rank() ? normalize_axis(data, "axis") : 0;
  if (!data->has_dimensions) return repeats == 1 ? data.type : data.with_rank(data->rank);
  return data.with_dimension(axis, (data[axis] * repeats).simplified());
}

const ir::Type* infer_tile(Inference& call) {
  const Tensor data = call.tensor("data");
  const Integers repeats = call.integers("repeats");
  const int count = repeats.size();
  if (!data.has_rank()) return data.with_rank(ir::unknown_rank);
  const int rank = std::max(count, data->rank);
  if (!data->has_dimensions) {
    const bool is_same =
        rank == data->rank && std::count(repeats.begin(), repeats.end(), 1) == count;
    return is_same ? data.type : data.with_rank(rank);
  }
  Shape shape = data.shape();
  shape.insert(shape.begin(), rank - data->rank, call.dimension(1));
  for (int index = 0; index < count; ++index) {
    const ir::Scalar*& length = shape[rank - count + index];
    length = (call.dimension(length) * repeats[index]).simplified();
  }
  return data.with_shape(shape);
}

constexpr Operator reshaping_table[] = {
    {"reshape", "x: tensor, shape: shape",
     "Gives the elements a new shape, in which 0 copies a dimension and -1 takes what is left.",
     infer_reshape},
    {"flatten", "x: tensor", "Lines all elements up in one vector.", infer_flatten},
    {"expand_dims", "x: tensor, axis: ints*1",
     "Inserts axes of length 1 at the given places of the result.", infer_expand_dims},
    {"squeeze", "x: tensor, axis: ints*1? = None",
     "Removes the given axes of length 1, or all of them.", infer_squeeze},
    {"permute_dims", "x: tensor, axes: ints? = None",
     "Puts the axes in the given order, or reverses them.", infer_permute_dims},
    {"flip", "data: tensor, axis: int", "Reverses the order of elements along an axis.",
     infer_flip},
    Operator("reverse_sequence {since 0.26}",
             "data: tensor, seq_lengths: tensor, seq_axis: int = 1, batch_axis: int = 0",
             "Reverses the first seq_lengths[i] elements of each sequence i of a batch.",
             infer_reverse_sequence),
    {"broadcast_to", "x: tensor, shape: shape",
     "Stretches axes of length 1, and adds leading ones, to reach a shape.", infer_broadcast_to},
    {"collapse_sum_like", "data: tensor, collapse_target: tensor",
     "Undoes a broadcast by summing down to the shape of another tensor.", infer_collapse_sum_like},
    {"collapse_sum_to", "data: tensor, shape: shape",
     "Undoes a broadcast by summing down to a shape.", infer_collapse_sum_to},
    {"repeat", "data: tensor, repeats: int, axis: int? = None",
     "Repeats each element in place along an axis, or of the flattened tensor.", infer_repeat},
    {"tile", "data: tensor, repeats: ints*1",
     "Lays copies of the whole tensor side by side, so many along each axis.", infer_tile},
};

}  // namespace

Operators reshaping_operators() { return reshaping_table; }

}  // namespace tvmscript::analysis::operators
