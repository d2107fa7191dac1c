// Follows each allocation to its accesses, which decide its size and how long it lives.
#include "analysis/checks/building/allocations.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <unordered_map>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/integer_set.h"
#include "analysis/checks/building/launches.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;
using ScalarKind = Scalar::Kind;

// A loop or a condition, within those around it.
struct Nest {
  const Nest* parent = nullptr;
  size_t depth = 0;
  const Scalar* variable = nullptr;
  ir::Extent range;
  std::string_view thread;
  const Scalar* condition = nullptr;
  bool outcome = true;
  bool is_launched = false;  // it or one around it is bound to a thread
};

const Nest* common_nest(const Nest* left, const Nest* right) {
  while (left != right) {
    const Nest*& deeper = left->depth >= right->depth ? left : right;
    deeper = deeper->parent;
  }
  return left;
}

struct Use {
  const Nest* nest = nullptr;
  std::vector<ir::Extent> extents;  // a null `extent` is 1
};

struct Tracked {
  AllocatedBuffer allocated;
  const ir::Buffer* buffer = nullptr;
  // TVM moves a block's buffer in as far as it can; any other stays here.
  const Nest* home = nullptr;
  bool is_whole = false;  // it is allocated as declared
  bool is_used = false;
  std::vector<Use> uses;
};

// Whether all iterations of a loop that is bound to `thread` have one copy of a buffer.
bool is_shared_by(std::string_view scope, std::string_view thread) {
  if (thread.empty()) return false;
  if (scope.starts_with("global")) return true;
  if (scope.starts_with("shared")) return !thread.starts_with("blockIdx");
  return scope == "warp" && thread == "threadIdx.x";
}

class AllocationFinder {
 public:
  AllocationFinder(ir::Arena& arena, const ir::PrimFunction& kernel, std::string_view scope)
      : arena_(arena), kernel_(kernel), scope_(scope) {}

  std::vector<AllocatedBuffer> run() {
    visit(kernel_.body, &nests_.emplace_back());
    std::vector<AllocatedBuffer> all;
    for (Tracked& tracked : tracked_) {
      if (!tracked.is_whole && !tracked.uses.empty()) compact(tracked);
      all.push_back(std::move(tracked.allocated));
    }
    return all;
  }

 private:
  const Scalar* resolved(const Scalar* scalar) const {
    if (scalar == nullptr || !scalar->is_symbolic) return scalar;
    return arithmetic::substitute(arena_, scalar, [&](const Scalar* variable) {
      const auto found = values_.find(variable);
      return found != values_.end() ? found->second : nullptr;
    });
  }

  // The loops around a use that one copy of the buffer serves.
  arithmetic::Domains domains_at(const Tracked& tracked, const Use& use) const {
    arithmetic::Domains domains;
    for (const Nest* nest = use.nest; nest != nullptr; nest = nest->parent) {
      if (nest->variable == nullptr || (nest->depth <= tracked.home->depth &&
                                        !is_shared_by(tracked.allocated.scope, nest->thread)))
        continue;
      // A thread has its own copy even of what is declared outside its loop.
      if (!nest->thread.empty() && !is_shared_by(tracked.allocated.scope, nest->thread)) continue;
      domains[nest->variable] = arithmetic::set_of_extent(
          arena_, {resolved(nest->range.min), resolved(nest->range.extent)});
    }
    for (const Nest* nest = use.nest; nest != nullptr; nest = nest->parent) {
      if (nest->condition != nullptr)
        domains = arithmetic::narrow(arena_, domains, resolved(nest->condition), nest->outcome);
    }
    return domains;
  }

  // Null if it is no constant, and not all of `whole` either.
  const Scalar* constant_extent(arithmetic::IntegerSet set, const Scalar* whole) const {
    if (!set.is_bounded()) return whole;
    const Scalar* extent = arithmetic::cover(arena_, set, {}).extent;
    if (ir::structurally_equal(extent, whole)) return whole;
    if (!extent->constant()) return nullptr;
    return whole->constant() && whole->integer < extent->integer ? whole : extent;
  }

