// Object detection: regions of interest, decoding of boxes, and non-maximum suppression.
#include <fmt/core.h>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/network/window.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

using ir::dtypes::int32;
using ir::dtypes::int64;

Tensor tensor_of_rank(Inference& call, std::string_view parameter, int rank) {
  const Tensor operand = call.tensor(parameter);
  require_rank(operand, rank);
  return operand;
}

// These operators compare two dimensions only when both are literals.
void require_same_literal(const Tensor& first, int first_axis, const Tensor& second,
                          int second_axis) {
  if (first->has_dimensions && second->has_dimensions && first[first_axis]->constant() &&
      second[second_axis]->constant()) {
    require_same_dimension(first, first_axis, second, second_axis);
  }
}

const ir::Type* pool_regions(Inference& call) {
  const Integers size = per_axis(call, "pooled_size", 2);
  const Tensor data = tensor_of_rank(call, "data", 4);
  const Tensor regions = tensor_of_rank(call, "rois", 2);
  require_size(regions, 1, 5);
  if (!data->has_dimensions || !regions->has_dimensions) return data.with_rank(4);
  const int channel_axis = call.string("layout") == "NCHW" ? 1 : 3;
  Shape shape = {regions[0], call.dimension(size[0]), call.dimension(size[1])};
  shape.insert(shape.begin() + channel_axis, data[channel_axis]);
  return data.with_shape(shape);
}

const ir::Type* infer_roi_align(Inference& call) {
  require_choice(call, "layout", {"NCHW", "NHWC"});
  require_choice(call, "mode", {"avg", "max"});
  return pool_regions(call);
}

const ir::Type* infer_roi_pool(Inference& call) {
  require_choice(call, "layout", {"NCHW"});
  return pool_regions(call);
}

const ir::Type* infer_multibox(Inference& call) {
  if (const size_t count = call["variances"].value.items().size(); count != 4) {
    call.refuse_proved(rules::invalid_argument, call["variances"],
                       fmt::format("variances must have 4 numbers, not {}", count));
  }
  const Tensor classes = tensor_of_rank(call, "cls_pred", 3);
  const Tensor offsets = tensor_of_rank(call, "loc_pred", 2);
  const Tensor anchors = tensor_of_rank(call, "anchor", 3);
  require_same_dtype(classes, offsets);
  require_same_dtype(classes, anchors);
  require_same_literal(classes, 0, offsets, 0);
  require_same_literal(classes, 2, anchors, 1);
  require_size(anchors, 0, 1);
  require_size(anchors, 2, 4);
  if (offsets->has_dimensions && offsets[1]->constant().value_or(0) % 4 != 0) {
    call.refuse_proved(rules::shape_mismatch, offsets,
                       fmt::format("{} has {} columns, but needs 4 for each anchor", offsets.name(),
                                   offsets[1].text()));
  }
  if (!classes->has_dimensions)
    return call.tuple_type({classes.with_rank(3), classes.with_rank(3)});
  if (const auto columns = (classes[2] * 4)->constant()) require_size(offsets, 1, *columns);
  return call.tuple_type(
      {classes.with_shape({classes[0], classes[2], call.dimension(4)}), classes.type});
}

const ir::Type* infer_all_classes(Inference& call) {
  const Tensor boxes = tensor_of_rank(call, "boxes", 3);
  const Tensor scores = tensor_of_rank(call, "scores", 3);
  for (const char* limit : {"max_output_boxes_per_class", "iou_threshold", "score_threshold"}) {
    call.tensor(limit);
  }
  require_dimensions(boxes);
  require_dimensions(scores);
  const auto result = [&](const Shape& shape, ir::DType dtype) {
    return call.tensor_type(shape, dtype, boxes->device);
  };
  if (call.string("output_format") == "onnx") {
    return call.tuple_type({result({boxes[0] * scores[1] * boxes[1], call.dimension(3)}, int64),
                            result({call.dimension(1)}, int64)});
  }
  const Dimension candidates = scores[1] * boxes[1];
  return call.tuple_type({result({boxes[0], candidates, call.dimension(2)}, int64),
                          result({boxes[0], candidates}, ir::dtypes::float32),
                          result({boxes[0]}, int64)});
}

// `parameter` is where `width` fields start within each box of `data`.
void require_field(const Tensor& data, std::string_view parameter, int64_t least, int64_t width) {
  if (!data->has_dimensions || !data[2]->constant()) return;
  const int64_t index = data.call->integer(parameter);
  if (index >= least && (data[2] - width)->constant() >= index) return;
  data.call->refuse_proved(rules::invalid_argument, (*data.call)[parameter],
                           fmt::format("{} is {}, but each box of {} has {} fields", parameter,
                                       index, data.name(), data[2].text()));
}

