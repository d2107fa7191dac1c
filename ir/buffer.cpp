// Buffers of TensorIR, their layouts and their regions.
#include "ir/buffer.h"

#include <algorithm>

namespace tvmscript::ir {
namespace {

constexpr std::string_view region_mark = "region";

bool equal_terms(const std::vector<Layout::Term>& left, const std::vector<Layout::Term>& right) {
  const auto equal = [](const Layout::Term& a, const Layout::Term& b) {
    return a.axis == b.axis && structurally_equal(a.stride, b.stride) &&
           (a.extent == b.extent || structurally_equal(a.extent, b.extent));
  };
  return std::equal(left.begin(), left.end(), right.begin(), right.end(), equal);
}

}  // namespace

bool structurally_equal(const Layout* left, const Layout* right) {
  if (left == right) return true;
  if (left == nullptr || right == nullptr || left->is_opaque || right->is_opaque) return false;
  return left->swizzle == right->swizzle && left->has_tiles == right->has_tiles &&
         equal_terms(left->shard, right->shard) && equal_terms(left->replica, right->replica) &&
         equal_terms(left->offset, right->offset);
}

bool structurally_equal(Scalars left, Scalars right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](const Scalar* a, const Scalar* b) { return structurally_equal(a, b); });
}

bool is_scalar_buffer(const Buffer& buffer) {
  return buffer.has_default_layout && buffer.shape.size() == 1 &&
         buffer.shape[0]->constant() == 1 && buffer.shape[0]->dtype == dtypes::int32 &&
         buffer.strides.empty() && buffer.alignment == default_alignment &&
         buffer.offset_factor == 1 && buffer.allocated_address.empty() &&
         buffer.axis_separators.empty() && !buffer.is_auto_broadcast;
}

const Scalar* make_reference(Arena& arena, const Buffer* buffer) {
  return make_scalar(arena,
                     {.kind = Scalar::Kind::reference, .dtype = dtypes::handle, .buffer = buffer});
}

const Scalar* make_reference(Arena& arena, const Region& region) {
  ScalarList bounds;
  for (const Extent& extent : region.extents) {
    bounds.push_back(extent.min);
    bounds.push_back(extent.extent);
  }
  return make_scalar(arena, {.kind = Scalar::Kind::reference,
                             .dtype = dtypes::handle,
                             .text = region_mark,
                             .operands = bounds,
                             .buffer = region.buffer,
                             .span = region.span});
}

std::optional<Region> referenced_region(const Scalar* reference) {
  if (!reference->is(Scalar::Kind::reference) || reference->text != region_mark) return {};
  Region region{.buffer = reference->buffer, .span = reference->span};
  for (size_t i = 0; i + 1 < reference->operands.size(); i += 2) {
    region.extents.push_back({reference->operands[i], reference->operands[i + 1]});
  }
  return region;
}

}  // namespace tvmscript::ir
