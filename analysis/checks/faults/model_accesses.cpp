// The model of loads, stores, addresses and tile operations.
#include <algorithm>

#include "analysis/checks/faults/model_builder.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;

// A vector that is longer than a row is meant to take in the following rows.
bool spans_rows(const Scalar& load) {
  if (load.operands.size() < 2 || load.buffer->shape.empty()) return false;
  const Scalar* last = load.operands.back();
  const std::optional<int64_t> row = load.buffer->shape.back()->constant();
  return last->is(ScalarKind::ramp) && row &&
         last->operands[1]->constant().value_or(0) >
             (std::max<int64_t>(*row, 0) - 1) / std::max(last->dtype.lanes - 1, 1);
}

bool writes_to(const ir::Statements& body, const ir::Buffer* buffer) {
  bool is_found = false;
  ir::for_each_statement(body, [&](const ir::Statement& statement) {
    const auto* store = statement.as<ir::Store>();
    is_found |= store && store->target->buffer == buffer;
  });
  return is_found;
}

std::optional<ir::Region> region_of(const ir::Attribute& argument) {
  return argument.scalar ? ir::referenced_region(argument.scalar) : std::nullopt;
}

}  // namespace

// Opens a loop over the lanes of each vector, which the caller closes.
TermList ModelBuilder::indices_of(const Scalar* load) {
  TermList indices;
  indices.reserve(load->operands.size());
  for (const Scalar* index : load->operands) {
    if (index->is(ScalarKind::ramp) && !index->dtype.is_scalable && index->dtype.is_known()) {
      const Term* base = integer_of(index->operands[0]);
      const Term* stride = integer_of(index->operands[1]);
      const Scope& lanes = open_loop(Scope::Kind::unordered, terms_.constant(index->dtype.lanes),
                                     terms_.constant(1));
      indices.push_back(terms_.add(base, terms_.multiply(lanes.value, stride)));
    } else {
      indices.push_back(integer_of(index));
    }
  }
  return indices;
}

// Opens a loop over each dimension, which the caller closes.
TermList ModelBuilder::indices_of(const ir::Region& region) {
  TermList indices;
  for (const auto& [min, extent] : region.extents) {
    const Term* first = quiet_value_of(min);
    const Scope& loop =
        open_loop(Scope::Kind::unordered, quiet_value_of(extent), terms_.constant(1));
    indices.push_back(terms_.add(first, loop.value));
  }
  return indices;
}

void ModelBuilder::add_bounds(const Scalar* origin, grammar::Span span, const ir::Buffer& buffer,
                              TermSpan indices, bool is_flattened, Bound::Kind kind) {
  const View& view = view_of(buffer);
  if (is_quiet_ || !span || !view.has_extents || indices.size() != view.shape.size()) return;
  const Site here = site(origin, span);
  const auto product = [&](TermSpan shape) {
    const Term* count = terms_.constant(1);
    for (const Term* extent : shape) count = terms_.multiply(count, extent);
    return count;
  };
  const auto written = [&](size_t i) {
    return origin->is(ScalarKind::load) ? origin->operands[i] : nullptr;
  };
  const bool is_held = view.allocation && view.is_dense;
  // After TVM has merged allocations, a flat view's own extent says nothing.
  const bool is_window = is_held && indices.size() == 1;
  if (is_flattened && indices.size() > 1) {
    if (!view.is_dense) return;
    model_.bounds.push_back({here, kind, flattened(indices, view.shape), product(view.shape),
                             nullptr, &buffer, view.memory, -1});
  } else if (!is_window) {
    for (size_t i = 0; i < indices.size(); ++i) {
      model_.bounds.push_back({here, kind, indices[i], view.shape[i], written(i), &buffer,
                               view.memory, static_cast<int>(i)});
    }
  }
  if (!is_held || kind != Bound::Kind::index) return;
  const Storage& memory = *view.allocation;
  const Term* bits = terms_.scale(product(memory.shape), memory.dtype.bits * memory.dtype.lanes);
  model_.bounds.push_back(
      {here, Bound::Kind::allocation, terms_.add(view.offset, flattened(indices, view.shape)),
       terms_.divide(bits, buffer.dtype.bits * buffer.dtype.lanes), nullptr, &buffer, &memory, -2});
}