  void compact(Tracked& tracked) const {
    if (tracked.home == nullptr) {
      tracked.home = tracked.uses[0].nest;
      for (const Use& use : tracked.uses) tracked.home = common_nest(tracked.home, use.nest);
    }
    ir::ScalarList& shape = tracked.allocated.shape;
    std::vector<arithmetic::IntegerSet> hulls(shape.size());
    ir::ScalarList widest(shape.size());
    for (const Use& use : tracked.uses) {
      const arithmetic::Domains domains = domains_at(tracked, use);
      for (size_t i = 0; i < shape.size(); ++i) {
        const ir::Extent extent{resolved(use.extents[i].min), resolved(use.extents[i].extent)};
        const arithmetic::IntegerSet set =
            extent.extent == nullptr
                ? arithmetic::evaluate_set(arena_, extent.min, domains)
                : arithmetic::evaluate_set(arena_, arithmetic::set_of_extent(arena_, extent),
                                           domains);
        hulls[i] = &use == tracked.uses.data() ? set : arithmetic::unite(arena_, hulls[i], set);
        const Scalar* width = constant_extent(set, shape[i]);
        if (width != nullptr && (widest[i] == nullptr || width == shape[i] ||
                                 (widest[i] != shape[i] && width->integer > widest[i]->integer)))
          widest[i] = width;
      }
    }
    // Uses under different loops for one thread tag have no constant hull, but the same place.
    for (size_t i = 0; i < shape.size(); ++i) {
      const Scalar* extent = constant_extent(hulls[i], shape[i]);
      if (extent == nullptr) extent = widest[i];
      shape[i] = extent != nullptr ? extent : ir::make_opaque(arena_, {});
    }
  }

  Tracked* allocate(AllocatedBuffer allocated, const Scalar* data) {
    if (!allocated.scope.starts_with(scope_)) return nullptr;
    allocated.first = allocated.last = position_;
    allocated.is_certain = is_certain_;
    for (const Scalar*& extent : allocated.shape) extent = resolved(extent);
    Tracked& tracked = tracked_.emplace_back(Tracked{std::move(allocated)});
    // The `tirx` pipeline neither shrinks buffers nor shares their bytes.
    tracked.is_whole = tracked.is_used = is_device_entry_;
    if (is_device_entry_) lasting_.push_back(&tracked);
    return owners_[data] = &tracked;
  }

  void allocate(const ir::Buffer& buffer, const Nest* home) {
    const ir::ScalarList shape =
        buffer.has_rank ? buffer.shape : ir::ScalarList{ir::make_opaque(arena_, {})};
    Tracked* tracked =
        allocate({buffer.name, buffer.span, buffer.scope, buffer.dtype, shape}, buffer.data);
    if (tracked == nullptr) return;
    tracked->buffer = &buffer;
    tracked->home = home;
  }

  Tracked* touch(const Scalar* data) {
    const auto found = owners_.find(data);
    if (found == owners_.end()) return nullptr;
    Tracked& tracked = *found->second;
    if (!std::exchange(tracked.is_used, true)) tracked.allocated.first = position_;
    tracked.allocated.last = position_;
    return &tracked;
  }

  void use(const ir::Buffer* buffer, std::vector<ir::Extent> extents, const Nest* nest) {
    Tracked* tracked = touch(buffer->data);
    if (tracked == nullptr) return;
    tracked->is_whole |=
        buffer != tracked->buffer || extents.size() != tracked->allocated.shape.size();
    tracked->allocated.is_certain &= nest->is_launched || is_device_entry_;
    if (!tracked->is_whole) tracked->uses.push_back({nest, std::move(extents)});
  }

