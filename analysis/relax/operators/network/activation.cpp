// Activations, and the layers that only pad or rearrange their input.
#include <fmt/core.h>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

const ir::Type* infer_any_dtype(Inference& call) { return call.tensor("data").type; }

const ir::Type* infer_floats_only(Inference& call) {
  const Tensor data = call.tensor("data");
  require_float(data);
  return data.type;
}

Value expand_relu6(Inference& call) {
  return call
      .apply("clip", {call.forward("data"), {Value::of_integer(0), {}}, {Value::of_integer(6), {}}})
      .value;
}

const ir::Type* infer_softmax(Inference& call) {
  const Tensor data = call.tensor("data");
  if (!data.has_rank()) return data.type;
  require_float(data);
  normalize_axis(data, "axis");
  return data.type;
}

const ir::Type* infer_prelu(Inference& call) {
  const Tensor data = call.tensor("data");
  call.tensor("alpha");
  if (!data.has_rank()) return data.type;
  require_ieee_float(data);
  normalize_axis(data, "axis");
  return data.type;
}

const ir::Type* infer_dropout(Inference& call) {
  const Tensor data = call.tensor("data");
  return call.tuple_type({data.type, data.type});
}

const ir::Type* infer_pad(Inference& call) {
  const Tensor data = call.tensor("data");
  const Integers widths = call.integers("pad_width");
  require_known_rank(data);
  if (std::ssize(widths) != 2 * int64_t{data->rank}) {
    call.refuse_proved(
        rules::invalid_argument, call["pad_width"],
        fmt::format("pad_width has {}, but {} needs {}: two for each dimension",
                    counted(std::ssize(widths), "number"), data.name(), 2 * data->rank));
  }
  if (data->shape_variable != nullptr && data->rank > 0) require_dimensions(data);
  if (!data->has_dimensions && data->shape_variable == nullptr) {
    return call.tensor_type_of_rank(data->rank, data->dtype);
  }
  Shape shape;
  for (int64_t axis = 0; axis < data->rank; ++axis) {
    shape.push_back(data[axis] + (call.dimension(widths[2 * axis]) + widths[2 * axis + 1]));
  }
  return call.tensor_type(shape, data->dtype);
}

const ir::Type* infer_pixel_shuffle(Inference& call) {
  const Tensor data = call.tensor("data");
  const int64_t factor = require_positive(call, "upscale_factor");
  require_known_rank(data);
  require_rank_at_least(data, 3);
  if (data->shape_variable != nullptr) require_dimensions(data);
  if (!data->has_dimensions) return call.tensor_type_of_rank(data->rank, data->dtype);
  const Dimension area = call.dimension(factor) * factor;
  if (!data[-3]->constant() || !(data[-3] % area).is_literal(0)) {
    call.refuse(rules::shape_mismatch, data,
                fmt::format("{} has {} channels, but needs a constant multiple of {}", data.name(),
                            data[-3].text(), area.text()));
  }
  Shape shape = data.shape();
  shape.resize(shape.size() - 3);
  shape.insert(shape.end(), {data[-3] / area, data[-2] * factor, data[-1] * factor});
  return call.tensor_type(shape, data->dtype);
}

const ir::Type* infer_batch_flatten(Inference& call) {
  const Tensor data = call.tensor("data");
  require_rank_at_least(data, 2);
  if (data->rank == 2) return data.type;
  if (!data->has_dimensions) return data.with_rank(2);
  return data.with_shape({data[0], product(call, data->dimensions.subspan(1))});
}

constexpr Operator activation_table[] = {
    Operator("nn.relu", "data: tensor", "Replaces negative elements by 0.", infer_any_dtype),
    Operator("nn.relu6", "data: tensor", "Clips each element to the range from 0 to 6.",
             expand_relu6),
    Operator("nn.leakyrelu", "data: tensor, alpha: float = 0.01",
             "Multiplies negative elements by `alpha`.", infer_floats_only),
    Operator("nn.prelu", "data: tensor, alpha: tensor, axis: int = 1",
             "Multiplies negative elements by a learned slope for each channel.", infer_prelu),
    Operator("nn.gelu", "data: tensor",
             "Weights each element by the normal distribution's share below it.",
             infer_floats_only),
    Operator("nn.gelu_tanh", "data: tensor", "`nn.gelu`, approximated with tanh.",
             infer_floats_only),
    Operator("nn.selu", "data: tensor", "The scaled exponential linear unit.", infer_floats_only),
    Operator("nn.silu", "data: tensor", "Multiplies each element by its sigmoid.",
             infer_floats_only),
    Operator("nn.softplus", "data: tensor, beta: float = 1.0, threshold: float = 20.0",
             "A smooth `nn.relu`: log(1 + exp(beta * x)) / beta.", infer_floats_only),
    Operator("nn.softmax", "data: tensor, axis: int = -1",
             "Turns scores along an axis into probabilities.", infer_softmax),
    Operator("nn.log_softmax", "data: tensor, axis: int = -1", "The logarithm of `nn.softmax`.",
             infer_softmax),
    Operator("nn.dropout", "data: tensor, rate: float = 0.5",
             "Drops elements at random; gives the result and the mask.", infer_dropout),
    Operator("nn.pad",
             "data: tensor, pad_width: ints, pad_mode: str = 'constant', pad_value: float = 0.0",
             "Adds elements before and after each axis.", infer_pad)
        .prints("data, pad_width, pad_value, pad_mode"),
    Operator("nn.pixel_shuffle", "data: tensor, upscale_factor: int",
             "Trades channels for height and width.", infer_pixel_shuffle),
    Operator("nn.batch_flatten {since 0.24}", "data: tensor",
             "Joins all axes but the first into one.", infer_batch_flatten),
};

}  // namespace

Operators activation_operators() { return activation_table; }

}  // namespace tvmscript::analysis::operators
