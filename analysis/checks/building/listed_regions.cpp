// Reports accesses that a block's `T.reads` or `T.writes` leaves out.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/checks/building/passes.h"
#include "analysis/checks/building/region_text.h"
#include "analysis/checks/building/rules.h"
#include "analysis/checks/faults/call_effects.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;
using ScalarKind = Scalar::Kind;

// The iteration of each loop that one walk follows. Without one, it finds what fails in all.
enum class Iteration : uint8_t { none, first, last, mixed };

struct BlockAccess {
  const Scalar* load = nullptr;
  bool is_write = false;
  // As the block at hand sees it, so maybe in the source of a matched buffer.
  const ir::Buffer* buffer = nullptr;
  ir::ScalarList indices;
};

bool lists(const std::vector<ir::Region>& regions, const ir::Buffer* buffer) {
  return std::ranges::count(regions, buffer, &ir::Region::buffer) != 0;
}

// How authors tell TVM to keep out of a block.
bool is_opaque_on_purpose(const ir::Block& block) {
  return block.declares_reads && block.declares_writes && block.reads.empty() &&
         block.writes.empty();
}

// TVM's own passes leave these out: an update of an output, and an index of a listed region.
bool is_implied_read(const ir::Block& block, const BlockAccess& read) {
  if (lists(block.writes, read.buffer) && (block.has_init || !lists(block.reads, read.buffer)))
    return true;
  bool is_index = false;
  for (const ir::Region& region : block.reads) {
    for (const ir::Extent& extent : region.extents) {
      ir::for_each_node(extent.min, [&](const Scalar* node) {
        is_index |= node->is(ScalarKind::load) && ir::structurally_equal(node, read.load);
      });
    }
  }
  return is_index;
}

// As in nearly all that TVM prints.
bool is_plainly_inside(const BlockAccess& access, const ir::Region& region) {
  return region.buffer == access.buffer &&
         std::ranges::equal(access.indices, region.extents,
                            [](const Scalar* index, const ir::Extent& extent) {
                              return ir::structurally_equal(index, extent.min);
                            });
}

class RegionChecker {
 public:
  RegionChecker(const Checker& checker, const ir::PrimFunction& kernel)
      : checker_(checker), arena_(checker.arena), kernel_(kernel) {}

  void run() {
    for (const ir::Parameter& parameter : kernel_.parameters) define(parameter.buffer);
    visit(kernel_.body);
    if (!needs_samples_ || has_exits_) return;
    for (const Iteration sample : {Iteration::first, Iteration::last, Iteration::mixed}) {
      sample_ = sample;
      visit(kernel_.body);
    }
  }

 private:
  struct Origin {
    size_t depth = 0;  // how many blocks hold its definition
    const ir::Region* source = nullptr;
  };

  // A mutable scalar is a variable to its author, and views are left undefined.
  void define(const ir::Buffer* buffer, const ir::Region* source = nullptr) {
    if (buffer != nullptr && buffer->has_rank) origins_[buffer] = {blocks_.size(), source};
  }

  const Scalar* value_of(const Scalar* scalar) const {
    return arithmetic::substitute(arena_, scalar, [&](const Scalar* variable) {
      const auto found = values_.find(variable);
      return found != values_.end() ? found->second : nullptr;
    });
  }

  void bind(const Scalar* variable, const Scalar* value) {
    if (sample_ != Iteration::none && value != nullptr) values_[variable] = value_of(value);
  }

  // Whether a walk goes on where `condition` has the value `outcome`.
  bool reaches(const Scalar* condition, bool outcome = true) const {
    return sample_ == Iteration::none || condition == nullptr ||
           value_of(condition)->constant() == (outcome ? 1 : 0);
  }

