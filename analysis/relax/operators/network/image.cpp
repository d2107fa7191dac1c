// Resizing and sampling of images and volumes.
#include <fmt/core.h>

#include "analysis/relax/operators/binding.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/network/layout.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

// Makes `size` a shape. A lone dimension stands for `rank` equal ones.
Typed size_operand(Inference& call, int rank, bool repeats_lone_item) {
  Value size = call["size"].value;
  if (repeats_lone_item && size.is_sequence() && size.items().size() == 1) size = size.items()[0];
  if (size.integer() || size.scalar() != nullptr) {
    size = Value::tuple(call.arena, std::vector<Value>(rank, size));
  }
  call["size"].value = size;
  convert_argument(call, "size", Conversion::Kind::shape);
  const Typed shape = call.shape("size");
  require_known_rank(shape);
  return shape;
}

bool is_size_written_out(Inference& call) {
  return call["size"].expression->is(ir::Expression::Kind::shape);
}

// TVM holds the region of interest as scalar literals, two for each axis.
void keep_region(Inference& call, int rank) {
  const Value given = call["roi"].value;
  if (given.holds_opaque()) Inference::give_up();
  std::vector<Value> bounds(given.items().begin(), given.items().end());
  if (given.is_none() || given.floating()) {
    bounds.assign(size_t{2} * rank, Value::of_floating(given.floating().value_or(0)));
  } else if (!given.is_sequence()) {
    bounds = {Value::none()};
  }
  std::vector<ir::Attribute> items;
  for (const Value& bound : bounds) {
    const ir::Scalar* literal = bound.scalar();
    if (!bound.number() && (literal == nullptr || literal->is_symbolic)) {
      call.refuse_proved(rules::invalid_argument, call["roi"],
                         "roi must be a float, or a list of numbers");
    }
    const double number = literal == nullptr
                              ? *bound.number()
                              : literal->floating + static_cast<double>(literal->integer);
    items.push_back({.kind = ir::Attribute::Kind::scalar,
                     .scalar = ir::make_floating(call.arena, number, ir::dtypes::float32)});
  }
  call.set("roi",
           ir::Attribute{.kind = ir::Attribute::Kind::list, .items = call.arena.copy(items)});
}

const ir::Type* infer_resize(Inference& call) {
  const int rank = spatial_rank(call);
  keep_region(call, rank);
  const Typed size = size_operand(call, rank, true);
  const Tensor data = call.tensor("data");
  require_rank(size, rank);
  const Layout layout(call, "layout", standard_layout("NC", rank));
  layout.require_rank_of(data);
  const ir::DType dtype = call.dtype("out_dtype", data->dtype);
  if (!data->has_dimensions || !is_size_written_out(call)) {
    return call.tensor_type_of_rank(layout.rank(), dtype, data->device);
  }
  Shape shape = layout.to_standard(data);
  for (int axis = 0; axis < rank; ++axis) shape[axis + 2] = size[axis];
  return call.tensor_type(layout.from_standard(shape), dtype, data->device);
}

const ir::Type* infer_grid_sample(Inference& call) {
  const Tensor data = call.tensor("data");
  const Tensor grid = call.tensor("grid");
  const bool is_recent = call.version >= Version::v26;
  const int rank = is_recent && call.string("layout") == "NCDHW" ? 3 : 2;
  const Layout layout(call, "layout", standard_layout("NC", rank));
  layout.require_rank_of(data);
  if (!data->has_dimensions || !grid->has_dimensions) return data.with_rank(layout.rank());
  // The grid's coordinates moved from its last axis to axis 1.
  const int first_spatial = is_recent ? 2 : 1;
  require_rank_at_least(grid, first_spatial + rank);
  Shape shape = layout.to_standard(data);
  for (int axis = 0; axis < rank; ++axis) shape[axis + 2] = grid[first_spatial + axis];
  return data.with_shape(layout.from_standard(shape));
}

const ir::Type* infer_affine_grid(Inference& call) {
  const Typed size = size_operand(call, 2, false);
  const Tensor data = call.tensor("data");
  const int rank = call.version >= Version::v26 && size->rank == 3 ? 3 : 2;
  require_rank(size, rank);
  require_rank(data, 3);
  require_size(data, 1, rank);
  require_size(data, 2, rank + 1);
  if (!data->has_dimensions || !is_size_written_out(call)) return data.with_rank(rank + 2);
  Shape shape = size.shape();
  shape.insert(shape.begin(), {data[0], call.dimension(rank)});
  return data.with_shape(shape);
}

constexpr Operator image_table[] = {
    Operator("image.resize2d",
             "data: tensor, size: any, roi: any? = None, layout: str = 'NCHW', "
             "method: str = 'linear', coordinate_transformation_mode: str = 'half_pixel', "
             "rounding_method: str = 'round', cubic_alpha: float = -0.75, "
             "cubic_exclude: int = 0, extrapolation_value: float = 0.0, out_dtype: dtype? = None",
             "Interpolates a batch of images to a new height and width.", infer_resize),
    Operator("image.resize3d {since 0.24}",
             "data: tensor, size: any, roi: any? = None, layout: str = 'NCDHW', "
             "method: str = 'linear', coordinate_transformation_mode: str = 'half_pixel', "
             "rounding_method: str = '', cubic_alpha: float = -0.75, cubic_exclude: int = 0, "
             "extrapolation_value: float = 0.0, out_dtype: dtype? = None",
             "Interpolates a batch of volumes to a new depth, height and width.", infer_resize),
    Operator("image.grid_sample",
             "data: tensor, grid: tensor, method: str = 'bilinear', layout: str = 'NCHW', "
             "padding_mode: str = 'zeros', align_corners: bool = False",
             "Reads images at the coordinates that a grid holds.", infer_grid_sample),
    Operator("image.affine_grid {since 0.24}",
             "data: tensor, size: any, align_corners: bool = True {since 0.26}",
             "The sampling grid of a batch of affine transformations.", infer_affine_grid),
};

}  // namespace

Operators image_operators() { return image_table; }

}  // namespace tvmscript::analysis::operators
