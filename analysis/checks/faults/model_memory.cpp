// The model of allocations, and of the views over them.
#include <algorithm>

#include "analysis/checks/faults/model_builder.h"
#include "ir/layout.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;

constexpr int64_t max_followed_elements = 8;
constexpr size_t max_slots = 512;

Storage::Sharing sharing_of(std::string_view scope) {
  if (scope == "local") return Storage::Sharing::thread;
  if (scope == "shared" || scope == "shared.dyn") return Storage::Sharing::block;
  return scope == "global" ? Storage::Sharing::grid : Storage::Sharing::other;
}

bool is_dense(const ir::Buffer& buffer) {
  return buffer.has_rank && buffer.strides.empty() && (!buffer.layout || buffer.has_default_layout);
}

// Whether its indices name one thread's elements, rather than a tile that threads hold together.
bool has_plain_indices(const ir::Buffer& buffer) {
  return buffer.has_rank && (!buffer.layout || buffer.has_default_layout ||
                             (!buffer.layout->is_opaque && !ir::has_thread_axis(*buffer.layout)));
}

int64_t bits_of(ir::DType dtype) {
  return dtype.is_known() ? int64_t{dtype.bits} * dtype.lanes : 0;
}

}  // namespace

TermList ModelBuilder::shape_of(const ir::Buffer& buffer) {
  TermList shape;
  shape.reserve(buffer.shape.size());
  for (const Scalar* extent : buffer.shape) shape.push_back(as_extent(quiet_value_of(extent)));
  return shape;
}

const Term* ModelBuilder::flattened(TermSpan indices, TermSpan shape) {
  const Term* offset = terms_.constant(0);
  for (size_t i = 0; i < indices.size(); ++i)
    offset = terms_.add(terms_.multiply(offset, shape[i]), indices[i]);
  return offset;
}

Storage& ModelBuilder::add_memory(std::string_view name, grammar::Span span, ir::DType dtype,
                                  TermList shape, std::string_view scope) {
  return model_.memories.emplace_back(Storage{.name = name,
                                              .span = span,
                                              .dtype = dtype,
                                              .shape = std::move(shape),
                                              .sharing = sharing_of(scope),
                                              .allocation = site(nullptr, span)});
}

ModelBuilder::View& ModelBuilder::add_buffer(const ir::Buffer& buffer, bool is_allocated) {
  View& view = views_[&buffer] = {
      .shape = shape_of(buffer), .is_dense = is_dense(buffer), .has_extents = buffer.has_rank};
  view.memory = &add_memory(buffer.name, buffer.span, buffer.dtype, view.shape, buffer.scope);
  view.memory->is_allocated = is_allocated;
  view.memory->has_aliases = !buffer.allocated_address.empty();
  if (!has_plain_indices(buffer)) view.kind = View::Kind::unplaced;
  if (buffer.element_offset) view.offset = quiet_value_of(buffer.element_offset);
  pointers_.try_emplace(buffer.data, &view);

  const int64_t count = view.shape.size() == 1 ? view.shape[0]->constant().value_or(0) : 0;
  if (is_allocated && buffer.scope == "local" && !buffer.dtype.is_vector() &&
      (buffer.dtype.is_integral() || buffer.dtype.is_bool()) && count > 0 &&
      count <= max_followed_elements && slots_.size() < max_slots && !outline_.escapes(buffer)) {
    view.first_slot = slots_.size();
    slots_.insert(slots_.end(), count, {&buffer});
  }
  return view;
}

void ModelBuilder::add_raw_allocation(const ir::RawAllocation& allocation) {
  View& view = raw_views_.emplace_back(View{.is_dense = true});
  for (const Scalar* extent : allocation.extents) view.shape.push_back(quiet_value_of(extent));
  // The first view tells the scope.
  view.memory =
      &add_memory(allocation.variable->text, allocation.span, allocation.dtype, view.shape, {});
  view.memory->is_allocated = allocation.contents.items.empty();
  pointers_[allocation.variable] = &view;
}