  // False if there is none.
  bool choose_iteration(const Scalar* variable, const Scalar* min, const Scalar* extent,
                        bool is_dense = true) {
    if (sample_ == Iteration::none) return true;
    extent = value_of(extent);
    const bool is_size = extent->is(ScalarKind::variable) && is_run_time(kernel_, extent);
    const int64_t count = extent->constant().value_or(is_size ? 2 : 1);
    if (count < 1) return false;
    const int64_t offset = sample_ == Iteration::first || !is_dense ? 0
                           : sample_ == Iteration::last             ? count - 1
                                                                    : ++loop_count_ % count;
    bind(variable, min != nullptr ? arithmetic::combine(arena_, ScalarKind::add, min, offset)
                                  : arithmetic::constant(arena_, offset, variable->dtype));
    return true;
  }

  bool is_outside(const BlockAccess& access, const ir::Region& region) const {
    if (region.buffer != access.buffer) return true;
    for (size_t i = 0; i < std::min(access.indices.size(), region.extents.size()); ++i) {
      const auto [min, extent] = region.extents[i];
      const Scalar* distance = arithmetic::combine(arena_, ScalarKind::subtract,
                                                   value_of(access.indices[i]), value_of(min));
      const auto offset =
          arithmetic::simplify(arena_, distance, arithmetic::Variables::any)->constant();
      if (offset && (*offset < 0 || *offset >= value_of(extent)->constant().value_or(INT64_MAX)))
        return true;
    }
    return false;
  }

  // " when vi = 7".
  std::string witness(const BlockAccess& access, const ir::Region& listed) const {
    ir::ScalarList places = access.indices;
    for (const ir::Extent& extent : listed.extents) places.push_back(extent.min);
    std::vector<const Scalar*> variables;
    std::string text;
    for (const Scalar* index : places) {
      ir::for_each_node(index, [&](const Scalar* node) {
        if (!node->is(ScalarKind::variable) || std::ranges::count(variables, node) != 0) return;
        variables.push_back(node);
        if (const auto value = value_of(node)->constant())
          text += fmt::format("{} {} = {}", text.empty() ? " when" : ",", node->text, *value);
      });
    }
    return text;
  }

  void report(size_t depth, const BlockAccess& access, const ir::Region* listed) {
    const ir::Block& block = *blocks_[depth];
    if (!reported_.emplace(&block, access.is_write).second) return;
    const std::string_view verb = access.is_write ? "writes" : "reads";
    std::vector<std::string> indices;
    for (const Scalar* index : access.indices) indices.push_back(ir::describe(index));
    const std::string element =
        fmt::format("{}[{}]", access.buffer->name, fmt::join(indices, ", "));
    const grammar::Span span = access.is_write ? block.writes_span : block.reads_span;
    Diagnostic& diagnostic = checker_.reporter.report(
        rules::unlisted_access, span,
        listed == nullptr
            ? fmt::format("the block {0} {1}, but its T.{0} does not list {2}", verb, element,
                          access.buffer->name)
            : fmt::format("the block {0} {1}, which is outside the {2} of its T.{0}{3}", verb,
                          element, describe(arena_, *listed), witness(access, *listed)));
    diagnostic.note(access.load->span ? access.load->span : statement_span_,
                    access.is_write ? "written here" : "read here");
    // Example values must not find their way into the text.
    if (!checker_.reporter.reports.assumptions.empty()) return;
    arithmetic::BuffersByPointer outside;
    for (const auto& [buffer, origin] : origins_) {
      if (origin.depth <= depth) outside[buffer->data] = buffer;
    }
    if (auto text = inferred_regions_text(checker_, kernel_, block, outside, access.is_write))
      diagnostic.fix(fmt::format("List what the block {}", verb), {span, std::move(*text)});
  }

  // Whether one of them is of a view, which may be one of `buffer`.
  bool may_cover(const std::vector<ir::Region>& regions, const ir::Buffer* buffer) const {
    return std::ranges::any_of(regions, [&](const ir::Region& region) {
      const auto origin = origins_.find(region.buffer);
      if (origin == origins_.end()) return !ir::is_scalar_buffer(*region.buffer);
      return origin->second.source != nullptr && origin->second.source->buffer == buffer;
    });
  }

