// Pooling over one to three spatial axes, and its gradients.
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/network/layout.h"
#include "analysis/relax/operators/network/window.h"

namespace tvmscript::analysis::operators {

namespace {

const ir::Type* infer_pooling(Inference& call) {
  const int rank = spatial_rank(call);
  const Window window(call, rank);
  const Integers kernel = per_axis(call, "pool_size", rank);
  const Tensor data = call.tensor("data");
  const Layout input(call, "layout", standard_layout("NC", rank));
  const Layout output = output_layout(call, "layout");
  input.require_rank_of(data);
  if (!data->has_dimensions) return data.with_rank(output.rank());
  Shape shape = input.to_standard(data);
  for (int axis = 0; axis < rank; ++axis) {
    const Dimension size = call.dimension(shape[axis + 2]);
    const Dimension extent = call.dimension(kernel[axis]);
    shape[axis + 2] = call.boolean("ceil_mode") ? window.positions_rounded_up(axis, size, extent)
                                                : window.positions(axis, size, extent);
  }
  return data.with_shape(output.from_standard(shape));
}

const ir::Type* infer_adaptive(Inference& call) {
  const int rank = spatial_rank(call);
  const bool is_resized = !call.is_none("output_size");
  if (rank == 3 && call.integers("output_size").size() == 1) {
    call.refuse_proved(rules::invalid_argument, call["output_size"],
                       "output_size must be a number, or a list of 3");
  }
  const Integers sizes = is_resized ? per_axis(call, "output_size", rank) : Integers();
  const Tensor data = call.tensor("data");
  const Layout input(call, "layout", standard_layout("NC", rank));
  const Layout output = output_layout(call, "layout");
  input.require_rank_of(data);
  if (!data->has_dimensions) {
    const bool is_unchanged = !is_resized && input.name() == output.name();
    return is_unchanged && data->shape_variable != nullptr ? data.type
                                                           : data.with_rank(output.rank());
  }
  Shape shape = input.to_standard(data);
  for (size_t axis = 0; axis < sizes.size(); ++axis) shape[axis + 2] = call.dimension(sizes[axis]);
  return data.with_shape(output.from_standard(shape));
}

const ir::Type* infer_gradient(Inference& call) {
  default_output_layout(call, "layout");
  return call.operand("data").type;
}

constexpr std::string_view gradient_order =
    "output_grad, data, pool_size, strides, dilation, padding, ceil_mode, count_include_pad, "
    "layout, out_layout";
constexpr std::string_view pooling_order = gradient_order.substr(gradient_order.find("data"));

constexpr Operator pooling_table[] = {
    Operator("nn.max_pool1d",
             "data: tensor, pool_size: ints*1 = (1,), strides: ints*1 = (1,), "
             "padding: ints*1 = (0, 0), dilation: ints*1 = (1,), ceil_mode: bool = False, "
             "count_include_pad: bool = False, layout: str = 'NCW', out_layout: str? = None",
             "The largest value in each window over a batch of sequences.", infer_pooling)
        .prints(pooling_order),
    Operator("nn.max_pool2d",
             "data: tensor, pool_size: ints*1 = (1, 1), strides: ints*1 = (1, 1), "
             "padding: ints*1 = (0, 0), dilation: ints*1 = (1, 1), ceil_mode: bool = False, "
             "count_include_pad: bool = False, layout: str = 'NCHW', out_layout: str? = None",
             "The largest value in each window over a batch of images.", infer_pooling)
        .prints(pooling_order),
    Operator("nn.max_pool3d",
             "data: tensor, pool_size: ints*1 = (1, 1, 1), strides: ints*1 = (1, 1, 1), "
             "padding: ints*1 = (0, 0, 0), dilation: ints*1 = (1, 1, 1), "
             "ceil_mode: bool = False, count_include_pad: bool = False, "
             "layout: str = 'NCDHW', out_layout: str? = None",
             "The largest value in each window over a batch of volumes.", infer_pooling)
        .prints(pooling_order),
    Operator("nn.avg_pool1d",
             "data: tensor, pool_size: ints*1 = (1,), strides: ints*1 = (1,), "
             "padding: ints*1 = (0, 0), dilation: ints*1 = (1,), ceil_mode: bool = False, "
             "count_include_pad: bool = True, layout: str = 'NCW', out_layout: str? = None",
             "The mean of each window over a batch of sequences.", infer_pooling)
        .prints(pooling_order),
    Operator("nn.avg_pool2d",
             "data: tensor, pool_size: ints*1 = (1, 1), strides: ints*1 = (1, 1), "
             "padding: ints*1 = (0, 0), dilation: ints*1 = (1, 1), ceil_mode: bool = False, "
             "count_include_pad: bool = False, layout: str = 'NCHW', out_layout: str? = None",
             "The mean of each window over a batch of images.", infer_pooling)
        .prints(pooling_order),
    Operator("nn.avg_pool3d",
             "data: tensor, pool_size: ints*1 = (1, 1, 1), strides: ints*1 = (1, 1, 1), "
             "padding: ints*1 = (0, 0, 0), dilation: ints*1 = (1, 1, 1), "
             "ceil_mode: bool = False, count_include_pad: bool = True, layout: str = 'NCDHW', "
             "out_layout: str? = None",
             "The mean of each window over a batch of volumes.", infer_pooling)
        .prints(pooling_order),
    Operator("nn.adaptive_avg_pool1d",
             "data: tensor, output_size: ints*1? = None, layout: str = 'NCW', "
             "out_layout: str? = None",
             "Averages a batch of sequences down to a given size.", infer_adaptive),
    Operator("nn.adaptive_avg_pool2d",
             "data: tensor, output_size: ints*2? = None, layout: str = 'NCHW', "
             "out_layout: str? = None",
             "Averages a batch of images down to a given size.", infer_adaptive),
    Operator("nn.adaptive_avg_pool3d",
             "data: tensor, output_size: ints*3? = None, layout: str = 'NCDHW', "
             "out_layout: str? = None",
             "Averages a batch of volumes down to a given size.", infer_adaptive),
    Operator("grad.max_pool2d_backward",
             "output_grad: expr, data: expr, pool_size: ints = (1, 1), strides: ints = (1, "
             "1), padding: ints = (0, 0, 0, 0), dilation: ints = (1, 1), "
             "ceil_mode: bool = False, count_include_pad: bool = False, layout: str = 'NCHW', "
             "out_layout: str? = None",
             "The gradient of `nn.max_pool2d` with respect to its input.", infer_gradient)
        .prints(gradient_order),
    Operator("grad.avg_pool2d_backward",
             "output_grad: expr, data: expr, pool_size: ints = (1, 1), strides: ints = (1, "
             "1), padding: ints = (0, 0, 0, 0), dilation: ints = (1, 1), "
             "ceil_mode: bool = False, count_include_pad: bool = False, layout: str = 'NCHW', "
             "out_layout: str? = None",
             "The gradient of `nn.avg_pool2d` with respect to its input.", infer_gradient)
        .prints(gradient_order),
};

}  // namespace

Operators pooling_operators() { return pooling_table; }

}  // namespace tvmscript::analysis::operators