Access& ModelBuilder::add_access(const Scalar* origin, const ir::Buffer& buffer, TermList indices,
                                 bool is_write) {
  const View* view = &view_of(buffer);
  Access& access = model_.accesses.emplace_back();
  static_cast<Site&>(access) = site(origin, origin->span);
  access.memory = view->memory;
  access.buffer = &buffer;
  access.is_write = is_write;
  access.is_placed = indices.size() == view->shape.size();
  access.element = indices;
  access.indices = std::move(indices);
  view->memory->accesses.push_back(&access);

  TermList& element = access.element;
  for (; access.is_placed && view->kind == View::Kind::region; view = view->parent) {
    element.insert(element.begin(), view->origin.size() - element.size(), terms_.constant(0));
    for (size_t i = 0; i < element.size(); ++i)
      element[i] = terms_.add(view->origin[i], element[i]);
  }
  access.is_placed &= view->kind != View::Kind::unplaced;
  if (!access.is_placed || view->kind != View::Kind::flat) return access;
  const TermList& shape = view->memory->shape;
  const Term* rest = terms_.add(view->offset, flattened(element, view->shape));
  element.resize(shape.size());
  for (size_t i = shape.size(); i-- > 0;) {
    element[i] = i == 0 ? rest : terms_.modulo(rest, shape[i]);
    if (i > 0) rest = terms_.divide(rest, shape[i]);
  }
  return access;
}

// Null unless the element is followed.
ModelBuilder::Slot* ModelBuilder::slot_of(const ir::Buffer& buffer, TermSpan indices) {
  const View& view = view_of(buffer);
  if (view.first_slot == SIZE_MAX || indices.size() != 1) return nullptr;
  const int64_t index = indices[0]->constant().value_or(-1);
  const size_t place = view.first_slot + index;
  return index >= 0 && place < slots_.size() && slots_[place].buffer == &buffer ? &slots_[place]
                                                                                : nullptr;
}

void ModelBuilder::forget(const ir::Buffer* buffer) {
  if (buffer && view_of(*buffer).first_slot == SIZE_MAX) return;
  for (Slot& slot : slots_) {
    if (!buffer || slot.buffer == buffer) slot.value = nullptr;
  }
}

const Term* ModelBuilder::visit_load(const Scalar* load) {
  const ir::Buffer& buffer = *load->buffer;
  const Scope* outer = scope_;
  // A masked load reads some of its lanes.
  if (load->detail)
    open({.condition = terms_.truth(unknown_here(ir::dtypes::boolean)), .is_doubtful = true});
  TermList indices = indices_of(load);
  const Term* value = nullptr;
  if (Slot* slot = slot_of(buffer, indices)) {
    if (!slot->value) slot->value = unknown_here(buffer.dtype);
    value = slot->value;
  } else if (!buffer.dtype.is_any_float() && !outline_.may_be_written(buffer)) {
    const Term*& element = input_elements_[{&buffer, indices}];
    value = element = element ? element : unknown(buffer.dtype, indices);
  }
  const bool is_reduced = reduction_ && writes_to(reduction_->init, &buffer);
  if (!value || is_unknown(value)) {
    add_bounds(load, load->span, buffer, indices, spans_rows(*load));
    if (!is_quiet_ && !is_reduced) {
      Access& access = add_access(load, buffer, std::move(indices), false);
      access.is_placed &= !spans_rows(*load);
      sources_.push_back({.scope = outer, .read = &access});
    }
  }
  close_to(outer);
  return value;
}

void ModelBuilder::visit_store(const ir::Store& store) {
  const Scalar* target = store.target;
  const ir::Buffer& buffer = *target->buffer;
  const Scope* outer = scope_;
  const Term* value = value_of(store.value);
  if (store.predicate)
    open({.condition = terms_.truth(unknown_here(ir::dtypes::boolean)), .is_doubtful = true});
  TermList indices = indices_of(target);
  add_bounds(target, target->span, buffer, indices, spans_rows(*target));
  if (Slot* slot = slot_of(buffer, indices); slot && !reduction_ && !store.predicate) {
    slot->value = value;
  } else {
    forget(&buffer);
  }
  Access& access = add_access(target, buffer, std::move(indices), true);
  access.is_placed &= !spans_rows(*target);
  access.sources = sources_;
  if (reduction_) {
    access.is_collective = true;
    access.reduced_threads = reduced_threads_;
  }
  close_to(outer);
}