  // False if the blocks further out need not list the access either, or not yet.
  bool check_in_block(size_t depth, const BlockAccess& access) {
    const ir::Block* block = blocks_[depth];
    if (is_opaque_on_purpose(*block) || block->is_open) return false;
    if (!(access.is_write ? block->writes_span : block->reads_span))
      return access.is_write || !block->has_init || !lists(block->writes, access.buffer);
    const std::vector<ir::Region>& regions = access.is_write ? block->writes : block->reads;
    const auto is_inside = [&](const ir::Region& each) { return is_plainly_inside(access, each); };
    if (std::ranges::any_of(regions, is_inside)) return true;
    if (!access.is_write && is_implied_read(*block, access)) return false;
    if (may_cover(regions, access.buffer)) return true;
    const auto listed = std::ranges::find(regions, access.buffer, &ir::Region::buffer);
    if (listed != regions.end()) {
      // Once it is scheduled, nothing depends on how much of a buffer is listed.
      if (is_scheduled(kernel_)) return true;
      needs_samples_ = true;
      const auto misses = [&](const ir::Region& each) { return is_outside(access, each); };
      if (!std::ranges::all_of(regions, misses)) return true;
    }
    report(depth, access, listed != regions.end() ? &*listed : nullptr);
    return false;
  }

  void move_to_source(BlockAccess& access, const ir::Region& source) const {
    ir::ScalarList indices;
    for (const ir::Extent& extent : source.extents) indices.push_back(extent.min);
    auto inner = access.indices.rbegin();
    for (auto outer = indices.rbegin(); outer != indices.rend() && inner != access.indices.rend();
         ++outer, ++inner)
      *outer = arithmetic::combine(arena_, ScalarKind::add, *outer, *inner);
    access.buffer = source.buffer;
    access.indices = std::move(indices);
  }

  void check(const Scalar* load, bool is_write) {
    BlockAccess access{
        load, is_write, load->buffer, {load->operands.begin(), load->operands.end()}};
    for (size_t depth = blocks_.size(); depth-- > 0;) {
      auto origin = origins_.find(access.buffer);
      for (; origin != origins_.end() && origin->second.depth > depth;
           origin = origins_.find(access.buffer)) {
        if (origin->second.source == nullptr) return;
        move_to_source(access, *origin->second.source);
      }
      if (origin == origins_.end() || !check_in_block(depth, access)) return;
    }
  }

  // The call may read the element or write it, so either list will do.
  void check_passed(const Scalar* load) {
    const auto origin = origins_.find(load->buffer);
    if (origin == origins_.end() || origin->second.depth >= blocks_.size()) return;
    const ir::Block& block = *blocks_.back();
    if (!block.reads_span || !block.writes_span || block.is_open || is_opaque_on_purpose(block) ||
        may_cover(block.reads, load->buffer) || may_cover(block.writes, load->buffer) ||
        lists(block.reads, load->buffer) || lists(block.writes, load->buffer) ||
        !reported_.emplace(&block, true).second)
      return;
    checker_.reporter
        .report(
            rules::unlisted_access, block.writes_span,
            fmt::format("the block passes {} to a call, but neither T.reads nor T.writes lists {}",
                        ir::describe(load), load->buffer->name))
        .note(load->span ? load->span : statement_span_, "passed here");
  }

  void visit(const Scalar* scalar) {
    has_exits_ |= scalar->is_call("break_loop") || scalar->is_call("continue_loop") ||
                  scalar->is_call("ret") || scalar->is_call("thread_return");
    // Whoever gets an address may read or write through it.
    if (!scalar->is_symbolic || scalar->is_call("address_of")) return;
    if (scalar->is_choice() && scalar->operands.size() == 3) {
      visit(scalar->condition());
      if (reaches(scalar->condition())) visit(scalar->if_true());
      if (reaches(scalar->condition(), false)) visit(scalar->if_false());
      return;
    }
    if (scalar->is(ScalarKind::load)) check(scalar, false);
    const bool may_write = scalar->is(ScalarKind::call) && effect_of(*scalar) != CallEffect::pure;
    for (const Scalar* operand : scalar->operands) {
      if (may_write && operand->is(ScalarKind::load)) {
        check_passed(operand);
      } else {
        visit(operand);
      }
    }
  }