ModelBuilder::View& ModelBuilder::add_view(const ir::Buffer& buffer, const Scalar* pointer) {
  const auto found = pointer ? pointers_.find(pointer) : pointers_.end();
  if (found == pointers_.end()) {
    if (pointer) integer_of(pointer);
    View& view = add_buffer(buffer, false);
    // The pointer may be computed, and then differ from thread to thread.
    const bool is_parameter =
        std::ranges::any_of(kernel_.parameters, [&](const ir::Parameter& each) {
          return pointer && !each.buffer && each.variable == pointer;
        });
    if (!is_parameter || (view.offset && (view.offset->roles & (role::index | role::data))))
      view.memory->sharing = Storage::Sharing::other;
    // One element over a bare pointer is how scripts say that they do not know the size.
    if (view.shape.size() == 1 && view.shape[0]->constant().value_or(2) <= 1 && pointer)
      view.has_extents = false;
    if (pointer != buffer.data) return view;
    pointers_.erase(pointer);
    return view;
  }
  const View whole = *found->second;
  pointers_.try_emplace(buffer.data, found->second);
  if (const auto known = views_.find(&buffer); known != views_.end()) return known->second;
  View& view = views_[&buffer] = {.kind = View::Kind::unplaced,
                                  .memory = whole.memory,
                                  .shape = shape_of(buffer),
                                  .is_dense = is_dense(buffer),
                                  .has_extents = buffer.has_rank};
  Storage& memory = *whole.memory;
  if (memory.sharing == Storage::Sharing::other && !whole.offset)
    memory.sharing = sharing_of(buffer.scope);
  view.offset = buffer.element_offset ? quiet_value_of(buffer.element_offset) : terms_.constant(0);
  if (whole.offset) view.offset = terms_.subtract(view.offset, whole.offset);
  const bool has_size = whole.has_extents && whole.is_dense && bits_of(memory.dtype) > 0 &&
                        bits_of(buffer.dtype) > 0 && !is_unknown(view.offset);
  // Dynamic shared memory is often allocated with no size, which the launch then gives.
  if (has_size && std::ranges::none_of(whole.shape, &Term::is_false)) view.allocation = &memory;
  if (has_size && view.is_dense && bits_of(buffer.dtype) == bits_of(memory.dtype) &&
      view.allocation) {
    const bool is_same = view.offset->is_false() && view.shape == whole.shape;
    view.kind = is_same ? View::Kind::whole : View::Kind::flat;
    if (is_same) view.allocation = nullptr;
  } else if (view.offset->constant() && has_plain_indices(buffer)) {
    // Its elements are not those of the allocation, so it is a memory of its own.
    view.kind = View::Kind::whole;
    view.memory = &add_memory(buffer.name.empty() ? memory.name : buffer.name, buffer.span,
                              buffer.dtype, view.shape, buffer.scope);
    view.memory->allocation = memory.allocation;
    view.memory->sharing = memory.sharing;
    view.memory->is_allocated = memory.is_allocated;
    view.memory->is_volatile = memory.is_volatile;
    view.parent = found->second;
  }
  return view;
}

void ModelBuilder::add_match(const ir::MatchedBuffer& match) {
  const ir::Buffer& buffer = *match.buffer;
  const ir::Region& source = match.source;
  if (!source.buffer) return;
  const View& parent = view_of(*source.buffer);
  View view{.kind = View::Kind::unplaced, .memory = parent.memory, .has_extents = buffer.has_rank};
  if (source.extents.size() == parent.shape.size() && buffer.shape.size() <= parent.shape.size()) {
    view.kind = View::Kind::region;
    view.parent = &parent;
    const size_t dropped = source.extents.size() - buffer.shape.size();
    for (size_t i = 0; i < source.extents.size(); ++i) {
      view.origin.push_back(integer_of(source.extents[i].min));
      // A symbol in the shape takes the extent of the region.
      if (i >= dropped && buffer.shape[i - dropped]->is(Scalar::Kind::variable)) {
        const Term* extent = quiet_value_of(source.extents[i].extent);
        bindings_.try_emplace(buffer.shape[i - dropped], Binding{extent});
      }
    }
    const Scope* outer = scope_;
    if (source.span)
      add_bounds(buffer.data, source.span, *source.buffer, indices_of(source), false);
    close_to(outer);
  }
  view.shape = shape_of(buffer);
  View& added = views_[&buffer] = std::move(view);
  // Its pointer is that of the whole memory, at an offset that is not written.
  pointers_.try_emplace(buffer.data, &added);
}

// Up to 0.25 a buffer can be used without a declaration.
ModelBuilder::View& ModelBuilder::view_of(const ir::Buffer& buffer) {
  const auto found = views_.find(&buffer);
  return found != views_.end() ? found->second : add_view(buffer, buffer.data);
}

// A view that is a memory of its own may be written through whatever overlaps it.
void ModelBuilder::settle_aliases() {
  struct Part {
    Storage* memory;
    Storage* whole;
    int64_t begin;
    int64_t end;
  };
  std::vector<Part> parts;
  const auto is_written = [](const Storage* memory) {
    return std::ranges::any_of(memory->accesses, &Access::is_write);
  };
  for (const auto& [buffer, view] : views_) {
    if (view.kind != View::Kind::whole || !view.parent) continue;
    const Term* count = terms_.constant(1);
    for (const Term* extent : view.shape) count = terms_.multiply(count, extent);
    const int64_t bits = bits_of(buffer->dtype);
    const Term* begin = terms_.scale(view.offset, bits);
    const Term* end = terms_.sum({{begin}, {count, bits}});
    const bool is_exact = bits > 0 && view.is_dense && end->constant();
    parts.push_back({view.memory, view.parent->memory, is_exact ? begin->number : 0,
                     is_exact ? end->number : INT64_MAX});
  }
  for (const Part& part : parts) {
    part.whole->has_aliases = true;
    part.memory->has_aliases =
        is_written(part.whole) || std::ranges::any_of(parts, [&](const Part& other) {
          return other.whole == part.whole && other.memory != part.memory &&
                 other.begin < part.end && part.begin < other.end && is_written(other.memory);
        });
  }
}

}  // namespace tvmscript::analysis::checks