Tensor boxes_of(Inference& call) {
  const Tensor data = tensor_of_rank(call, "data", 3);
  require_field(data, "score_index", 0, 1);
  require_field(data, "id_index", -1, 1);
  return data;
}

// A tensor over the first `rank` axes of `data`.
const ir::Type* leading(const Tensor& data, int rank, ir::DType dtype) {
  if (!data->has_dimensions) return data.call->tensor_type_of_rank(rank, dtype, data->device);
  Shape shape = data.shape();
  shape.resize(rank);
  return data.call->tensor_type(shape, dtype, data->device);
}

const ir::Type* infer_valid_counts(Inference& call) {
  const Tensor data = boxes_of(call);
  return call.tuple_type(
      {leading(data, 1, int32), leading(data, 3, data->dtype), leading(data, 2, int32)});
}

void require_leading(const Tensor& data, std::string_view parameter, int rank) {
  const Tensor operand = tensor_of_rank(*data.call, parameter, rank);
  require_dtype(operand, operand->dtype == int32, "int32");
  for (int axis = 0; data->has_dimensions && operand->has_dimensions && axis < rank; ++axis) {
    if (operand[axis].equals(data[axis])) continue;
    data.call->refuse(
        rules::shape_mismatch, operand,
        fmt::format("dimension {} of {} is {}, but that of {} is {}", axis, operand.name(),
                    operand[axis].text(), data.name(), data[axis].text()));
  }
}

const ir::Type* infer_suppression(Inference& call) {
  const Tensor data = boxes_of(call);
  require_field(data, "coord_start", 0, 4);
  require_leading(data, "valid_count", 1);
  require_leading(data, "indices", 2);
  const ir::Type* boxes = leading(data, 3, data->dtype);
  if (!call.boolean("return_indices")) return boxes;
  const ir::Type* indices = leading(data, 2, int32);
  const ir::Type* counts = data->has_dimensions
                               ? call.tensor_type({data[0], call.dimension(1)}, int32, data->device)
                               : indices;
  return call.floating("soft_nms_sigma") > 0 ? call.tuple_type({boxes, indices, counts})
                                             : call.tuple_type({indices, counts});
}

constexpr Operator vision_table[] = {
    Operator("vision.roi_align {since 0.24}",
             "data: tensor, rois: tensor, pooled_size: ints*1, spatial_scale: float, "
             "sample_ratio: int = -1, aligned: bool = False, layout: str = 'NCHW', "
             "mode: str = 'avg'",
             "Interpolates each region of interest to a fixed size.", infer_roi_align),
    Operator("vision.roi_pool {since 0.24}",
             "data: tensor, rois: tensor, pooled_size: ints*1, spatial_scale: float, "
             "layout: str = 'NCHW'",
             "Max-pools each region of interest to a fixed size.", infer_roi_pool),
    Operator("vision.multibox_transform_loc {since 0.24}",
             "cls_pred: tensor, loc_pred: tensor, anchor: tensor, clip: bool = False, "
             "threshold: float = 0.0, variances: floats = (1.0, 1.0, 1.0, 1.0), "
             "keep_background: bool = True, apply_softmax: bool = True {since 0.27}",
             "Decodes offsets from anchors into boxes and their scores.", infer_multibox),
    Operator("vision.all_class_non_max_suppression",
             "boxes: tensor, scores: tensor, max_output_boxes_per_class: tensor, "
             "iou_threshold: tensor, score_threshold: tensor, output_format: str = 'onnx'",
             "Keeps the best of overlapping boxes, for each class by itself.", infer_all_classes),
    Operator("vision.get_valid_counts {since 0.24}",
             "data: tensor, score_threshold: float = 0, id_index: int = 0, score_index: int = 1",
             "Counts the boxes above a score, and moves them to the front.", infer_valid_counts),
    Operator("vision.non_max_suppression {since 0.24}",
             "data: tensor, valid_count: tensor, indices: tensor, max_output_size: int = -1, "
             "iou_threshold: float = 0.5, force_suppress: bool = False, top_k: int = -1, "
             "coord_start: int = 2, score_index: int = 1, id_index: int = 0, "
             "return_indices: bool = True, invalid_to_bottom: bool = False, "
             "soft_nms_sigma: float = 0.0, score_threshold: float = 0.0",
             "Keeps the best of overlapping boxes.", infer_suppression),
};

}  // namespace

Operators vision_operators() { return vision_table; }

}  // namespace tvmscript::analysis::operators
