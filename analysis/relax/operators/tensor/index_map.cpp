// `R.layout_transform`, and the shape that an index map gives.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/functions.h"
#include "analysis/relax/operators/binding.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::operators {
namespace {

using ScalarKind = ir::Scalar::Kind;

struct IndexMap {
  Shape inputs;
  Shape outputs;
};

Shape scalars_of(const ir::Attribute& attribute) {
  if (attribute.scalar != nullptr) return {attribute.scalar};
  Shape scalars;
  for (const ir::Attribute& item : attribute.items) {
    if (item.scalar == nullptr) Inference::give_up();
    scalars.push_back(item.scalar);
  }
  return scalars;
}

// A plain function means what `T.index_map` makes of it.
IndexMap read_index_map(Inference& call) {
  const Argument& given = call["index_map"];
  Value value = given.value;
  if (python::parameter_names(value)) {
    const Call wrapped{.node = call.node, .positional = {{value, given.node}}};
    value = tir::call_scalar(call.context, "index_map", wrapped);
  }
  if (value.holds_opaque() || value.is(Value::Kind::object)) Inference::give_up();
  const ir::Attribute* map = value.scalar() != nullptr ? value.scalar()->detail : nullptr;
  if (map == nullptr || map->text != "T.index_map" || map->items.empty()) {
    call.refuse_proved(rules::invalid_argument, given,
                       fmt::format("index_map must be a function, not {}", describe(value)));
  }
  call.set("index_map", *map);
  const ir::Attribute& lambda = map->items.front();
  return {scalars_of(lambda.items[0]), scalars_of(lambda.items[1])};
}

// An index takes the values from 0 to `last`, in steps of `step`.
struct Reach {
  Dimension last;
  Dimension step;
};

class ShapeMapper {
 public:
  ShapeMapper(const Tensor& x, const Shape& inputs) : call_(*x.call), x_(x), inputs_(inputs) {}

  Dimension length_of(const ir::Scalar* index) {
    require_start_at_zero(index);
    const Reach reach = reach_of(index);
    return (reach.last + reach.step).simplified();
  }

 private:
  bool is_fixed(const ir::Scalar* scalar) const {
    if (std::find(inputs_.begin(), inputs_.end(), scalar) != inputs_.end()) return false;
    return std::all_of(scalar->operands.begin(), scalar->operands.end(),
                       [&](const ir::Scalar* operand) { return is_fixed(operand); });
  }

  Reach reach_of(const ir::Scalar* index) {
    const Dimension one = call_.dimension(1);
    if (const auto input = std::find(inputs_.begin(), inputs_.end(), index);
        input != inputs_.end()) {
      return {x_[input - inputs_.begin()] - 1, one};
    }
    if (index->constant()) return {call_.dimension(index->integer), one};
    if (index->is(ScalarKind::cast)) return reach_of(index->operands[0]);
    if (index->is(ScalarKind::add)) {
      const Reach left = reach_of(index->operands[0]);
      const Reach right = reach_of(index->operands[1]);
      const bool is_dense = left.step.is_literal(1) || right.step.is_literal(1);
      return {left.last + right.last, is_dense ? one : left.step.min(right.step)};
    }
    if (index->operands.size() == 2) {
      const bool is_swapped = index->is(ScalarKind::multiply) && is_fixed(index->operands[0]);
      const ir::Scalar* varying = index->operands[is_swapped ? 1 : 0];
      const ir::Scalar* fixed = index->operands[is_swapped ? 0 : 1];
      if (is_fixed(fixed) && !is_fixed(varying) && fixed->constant().value_or(1) > 0) {
        const Dimension factor =
            call_.dimension(arithmetic::cast(call_.arena, ir::dtypes::int64, fixed));
        if (index->is(ScalarKind::floor_modulo)) return {factor - 1, one};
        if (index->is(ScalarKind::floor_divide)) return {reach_of(varying).last / factor, one};
        if (index->is(ScalarKind::multiply)) {
          const Reach reach = reach_of(varying);
          return {reach.last * factor, reach.step * factor};
        }
      }
    }
    call_.context.cannot_know(call_["index_map"].node.span(),
                              "the shape that this index map gives");
    return {call_.dimension(ir::make_opaque(call_.arena, "", ir::dtypes::int64)), one};
  }

  void require_start_at_zero(const ir::Scalar* index) {
    const ir::Scalar* start =
        arithmetic::substitute(call_.arena, index, [&](const ir::Scalar* variable) {
          return is_fixed(variable) ? nullptr : ir::make_integer(call_.arena, 0, variable->dtype);
        });
    if (start->constant().value_or(0) == 0) return;
    call_.refuse(rules::invalid_argument, call_["index_map"],
                 fmt::format("the index {} starts at {}, but must start at 0", ir::describe(index),
                             start->integer));
  }

  Inference& call_;
  const Tensor& x_;
  const Shape& inputs_;
};

// A plain number takes the dtype of the tensor.
void read_pad_value(Inference& call, const Tensor& x) {
  const Argument& given = call["pad_value"];
  if (given.value.is_none()) return call.set("pad_value", ir::Attribute());
  if (given.value.holds_opaque() || x->dtype.is_opaque()) Inference::give_up();
  require_known_dtype(x);
  const auto number = given.value.number();
  if (number && x->dtype.is_any_float()) {
    call["pad_value"].value = ir::make_floating(call.arena, *number, x->dtype);
  } else if (const auto integer = given.value.integer(); integer && x->dtype.is_integral()) {
    call["pad_value"].value = ir::make_integer(call.arena, *integer, x->dtype);
  }
  convert_argument(call, "pad_value", Conversion::Kind::scalar);
  call.scalar("pad_value");
  require_same_dtype(x, call.operand("pad_value"));
  call.set("pad_value", {.kind = ir::Attribute::Kind::expression, .expression = given.expression});
}

const ir::Type* infer_layout_transform(Inference& call) {
  const Tensor x = call.tensor("x");
  require_bound_operand(call, "x", "the padding needs");
  const IndexMap map = read_index_map(call);
  read_pad_value(call, x);
  for (const std::string_view separators : {"axis_separators", "input_axis_separators"}) {
    if (call.is_none(separators)) call.set(separators, Integers());
  }
  const int input_count = map.inputs.size();
  if (x.has_rank() && x->rank != input_count) {
    call.refuse_proved(
        rules::shape_mismatch, call["index_map"],
        fmt::format("{} has {}, but the index map takes {}", x.name(),
                    counted(x->rank, "dimension"), counted(input_count, "index", "indices")),
        &x);
  }
  if (!x.known_dimensions()) return x.with_rank(map.outputs.size());
  ShapeMapper mapper(x, map.inputs);
  Shape shape;
  for (const ir::Scalar* index : map.outputs) shape.push_back(mapper.length_of(index));
  return x.with_shape(shape);
}

constexpr Operator layout_table[] = {
    {"layout_transform",
     "x: tensor, index_map: any, pad_value: any = None, "
     "axis_separators: ints? = None {until 0.25}, "
     "input_axis_separators: ints? = None {until 0.25}",
     "Moves each element to the indices that a function of its own gives, padding any gaps.",
     infer_layout_transform},
};

}  // namespace

Operators layout_operators() { return layout_table; }

}  // namespace tvmscript::analysis::operators