  void visit(const Scalar* scalar, const Nest* nest) {
    if (scalar->is(ScalarKind::load)) {
      // A matched buffer's place in its source has been counted.
      if (const auto source = sources_.find(scalar->buffer); source != sources_.end()) {
        touch(source->second->data);
      } else if (owners_.contains(scalar->buffer->data)) {
        std::vector<ir::Extent> extents;
        for (const Scalar* index : scalar->indices()) extents.push_back({index});
        use(scalar->buffer, std::move(extents), nest);
      }
    } else if (scalar->is(ScalarKind::variable) || scalar->buffer != nullptr) {
      Tracked* tracked = touch(scalar->is(ScalarKind::variable) ? scalar : scalar->buffer->data);
      if (tracked != nullptr) tracked->is_whole = true;
    }
    for (const Scalar* operand : scalar->operands) visit(operand, nest);
  }

  const Nest* enter(const Nest* parent, Nest nest) {
    nest.parent = parent;
    nest.depth = parent->depth + 1;
    nest.is_launched = parent->is_launched || !nest.thread.empty();
    return &nests_.emplace_back(nest);
  }

  void visit(const ir::Block& block, const Nest* nest) {
    for (const ir::Axis& axis : block.axes) values_[axis.variable] = resolved(axis.value);
    if (block.value != nullptr) nest = enter(nest, {.condition = block.value});
    for (const ir::Buffer* buffer : block.allocations) allocate(*buffer, nullptr);
    for (const ir::MatchedBuffer& match : block.matches) {
      const auto outer = sources_.find(match.source.buffer);
      if (outer == sources_.end()) use(match.source.buffer, match.source.extents, nest);
      const ir::Buffer* source = outer != sources_.end() ? outer->second : match.source.buffer;
      sources_[match.buffer] = source;
    }
    visit(block.init, nest);
    visit(block.body, nest);
  }

  // `T.SMEMPool` allocates an empty buffer, and states its size when it is committed.
  void size_pool(const Scalar* bytes) {
    const auto pool = std::find_if(tracked_.rbegin(), tracked_.rend(), [](const Tracked& each) {
      const AllocatedBuffer& buffer = each.allocated;
      return buffer.scope == "shared.dyn" && constant_bytes(buffer.shape, buffer.dtype) == 0;
    });
    if (pool == tracked_.rend() || bytes == nullptr) return;
    pool->allocated.name = "the pool";
    pool->allocated.shape = {resolved(bytes)};
    pool->is_whole = true;
  }

  void visit(const Statement& statement, const Nest* nest) {
    ++position_;
    if (const auto* block = statement.as<ir::Block>()) return visit(*block, nest);
    ir::for_each_scalar(statement, [&](const Scalar* scalar) { visit(scalar, nest); });
    if (const auto* loop = statement.as<ir::Loop>()) {
      nest =
          enter(nest, {.variable = loop->variable, .range = loop->range, .thread = loop->thread});
    } else if (const auto* launch = statement.as<ir::Launch>()) {
      const ir::Extent range{arithmetic::constant(arena_, 0, ir::dtypes::int32), launch->value};
      nest = enter(nest, {.variable = launch->variable, .range = range, .thread = launch->thread});
    } else if (const auto* branch = statement.as<ir::Branch>()) {
      visit(branch->body, enter(nest, {.condition = branch->value}));
      return visit(branch->alternative,
                   enter(nest, {.condition = branch->value, .outcome = false}));
    } else if (const auto* binding = statement.as<ir::Bind>()) {
      if (binding->value != nullptr) values_[binding->variable] = resolved(binding->value);
    } else if (const auto* allocation = statement.as<ir::Allocation>()) {
      const ir::Buffer& buffer = *allocation->buffer;
      if (buffer.scope != "local" || !ir::is_scalar_buffer(buffer)) allocate(buffer, nest);
    } else if (const auto* raw = statement.as<ir::RawAllocation>()) {
      const Scalar* data = raw->variable;
      const bool has_scope = data->type != nullptr && !data->type->text.empty();
      allocate({data->text, raw->span, has_scope ? data->type->text : "global", raw->dtype,
                raw->extents},
               data);
    } else if (const auto* view = statement.as<ir::Declaration>()) {
      if (const auto owner = owners_.find(view->value); owner != owners_.end())
        owners_.emplace(view->buffer->data, owner->second);
    } else if (const auto* annotation = statement.as<ir::Annotation>()) {
      is_device_entry_ |= annotation->key == "tirx.device_entry";
      if (annotation->key == "tirx.dyn_smem_bytes" || annotation->key == "tirx.pool_max_bytes")
        size_pool(annotation->value);
    }
    visit(statement.body, nest);
  }