// An element that an intrinsic is given, and may write to.
Access* ModelBuilder::visit_operand(const Scalar* load) {
  if (is_quiet_) return nullptr;
  const Scope* outer = scope_;
  TermList indices = indices_of(load);
  add_bounds(load, load->span, *load->buffer, indices, spans_rows(*load));
  if (Slot* slot = slot_of(*load->buffer, indices)) {
    slot->value = nullptr;
  } else {
    forget(load->buffer);
  }
  Access& access = add_access(load, *load->buffer, std::move(indices), true);
  access.is_certain = false;
  access.sources.push_back({scope_});
  close_to(outer);
  return &access;
}

// `call` is the intrinsic that is given the address directly, or null.
void ModelBuilder::visit_address(const Scalar* load, const Scalar* call) {
  if (is_quiet_) return;
  const ir::Buffer& buffer = *load->buffer;
  const Scope* outer = scope_;
  const TermList indices = indices_of(load);
  const bool is_followed = call && follows_pointers(*call);
  // Scripts count on from the start of a row into the following ones.
  add_bounds(load, load->span, buffer, indices, true,
             is_followed ? Bound::Kind::index : Bound::Kind::address);
  const CallEffect effect = call ? effect_of(*call) : CallEffect::signal;
  if (effect == CallEffect::load || effect == CallEffect::store) {
    Access& access = add_access(load, buffer, indices, effect == CallEffect::store);
    access.sources.push_back({scope_});
  }
  if (effect != CallEffect::load) add_access(load, buffer, {}, true).is_placed = false;
  close_to(outer);
}

void ModelBuilder::pass_on(const Scalar* pointer) {
  const auto found = pointers_.find(pointer);
  if (found == pointers_.end() || is_quiet_) return;
  Storage& memory = *found->second->memory;
  Access& access = model_.accesses.emplace_back();
  static_cast<Site&>(access) = site(pointer, {});
  access.memory = &memory;
  access.is_write = true;
  access.is_placed = false;
  memory.accesses.push_back(&access);
}

// The first operand is written, and the other regions are read.
void ModelBuilder::visit_tile_call(const ir::TileCall& call) {
  const std::string_view function = call.function.substr(call.function.rfind('.') + 1);
  const bool is_asynchronous = function.ends_with("_async");
  const bool is_plain = function == "copy" || function == "cast";
  for (size_t i = call.arguments.size(); i-- > 0;) {
    const ir::Attribute& argument = call.arguments[i];
    const std::optional<ir::Region> region = region_of(argument);
    if (!region) {
      if (argument.is(ir::Attribute::Kind::opaque) ||
          (argument.scalar && argument.scalar->is_opaque))
        model_.opaque_statements.push_back(site(nullptr, call.span));
      ir::for_each_scalar(argument, [&](const Scalar* scalar) {
        if (scalar->is(ScalarKind::load)) pass_on(scalar->buffer->data);
      });
      continue;
    }
    const Scope* outer = scope_;
    TermList indices = indices_of(*region);
    // The copy engine leaves out what lies past the end of a global tensor.
    if (!is_asynchronous || region->buffer->scope != "global")
      add_bounds(argument.scalar, region->span, *region->buffer, indices, false);
    Access& access = add_access(argument.scalar, *region->buffer, std::move(indices), i == 0);
    access.is_tile = true;
    if (i == 0) access.sources = is_plain ? sources_ : std::vector<Source>{{scope_}};
    if (i > 0) sources_.push_back({.scope = scope_, .read = &access});
    // Some operations have more than one result.
    if (i > 0 && function.find('_') != std::string_view::npos && !is_asynchronous)
      pass_on(region->buffer->data);
    close_to(outer);
  }
  for (const ir::NamedAttribute& keyword : call.keywords) {
    ir::for_each_scalar(keyword.value, [&](const Scalar* scalar) {
      ir::for_each_node(scalar, [&](const Scalar* node) {
        if (node->buffer) pass_on(node->buffer->data);
      });
    });
  }
  if (!is_plain)
    add_barrier(is_asynchronous ? Barrier::Kind::signal : Barrier::Kind::exchange, nullptr);
}

}  // namespace tvmscript::analysis::checks