  void visit(const ir::Block& block) {
    for (const ir::Axis& axis : block.axes) bind(axis.variable, axis.value);
    if (!reaches(block.value)) return;
    blocks_.push_back(&block);
    for (const ir::Buffer* buffer : block.allocations) define(buffer);
    for (const ir::MatchedBuffer& match : block.matches) define(match.buffer, &match.source);
    visit(block.init);
    visit(block.body);
    blocks_.pop_back();
  }

  void visit(const Statement& statement) {
    if (is_decided_by_python(kernel_, statement)) return;
    if (const auto* block = statement.as<ir::Block>()) return visit(*block);
    statement_span_ = statement.span;
    if (statement.value != nullptr) visit(statement.value);
    bool is_entered = true;
    if (const auto* store = statement.as<ir::Store>()) {
      for (const Scalar* index : store->target->indices()) visit(index);
      if (reaches(store->predicate)) check(store->target, true);
    } else if (const auto* loop = statement.as<ir::Loop>()) {
      visit(loop->range.extent);
      is_entered = choose_iteration(loop->variable, loop->range.min, loop->range.extent,
                                    loop->step == nullptr);
    } else if (const auto* launch = statement.as<ir::Launch>()) {
      is_entered = choose_iteration(launch->variable, nullptr, launch->value);
    } else if (const auto* branch = statement.as<ir::Branch>()) {
      if (reaches(branch->value)) visit(branch->body);
      if (reaches(branch->value, false)) visit(branch->alternative);
      return;
    } else if (const auto* binding = statement.as<ir::Bind>()) {
      bind(binding->variable, binding->value);
    } else if (const auto* allocation = statement.as<ir::Allocation>()) {
      if (allocation->function_span || !ir::is_scalar_buffer(*allocation->buffer))
        define(allocation->buffer);
    } else if (statement.is(Statement::Kind::while_loop)) {
      is_entered = reaches(statement.value);
    }
    has_exits_ |= statement.is(Statement::Kind::break_loop) ||
                  statement.is(Statement::Kind::continue_loop) ||
                  statement.is(Statement::Kind::return_value);
    if (is_entered) visit(statement.body);
  }

  void visit(const ir::Statements& body) {
    for (const Statement* statement : body) visit(*statement);
  }

  const Checker& checker_;
  ir::Arena& arena_;
  const ir::PrimFunction& kernel_;
  Iteration sample_ = Iteration::none;
  bool needs_samples_ = false;
  bool has_exits_ = false;  // so a sample may not get as far as the walk does
  int64_t loop_count_ = 0;
  grammar::Span statement_span_;
  std::vector<const ir::Block*> blocks_;
  std::unordered_map<const ir::Buffer*, Origin> origins_;
  std::unordered_map<const Scalar*, const Scalar*> values_;
  std::set<std::pair<const ir::Block*, bool>> reported_;
};

}  // namespace

void check_listed_regions(const Checker& checker, const ir::PrimFunction& kernel) {
  // Passes leave stale lists behind, which are nobody's to mend.
  if (checker.is_dump) return;
  bool has_lists = false;
  ir::for_each_statement(kernel.body, [&](const Statement& statement) {
    const auto* block = statement.as<ir::Block>();
    has_lists |= block != nullptr && (block->reads_span || block->writes_span) &&
                 !is_opaque_on_purpose(*block);
  });
  if (has_lists) RegionChecker(checker, kernel).run();
}

}  // namespace tvmscript::analysis::checks