  void visit(const ir::Statements& body, const Nest* nest) {
    const size_t outer_count = lasting_.size();
    for (const Statement* statement : body) {
      const bool was_certain = is_certain_;
      is_certain_ &= !is_decided_by_python(kernel_, *statement);
      visit(*statement, nest);
      is_certain_ = was_certain;
    }
    for (; lasting_.size() > outer_count; lasting_.pop_back())
      lasting_.back()->allocated.last = position_;
  }

  ir::Arena& arena_;
  const ir::PrimFunction& kernel_;
  const std::string_view scope_;
  size_t position_ = 0;
  bool is_certain_ = true;
  bool is_device_entry_ = false;
  std::deque<Nest> nests_;
  std::deque<Tracked> tracked_;
  std::vector<Tracked*> lasting_;                                     // to the end of their bodies
  std::unordered_map<const Scalar*, Tracked*> owners_;                // by pointer
  std::unordered_map<const ir::Buffer*, const ir::Buffer*> sources_;  // of matched buffers
  std::unordered_map<const Scalar*, const Scalar*> values_;
};

}  // namespace

std::vector<AllocatedBuffer> allocations_of(ir::Arena& arena, const ir::PrimFunction& kernel,
                                            std::string_view scope) {
  return AllocationFinder(arena, kernel, scope).run();
}

std::optional<double> constant_bytes(ir::Scalars shape, ir::DType dtype) {
  if (!dtype.is_known() || dtype.bits == 0 || dtype.is_scalable) return std::nullopt;
  double bytes = dtype.bits * dtype.lanes / 8.0;
  for (const Scalar* dimension : shape) {
    if (dimension->constant() < 0) return std::nullopt;
    bytes *= static_cast<double>(dimension->integer);
  }
  return std::ceil(bytes);
}

MemoryPeak peak_of(std::span<const AllocatedBuffer> buffers, const ByteCounter& count) {
  MemoryPeak peak;
  std::map<size_t, double> changes;
  for (const AllocatedBuffer& buffer : buffers) {
    const std::optional<double> bytes = count(buffer.shape, buffer.dtype);
    peak.is_exact &= bytes.has_value();
    changes[buffer.first] += bytes.value_or(0);
    changes[buffer.last + 1] -= bytes.value_or(0);
  }
  double live = 0;
  size_t moment = 0;
  for (const auto& [position, change] : changes) {
    live += change;
    if (live <= peak.bytes) continue;
    peak.bytes = live;
    moment = position;
  }
  for (const AllocatedBuffer& buffer : buffers) {
    if (buffer.first <= moment && moment <= buffer.last && count(buffer.shape, buffer.dtype) > 0)
      peak.buffers.push_back(&buffer);
  }
  return peak;
}

std::vector<ScopeUsage> usage_by_scope(ir::Arena& arena, const ir::PrimFunction& kernel,
                                       const ByteCounter& count) {
  std::map<std::string_view, std::vector<AllocatedBuffer>> scopes;
  for (AllocatedBuffer& buffer : allocations_of(arena, kernel))
    scopes[buffer.scope].push_back(std::move(buffer));
  std::vector<ScopeUsage> usage;
  for (const auto& [scope, buffers] : scopes) {
    const MemoryPeak peak = peak_of(buffers, count);
    if (!scope.empty()) usage.push_back({scope, peak.bytes, peak.is_exact});
  }
  return usage;
}

}  // namespace tvmscript::analysis::checks
