// Batch, layer, group, instance and root-mean-square normalisation.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

using Parameters = std::initializer_list<std::string_view>;

// Here an unknown dtype or rank is refused too, unless the dtype of `data` is unknown as well.
std::vector<Tensor> weights_of(const Tensor& data, Parameters parameters, int rank) {
  std::vector<Tensor> weights;
  for (std::string_view parameter : parameters) {
    const Tensor weight = weights.emplace_back(data.call->tensor(parameter));
    require_same_dtype(data, weight);
    if (weight->dtype.is_unknown() != data->dtype.is_unknown()) {
      const Tensor& vague = data->dtype.is_unknown() ? data : weight;
      data.call->refuse(rules::dtype_mismatch, vague,
                        fmt::format("{} and {} must have one dtype, but that of {} is not known",
                                    data.name(), weight.name(), vague.name()));
    }
    require_known_rank(weight);
    require_rank(weight, rank);
  }
  return weights;
}

// Holds the weights against `axes` of `data`. False at the first size that is not proved equal.
bool have_equal_sizes(const Tensor& data, const std::vector<int>& axes,
                      const std::vector<Tensor>& weights) {
  const Tensor* reference = data->has_dimensions ? &data : nullptr;
  for (const Tensor& weight : weights) {
    if (!weight->has_dimensions) continue;
    if (reference == nullptr) reference = &weight;
    for (int axis = 0; axis < weight->rank; ++axis) {
      const int other_axis = reference == &data ? axes[axis] : axis;
      if (!require_same_dimension(*reference, other_axis, weight, axis)) return false;
    }
  }
  return true;
}

const ir::Type* infer_over_axes(Inference& call, Parameters parameters) {
  const Tensor data = call.tensor("data");
  const std::vector<int> axes = data.has_rank() ? normalize_axes(data, "axes") : std::vector<int>();
  require_float(data);
  const int count = static_cast<int>(call.integers("axes").size());
  const bool is_proved = have_equal_sizes(data, axes, weights_of(data, parameters, count));
  return is_proved ? data.type : data.with_rank(data->rank);
}

const ir::Type* infer_layer_norm(Inference& call) {
  return infer_over_axes(call, {"gamma", "beta"});
}

const ir::Type* infer_rms_norm(Inference& call) { return infer_over_axes(call, {"weight"}); }

const ir::Type* infer_batch_norm(Inference& call) {
  const Tensor data = call.tensor("data");
  const int axis = data.has_rank() ? normalize_axis(data, "axis") : 0;
  require_float(data);
  const auto weights = weights_of(data, {"gamma", "beta", "moving_mean", "moving_var"}, 1);
  if (have_equal_sizes(data, {axis}, weights)) {
    return call.tuple_type({data.type, weights[2].type, weights[3].type});
  }
  return call.tuple_type({data.with_rank(data->rank), data.with_rank(1), data.with_rank(1)});
}

// Gives the number of channels, if that is known.
std::optional<Dimension> check_channels(Inference& call, const Tensor& data) {
  const std::vector<Tensor> weights = weights_of(data, {"gamma", "beta"}, 1);
  if (!data.has_rank()) return std::nullopt;
  const int channel_axis = normalize_axis(data, "channel_axis");
  const std::vector<int> axes = normalize_axes(data, "axes");
  if (std::find(axes.begin(), axes.end(), channel_axis) != axes.end()) {
    call.refuse_proved(rules::invalid_axis, call["axes"],
                       fmt::format("axes must not hold the channel axis, {}", channel_axis));
  }
  if (!data->has_dimensions) return std::nullopt;
  for (const Tensor& weight : weights) {
    if (weight->has_dimensions) require_same_dimension(data, channel_axis, weight, 0);
  }
  return data[channel_axis];
}

const ir::Type* infer_group_norm(Inference& call) {
  const Tensor data = call.tensor("data");
  require_ieee_float(data);
  if (const auto channels = check_channels(call, data)) {
    require_divisible(data, *channels, "channels", "num_groups");
  }
  return data.type;
}

const ir::Type* infer_instance_norm(Inference& call) {
  const Tensor data = call.tensor("data");
  check_channels(call, data);
  return data.type;
}

constexpr Operator normalization_table[] = {
    Operator("nn.batch_norm",
             "data: tensor, gamma: tensor, beta: tensor, moving_mean: tensor, "
             "moving_var: tensor, axis: int, epsilon: float = 1e-05, center: bool = True, "
             "scale: bool = True, momentum: float = 0.1, training: bool = True",
             "Normalises each channel over the batch; also gives the new running statistics.",
             infer_batch_norm),
    Operator("nn.layer_norm",
             "data: tensor, gamma: tensor, beta: tensor, axes: ints*1, epsilon: float = 1e-05, "
             "center: bool = True, scale: bool = True",
             "Normalises to mean 0 and variance 1 over some axes, then scales and shifts.",
             infer_layer_norm),
    Operator("nn.rms_norm",
             "data: tensor, weight: tensor, axes: ints*1 = -1, epsilon: float = 1e-05",
             "Divides by the root mean square over some axes, then scales.", infer_rms_norm),
    Operator("nn.group_norm",
             "data: tensor, gamma: tensor, beta: tensor, num_groups: int, channel_axis: int, "
             "axes: ints*1, epsilon: float = 1e-05, center: bool = True, scale: bool = True",
             "Normalises each group of channels of each sample.", infer_group_norm),
    Operator("nn.instance_norm",
             "data: tensor, gamma: tensor, beta: tensor, channel_axis: int, axes: ints*1, "
             "epsilon: float = 1e-05, center: bool = True, scale: bool = True",
             "Normalises each channel of each sample.", infer_instance_norm),
};

}  // namespace

Operators normalization_operators() { return normalization_table; }

}  // namespace tvmscript::analysis::operators
