// Operators that cut a range out of a tensor, or write into one.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"
#include "analysis/relax/symbols.h"

namespace tvmscript::analysis::operators {
namespace {

using TypeKind = ir::Type::Kind;

// The items of a tuple of int64 scalars, if TVM knows them all.
std::optional<Shape> index_tuple(Inference& call, std::string_view parameter) {
  const Typed tuple = call.operand(parameter);
  if (tuple->is(TypeKind::object)) return std::nullopt;
  require_kind(tuple, TypeKind::tuple, "a tuple of int64 scalars");
  const ir::Expression* expression = call[parameter].expression;
  Shape items;
  for (size_t index = 0; index < tuple->fields.size(); ++index) {
    const ir::Type* field = tuple->fields[index];
    if (!field->is(TypeKind::scalar) ||
        (field->dtype.is_known() && field->dtype != ir::dtypes::int64)) {
      call.refuse(rules::invalid_operand, tuple,
                  fmt::format("item {} of {} is {}, but must be an int64 scalar", index, parameter,
                              ir::describe(field)));
    }
    // The value was part of a scalar's type up to 0.25.
    const ir::Scalar* item = field->value;
    if (item == nullptr && expression->is(ir::Expression::Kind::tuple)) {
      item = ir::scalar_value(expression->operands[index]);
    }
    if (item != nullptr) items.push_back(item);
  }
  return items.size() == tuple->fields.size() ? std::optional(items) : std::nullopt;
}

void require_equal_lengths(Inference& call) {
  std::string_view first;
  for (const std::string_view parameter : {"axes", "begin", "end", "strides"}) {
    if (call.is_none(parameter) || !call.operand(parameter)->is(TypeKind::tuple)) continue;
    if (first.empty()) first = parameter;
    const size_t expected = call.operand(first)->fields.size();
    const size_t count = call.operand(parameter)->fields.size();
    if (count == expected) continue;
    const std::string message =
        fmt::format("{} has {}, but {} has {}", first, counted(expected, "item"), parameter, count);
    const auto is_literal = [&](std::string_view name) {
      return call[name].expression->is(ir::Expression::Kind::tuple);
    };
    if (call.version < Version::v26 || (is_literal(first) && is_literal(parameter))) {
      call.refuse_proved(rules::invalid_argument, call[parameter], message);
    }
    call.warn(rules::invalid_argument, call[parameter], message);
  }
}

// A symbol is at least 0, but a scalar variable only if it is the tensor's dimension.
bool is_made_of_extents(Inference& call, const ir::Scalar* value) {
  bool is_made = true;
  ir::for_each_node(value, [&](const ir::Scalar* node) {
    if (!relax::is_scalar_variable(call.arena, node)) return;
    const ir::Scalars extents = call.tensor("x")->dimensions;
    is_made = is_made && std::find(extents.begin(), extents.end(), node) != extents.end();
  });
  return is_made;
}

Dimension simplified(Inference& call, Dimension value) {
  using arithmetic::Variables;
  const Variables known =
      is_made_of_extents(call, value) ? Variables::non_negative : Variables::any;
  return call.dimension(arithmetic::simplify(call.arena, value, known));
}

// `if_then_else(value < 0, ...)`, decided where the sign is known.
Dimension by_sign(Inference& call, Dimension value, Dimension if_negative, Dimension otherwise) {
  if (const auto constant = value.constant()) return *constant < 0 ? if_negative : otherwise;
  if (is_made_of_extents(call, value)) {
    const auto is_negative = arithmetic::is_less(call.arena, value, call.dimension(0));
    if (is_negative) return *is_negative ? if_negative : otherwise;
  }
  // `n < 1` reads better than `n - 1 < 0`.
  const bool is_offset = value->is(ir::Scalar::Kind::subtract) && value->operands[1]->constant();
  const Dimension left = is_offset ? call.dimension(value->operands[0]) : value;
  const int64_t right = is_offset ? value->operands[1]->integer : 0;
  return call.dimension(
      ir::make_call(call.arena, "if_then_else", ir::dtypes::int64,
                    {left.combine(ir::Scalar::Kind::less, right), if_negative, otherwise}));
}

// Python's rule: a negative index counts from the end, and one out of range stops at the edge.
Dimension clamp_index(Inference& call, Dimension index, Dimension extent, bool is_backward) {
  if (index->is(ir::Scalar::Kind::variable) && ir::structurally_equal(index, extent)) return index;
  const int shift = is_backward ? 1 : 0;
  return by_sign(call, index, index + extent, index).max(-shift).min(extent - shift);
}

Dimension slice_length(Inference& call, Dimension extent, Dimension begin, Dimension end,
                       Dimension stride) {
  if (stride.is_literal(0)) call.refuse(rules::invalid_argument, call["strides"], "a stride is 0");
  // TVM rounds up as if the stride were positive, which for -1 adds 2.
  if (call.boolean("assume_inbound") && stride.is_literal(-1))
    return (begin - end + 2).simplified();
  if (call.boolean("assume_inbound")) return (end - begin).ceil_divide(stride).simplified();
  const Dimension backward =
      (clamp_index(call, begin, extent, true) - clamp_index(call, end, extent, true))
          .ceil_divide(call.dimension(0) - stride);
  const Dimension forward =
      (clamp_index(call, end, extent, false) - clamp_index(call, begin, extent, false))
          .ceil_divide(stride);
  return simplified(call, by_sign(call, stride, backward, forward));
}

const ir::Type* infer_strided_slice(Inference& call) {
  const Tensor x = call.tensor("x");
  require_equal_lengths(call);
  const auto axes = index_tuple(call, "axes");
  const auto begin = index_tuple(call, "begin");
  const auto end = index_tuple(call, "end");
  const auto strides = call.is_none("strides") ? Shape(axes ? axes->size() : 0, call.dimension(1))
                                               : index_tuple(call, "strides");
  const bool has_shape = x->has_dimensions || x->shape_variable != nullptr;
  if (!has_shape || !axes) return x.with_rank(x->rank);
  Integers literal_axes;
  for (const ir::Scalar* axis : *axes) {
    if (!axis->constant() && call.version < Version::v26) return x.with_rank(x->rank);
    if (!axis->constant()) {
      call.refuse(rules::invalid_axis, call["axes"],
                  fmt::format("an axis must be a constant, not {}", ir::describe(axis)));
    }
    literal_axes.push_back(axis->integer);
  }
  const auto is_complete = [&](const auto& items) {
    return items && items->size() == axes->size();
  };
  if (!is_complete(begin) || !is_complete(end) || !is_complete(strides))
    return x.with_rank(x->rank);
  const auto dimensions = x.known_dimensions();
  if (!dimensions) return axes->empty() ? x.type : x.with_rank(x->rank);
  Shape shape(dimensions->begin(), dimensions->end());
  size_t index = 0;
  for (const int axis : normalize_axes(x, call["axes"], literal_axes, x->rank)) {
    shape[axis] = slice_length(call, x[axis], call.dimension((*begin)[index]),
                               call.dimension((*end)[index]), call.dimension((*strides)[index]));
    ++index;
  }
  return x.with_shape(shape);
}

const ir::Type* infer_dynamic_strided_slice(Inference& call) {
  const Tensor x = call.tensor("x");
  if (!x.has_rank()) return x.with_rank(ir::unknown_rank);
  for (const std::string_view parameter : {"begin", "end", "strides"}) {
    const Tensor bounds = call.tensor(parameter);
    require_exact_rank(bounds, 1);
    if (!bounds->has_dimensions || !bounds[0].is_literal(x->rank)) {
      call.refuse(rules::shape_mismatch, bounds,
                  fmt::format("{} is {}, but needs shape ({},): one item for each axis of {}",
                              bounds.name(), ir::describe(bounds.type), x->rank, x.name()));
    }
    require_dtype_among(bounds, {ir::dtypes::int64});
  }
  return x.with_rank(x->rank);
}

Dimension slice_bound(Inference& call, std::string_view parameter) {
  const Dimension bound = call.scalar(parameter);
  require_integral(call.operand(parameter));
  return bound;
}

// TVM proves an order of two bounds only from their constant difference.
bool is_below(Dimension left, Dimension::Term right) {
  return (left - right).simplified().constant().value_or(0) < 0;
}

const ir::Type* infer_slice_scatter(Inference& call) {
  const Tensor data = call.tensor("input_tensor");
  const Tensor source = call.tensor("src");
  if (!data.has_rank()) return data.with_rank(ir::unknown_rank);
  const int sliced_axis = normalize_axis(data, "axis");
  require_same_rank(data, source);
  require_same_dtype(data, source);
  const Dimension start = slice_bound(call, "start");
  const Dimension end = slice_bound(call, "end");
  const Dimension step = slice_bound(call, "step");
  if (is_below(step, 1)) {
    call.refuse(rules::invalid_argument, call["step"],
                fmt::format("step is {}, but must be at least 1", step.text()));
  }
  if (is_below(end, start)) {
    call.refuse(
        rules::invalid_argument, call["end"],
        fmt::format("the slice ends at {}, before its start at {}", end.text(), start.text()));
  }
  if (!data->has_dimensions || !source->has_dimensions) return data.type;
  for (int axis = 0; axis < data->rank; ++axis) {
    if (axis != sliced_axis) require_same_dimension(data, axis, source, axis);
  }
  const Dimension length = (end - start).ceil_divide(step).simplified();
  if (source[sliced_axis].differs_from(length)) {
    report_difference(
        source, data, source[sliced_axis], length,
        fmt::format("dimension {} of {} is {}, but the slice has length {}", sliced_axis,
                    source.name(), source[sliced_axis].text(), length.text()));
  }
  return data.type;
}

constexpr Operator slicing_table[] = {
    {"strided_slice",
     "x: tensor, axes: convertible, begin: convertible, end: convertible, "
     "strides: convertible? = None, assume_inbound: bool = False",
     "Takes the range begin:end:stride along each of the given axes.", infer_strided_slice},
    {"dynamic_strided_slice", "x: tensor, begin: tensor, end: tensor, strides: tensor",
     "Takes a range along every axis, with bounds that are tensors.", infer_dynamic_strided_slice},
    {"slice_scatter",
     "input_tensor: tensor, src: tensor, start: scalar, end: scalar, step: scalar, axis: int = 0",
     "A copy of the input in which src replaces the range start:end:step of an axis.",
     infer_slice_scatter},
};

}  // namespace

Operators slicing_operators() { return slicing_table; }

}  // namespace tvmscript::analysis::operators
