// Convolutions, plain and transposed, over one to three spatial axes.
#include <fmt/core.h>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/network/layout.h"
#include "analysis/relax/operators/network/window.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

// A call with its lists completed, and its operands checked against their layouts.
class Convolution {
 public:
  Convolution(Inference& call, std::string_view kernel_axes)
      : rank(spatial_rank(call)),
        window(call, rank),
        groups(require_positive(call, "groups")),
        data(call.tensor("data")),
        weight(call.tensor("weight")),
        call_(call),
        data_layout_(call, "data_layout", standard_layout("NC", rank)),
        kernel_layout_(call, "kernel_layout", standard_layout(kernel_axes, rank)),
        output_layout_(output_layout(call, "data_layout")) {
    data_layout_.require_rank_of(data);
    kernel_layout_.require_rank_of(weight);
    dtype_ = call.dtype("out_dtype");
    if (dtype_.is_unknown()) dtype_ = arithmetic_dtype(data, weight);
    device_ = arithmetic_device(data, weight);
    if (!data->has_dimensions || !weight->has_dimensions) return;
    data_shape_ = data_layout_.to_standard(data);
    kernel_shape_ = kernel_layout_.to_standard(weight);
  }

  bool has_dimensions() const { return !data_shape_.empty(); }
  // Each counts in the standard layout.
  Dimension input(int axis) const { return call_.dimension(data_shape_[axis]); }
  Dimension kernel(int axis) const { return call_.dimension(kernel_shape_[axis]); }

  void require_channels(Dimension expected) const {
    if (!input(1).differs_from(expected)) return;
    const std::string grouping = groups == 1 ? "" : fmt::format(" in {} groups", groups);
    report_difference(weight, data, input(1), expected,
                      fmt::format("{} has {} channels, but {} takes {}{}", data.name(),
                                  input(1).text(), weight.name(), expected.text(), grouping));
  }

  const ir::Type* result() const {
    return call_.tensor_type_of_rank(output_layout_.rank(), dtype_, device_);
  }
  const ir::Type* result(const Shape& shape) const {
    return call_.tensor_type(output_layout_.from_standard(shape), dtype_, device_);
  }

  const int rank;
  const Window window;
  const int64_t groups;
  const Tensor data;
  const Tensor weight;

 private:
  Inference& call_;
  Layout data_layout_;
  Layout kernel_layout_;
  Layout output_layout_;
  ir::DType dtype_;
  const ir::VirtualDevice* device_ = nullptr;
  Shape data_shape_;
  Shape kernel_shape_;
};

const ir::Type* infer_convolution(Inference& call) {
  const Convolution convolution(call, "OI");
  if (!convolution.has_dimensions()) return convolution.result();
  convolution.require_channels(convolution.kernel(1) * convolution.groups);
  require_divisible(convolution.weight, convolution.kernel(0), "output channels", "groups");
  Shape shape = {convolution.input(0), convolution.kernel(0)};
  for (int axis = 0; axis < convolution.rank; ++axis) {
    shape.push_back(convolution.window.positions(axis, convolution.input(axis + 2),
                                                 convolution.kernel(axis + 2)));
  }
  return convolution.result(shape);
}

const ir::Type* infer_transposed(Inference& call) {
  const Convolution convolution(call, "IO");
  const Integers extra = per_axis(call, "output_padding", convolution.rank);
  if (!convolution.has_dimensions()) return convolution.result();
  convolution.require_channels(convolution.kernel(0));
  require_divisible(convolution.weight, convolution.kernel(0), "input channels", "groups");
  Shape shape = {convolution.input(0), convolution.kernel(1) * convolution.groups};
  for (int axis = 0; axis < convolution.rank; ++axis) {
    if (const int64_t stride = convolution.window.stride(axis); extra[axis] >= stride) {
      call.refuse(rules::invalid_argument, call["output_padding"],
                  fmt::format("an output padding of {} must be less than its stride, {}",
                              extra[axis], stride));
    }
    const Dimension covered =
        convolution.window.covered(axis, convolution.input(axis + 2), convolution.kernel(axis + 2));
    shape.push_back((covered + extra[axis]).simplified());
  }
  return convolution.result(shape);
}

constexpr Operator convolution_table[] = {
    Operator("nn.conv1d",
             "data: tensor, weight: tensor, strides: ints*1 = 1, padding: ints*1 = 0, "
             "dilation: ints*1 = 1, groups: int = 1, data_layout: str = 'NCW', "
             "kernel_layout: str = 'OIW', out_layout: str? = None, out_dtype: dtype? = None",
             "Slides a bank of kernels over a batch of sequences.", infer_convolution),
    Operator("nn.conv2d",
             "data: tensor, weight: tensor, strides: ints*1 = (1, 1), padding: ints*1 = (0, "
             "0), dilation: ints*1 = (1, 1), groups: int = 1, data_layout: str = 'NCHW', "
             "kernel_layout: str = 'OIHW', out_layout: str? = None, out_dtype: dtype? = None",
             "Slides a bank of kernels over a batch of images.", infer_convolution),
    Operator("nn.conv3d",
             "data: tensor, weight: tensor, strides: ints*1 = (1, 1, 1), "
             "padding: ints*1 = (0, 0, 0), dilation: ints*1 = (1, 1, 1), groups: int = 1, "
             "data_layout: str = 'NCDHW', kernel_layout: str = 'OIDHW', "
             "out_layout: str? = None, out_dtype: dtype? = None",
             "Slides a bank of kernels over a batch of volumes.", infer_convolution),
    Operator("nn.conv1d_transpose",
             "data: tensor, weight: tensor, strides: ints*1 = 1, padding: ints*1 = 0, "
             "output_padding: ints*1 = 0, dilation: ints*1 = 1, groups: int = 1, "
             "data_layout: str = 'NCW', kernel_layout: str = 'IOW', out_layout: str? = None, "
             "out_dtype: dtype? = None",
             "Spreads each element of a batch of sequences over a window: a convolution's adjoint.",
             infer_transposed),
    Operator("nn.conv2d_transpose",
             "data: tensor, weight: tensor, strides: ints*1 = (1, 1), padding: ints*1 = (0, "
             "0), output_padding: ints*1 = (0, 0), dilation: ints*1 = (1, 1), "
             "groups: int = 1, data_layout: str = 'NCHW', kernel_layout: str = 'IOHW', "
             "out_layout: str? = None, out_dtype: dtype? = None",
             "Spreads each element of a batch of images over a window: a convolution's adjoint.",
             infer_transposed),
    Operator("nn.conv3d_transpose {since 0.24}",
             "data: tensor, weight: tensor, strides: ints*1 = (1, 1, 1), "
             "padding: ints*1 = (0, 0, 0), output_padding: ints*1 = (0, 0, 0), "
             "dilation: ints*1 = (1, 1, 1), groups: int = 1, data_layout: str = 'NCDHW', "
             "kernel_layout: str = 'IODHW', out_layout: str? = None, out_dtype: dtype? = None",
             "Spreads each element of a batch of volumes over a window: a convolution's adjoint.",
             infer_transposed),
};

}  // namespace

Operators convolution_operators() { return convolution_table; }

}  // namespace tvmscript::analysis::operators
