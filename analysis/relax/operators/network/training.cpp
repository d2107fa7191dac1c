// Losses, and the operators that steer or carry gradients.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/inference.h"

namespace tvmscript::analysis::operators {

namespace {

// The operand, with the dimensions that its shape variable knows as its own.
Tensor resolved(Tensor operand) {
  if (const auto dimensions = operand.known_dimensions()) {
    operand.type = operand.with_shape({dimensions->begin(), dimensions->end()});
  }
  return operand;
}

const ir::Type* infer_cross_entropy(Inference& call) {
  const Tensor predictions = resolved(call.tensor("predictions"));
  const Tensor labels = resolved(call.tensor("labels"));
  const ir::DType dtype = arithmetic_dtype(predictions, labels);
  const ir::VirtualDevice* device = arithmetic_device(predictions, labels);
  require_same_rank(predictions, labels);
  if (predictions->has_dimensions && labels->has_dimensions) {
    for (int axis = 0; axis < labels->rank; ++axis) {
      require_same_dimension(predictions, axis, labels, axis);
    }
  }
  return call.tensor_type({}, dtype, device);
}

// The classes lie along axis 1, or along the only axis of a single prediction.
int class_axis(const Tensor& predictions) { return std::min(1, predictions->rank - 1); }

void check_targets(const Tensor& predictions, const Tensor& targets) {
  require_integral(targets);
  require_rank_at_least(predictions, 1);
  if (!predictions.has_rank() || !targets.has_rank()) return;
  const bool have_dimensions = predictions->has_dimensions && targets->has_dimensions;
  // Without dimensions, TVM does not tell a single prediction from a batch.
  const int least = have_dimensions ? 0 : 1;
  if (std::max(least, predictions->rank - 1) != std::max(least, targets->rank)) {
    targets.call->refuse(rules::shape_mismatch, targets,
                         fmt::format("{} has {}, but must have {}: one fewer than {}",
                                     targets.name(), counted(targets->rank, "dimension"),
                                     predictions->rank - 1, predictions.name()));
  }
  for (int axis = 0; have_dimensions && axis < targets->rank; ++axis) {
    require_same_dimension(predictions, axis == 0 ? 0 : axis + 1, targets, axis);
  }
}

const ir::Type* infer_likelihood(Inference& call) {
  require_choice(call, "reduction", {"none", "sum", "mean"});
  const Tensor written = call.tensor("predictions");
  const Tensor predictions = resolved(written);
  check_targets(predictions, resolved(call.tensor("targets")));
  ir::DType dtype = predictions->dtype;
  const ir::VirtualDevice* device = predictions->device;
  if (!call.is_none("weights")) {
    const Tensor weights = resolved(call.tensor("weights"));
    dtype = arithmetic_dtype(predictions, weights);
    device = arithmetic_device(predictions, weights);
    require_rank(weights, 1);
    if (predictions->has_dimensions && weights->has_dimensions) {
      require_same_dimension(predictions, class_axis(predictions), weights, 0);
    }
  }
  if (call.string("reduction") != "none") return call.tensor_type({}, dtype, device);
  if (!written->has_dimensions) {
    return call.tensor_type_of_rank(written.has_rank() ? written->rank - 1 : ir::unknown_rank,
                                    dtype, device);
  }
  Shape shape = written.shape();
  shape.erase(shape.begin() + class_axis(written));
  return call.tensor_type(shape, dtype, device);
}

const ir::Type* infer_likelihood_gradient(Inference& call) {
  return call.operand("predictions").type;
}

const ir::Type* infer_take_gradient(Inference& call) {
  call.set("mode", ir::Attribute{.kind = ir::Attribute::Kind::string});
  return call.operand("x").type;
}

const ir::Type* infer_no_gradient(Inference& call) { return call.operand("input").type; }

const ir::Type* infer_checkpoint(Inference& call) {
  using Kind = ir::Expression::Kind;
  const Typed input = call.operand("input");
  // TVM binds any other expression to a variable first.
  const Kind kind = call["input"].expression->kind;
  if (kind == Kind::constant || kind == Kind::tuple || kind == Kind::shape ||
      kind == Kind::scalar) {
    call.refuse_proved(rules::invalid_operand, input, "a checkpoint must mark a variable");
  }
  return input.type;
}

constexpr Operator training_table[] = {
    Operator("nn.cross_entropy_with_logits", "predictions: tensor, labels: tensor",
             "The cross entropy of log-probabilities against labels of the same shape.",
             infer_cross_entropy),
    Operator("nn.nll_loss",
             "predictions: tensor, targets: tensor, weights: tensor? = None, "
             "reduction: str = 'mean', ignore_index: int = -100",
             "The negative log-likelihood of the target classes.", infer_likelihood),
    Operator("grad.nll_loss_backward",
             "output_grad: expr, predictions: expr, targets: expr, weights: expr? = None, "
             "reduction: str = 'mean', ignore_index: int = -100",
             "The gradient of `nn.nll_loss` with respect to its predictions.",
             infer_likelihood_gradient),
    Operator("grad.take_backward", "output_grad: expr, x: expr, indices: expr, axis: int? = None",
             "The gradient of `take` with respect to its source.", infer_take_gradient)
        .prints("output_grad, x, indices, axis, mode"),
    Operator("grad.no_grad", "input: expr", "Passes a value on, and no gradient back.",
             infer_no_gradient),
    Operator("grad.start_checkpoint", "input: expr",
             "Starts a stretch that the backward pass computes again instead of storing.",
             infer_checkpoint),
    Operator("grad.end_checkpoint", "input: expr",
             "Ends the stretch that `grad.start_checkpoint` began.", infer_checkpoint),
};

}  // namespace

Operators training_operators() { return training_table; }

}  // namespace tvmscript::analysis::operators
