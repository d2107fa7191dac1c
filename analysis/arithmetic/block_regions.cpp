// Infers the regions that a block reads and writes, as TVM's parser does.
#include "analysis/arithmetic/block_regions.h"

#include <functional>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/integer_set.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ScalarKind = ir::Scalar::Kind;
using Sets = std::vector<IntegerSet>;

struct Access {
  const ir::Buffer* buffer;
  Sets sets;
  grammar::Span span;  // of the first
};

// Finds what one block reads and writes. The blocks inside it are complete already.
class RegionDetector {
 public:
  RegionDetector(ir::Arena& arena, const BuffersByPointer& buffers, const ir::Block& block)
      : arena_(arena), buffers_(buffers), block_(block) {
    for (const ir::MatchedBuffer& match : block.matches) {
      if (is_known(match.source.buffer)) matches_[match.buffer->data] = &match;
    }
    visit(block.init);
    visit(block.body);
  }

  std::vector<ir::Region> writes() { return regions_of(writes_); }

  // A reduction's reads of its own output do not count.
  std::vector<ir::Region> reads() {
    if (block_.has_init) {
      std::erase_if(reads_,
                    [&](const Access& read) { return find(writes_, read.buffer) != nullptr; });
    }
    return regions_of(reads_);
  }

  // The first buffer whose pointer is passed on, and where.
  const ir::Buffer* escaped = nullptr;
  grammar::Span escape_span;

 private:
  static Access* find(std::vector<Access>& accesses, const ir::Buffer* buffer) {
    for (Access& access : accesses) {
      if (access.buffer == buffer) return &access;
    }
    return nullptr;
  }

  const ir::Buffer* buffer_at(const ir::Scalar* pointer) const {
    if (const auto match = matches_.find(pointer); match != matches_.end())
      return match->second->buffer;
    const auto found = buffers_.find(pointer);
    return found != buffers_.end() ? found->second : nullptr;
  }

  bool is_known(const ir::Buffer* buffer) const { return buffer_at(buffer->data) != nullptr; }

  IntegerSet relaxed(ir::Extent extent) {
    return evaluate_set(arena_, set_of_extent(arena_, extent), domains_);
  }

  // The part of the matched region that `sets` of the matching buffer cover.
  Sets in_source(const ir::MatchedBuffer& match, const Sets& sets) {
    const ir::Region whole = whole_region(arena_, match.buffer);
    const size_t dropped = match.source.extents.size() - sets.size();
    Sets converted;
    for (size_t i = 0; i < match.source.extents.size(); ++i) {
      ir::Extent extent = match.source.extents[i];
      if (i >= dropped) {
        const ir::Extent part = cover(arena_, sets[i - dropped], whole.extents[i - dropped]);
        extent = {combine(arena_, ScalarKind::add, extent.min, part.min), part.extent};
      }
      converted.push_back(relaxed(extent));
    }
    return converted;
  }

  void record(std::vector<Access>& accesses, const ir::Buffer* buffer, Sets sets,
              grammar::Span span) {
    if (!is_known(buffer) || sets.size() != buffer->shape.size()) return;
    if (const auto match = matches_.find(buffer->data); match != matches_.end()) {
      if (sets.size() != match->second->buffer->shape.size() ||
          sets.size() > match->second->source.extents.size())
        return;
      sets = in_source(*match->second, sets);
      buffer = match->second->source.buffer;
      if (sets.size() != buffer->shape.size()) return;
    }
    Access* earlier = find(accesses, buffer);
    if (earlier == nullptr)
      return accesses.push_back({buffer, std::move(sets), span ? span : statement_span_});
    for (size_t i = 0; i < sets.size(); ++i)
      earlier->sets[i] = unite(arena_, earlier->sets[i], sets[i]);
  }

  // Bound values have been substituted themselves, so one pass is enough.
  const ir::Scalar* through_bindings(const ir::Scalar* scalar) {
    if (bindings_.empty()) return scalar;
    return substitute(arena_, scalar, [&](const ir::Scalar* variable) {
      const auto found = bindings_.find(variable);
      return found != bindings_.end() ? found->second : nullptr;
    });
  }

  void record_element(std::vector<Access>& accesses, const ir::Scalar* load) {
    Sets sets;
    for (const ir::Scalar* index : load->operands) {
      sets.push_back(evaluate_set(arena_, through_bindings(index), domains_));
    }
    record(accesses, load->buffer, std::move(sets), load->span);
  }

  void record_escape(const ir::Buffer* buffer) {
    if (escaped != nullptr || buffer == nullptr) return;
    escaped = buffer;
    escape_span = statement_span_;
  }

  void visit_access_pointer(const ir::Scalar* call) {
    const ir::Buffer* buffer = buffer_at(call->operands[1]);
    const std::optional<int64_t> mask = call->operands[4]->constant();
    if (buffer == nullptr || !mask || (*mask & 3) == 0) return;
    if ((*mask & 3) == 3) return record_escape(buffer);
    Sets sets;
    for (const ir::Extent& extent : whole_region(arena_, buffer).extents)
      sets.push_back(relaxed(extent));
    record((*mask & 1) != 0 ? reads_ : writes_, buffer, std::move(sets), {});
  }

  void under_condition(const ir::Scalar* condition, bool outcome,
                       const std::function<void()>& action) {
    // A bound in terms of a binding would name it outside its scope.
    if (domains_.empty() || through_bindings(condition) != condition) return action();
    Domains outer = std::exchange(domains_, narrow(arena_, domains_, condition, outcome));
    action();
    domains_ = std::move(outer);
  }

  void visit(const ir::Scalar* scalar) {
    if (scalar->is_call("call_extern")) {
      for (const ir::Scalar* operand : scalar->operands) {
        if (operand->is(ScalarKind::reference) && operand->buffer != nullptr)
          record_escape(buffer_at(operand->buffer->data));
      }
    }
    if (!scalar->is_symbolic) return;
    if (scalar->is_call("tvm_access_ptr") && scalar->operands.size() == 5)
      return visit_access_pointer(scalar);
    if (scalar->is_call("if_then_else") && scalar->operands.size() == 3) {
      visit(scalar->operands[0]);
      under_condition(scalar->operands[0], true, [&] { visit(scalar->operands[1]); });
      return under_condition(scalar->operands[0], false, [&] { visit(scalar->operands[2]); });
    }
    if (scalar->is(ScalarKind::variable) && scalar->dtype.is_handle())
      record_escape(buffer_at(scalar));
    if (scalar->is(ScalarKind::load)) record_element(reads_, scalar);
    for (const ir::Scalar* operand : scalar->operands) visit(operand);
  }

  void visit_inner_block(const ir::Block& inner) {
    const auto bound = [&](const ir::Scalar* scalar) {
      return substitute(arena_, scalar, [&](const ir::Scalar* variable) -> const ir::Scalar* {
        for (const ir::Axis& axis : inner.axes) {
          if (axis.variable == variable) return axis.value;
        }
        return nullptr;
      });
    };
    for (const auto& [regions, accesses] :
         {std::pair{&inner.reads, &reads_}, {&inner.writes, &writes_}}) {
      for (const ir::Region& region : *regions) {
        Sets sets;
        for (const ir::Extent& extent : region.extents)
          sets.push_back(relaxed({bound(extent.min), bound(extent.extent)}));
        record(*accesses, region.buffer, std::move(sets), region.span);
      }
    }
  }

  void visit(const ir::Statement& statement) {
    statement_span_ = statement.span;
    if (const auto* inner = statement.as<ir::Block>()) return visit_inner_block(*inner);
    if (const auto* store = statement.as<ir::Store>()) {
      record_element(writes_, store->target);
      visit(store->value);
      for (const ir::Scalar* index : store->target->operands) visit(index);
    } else if (const auto* loop = statement.as<ir::Loop>()) {
      domains_[loop->variable] = set_of_extent(arena_, loop->range);
      visit(loop->range.min);
      visit(loop->range.extent);
      visit(loop->body);
      domains_.erase(loop->variable);
    } else if (const auto* branch = statement.as<ir::Branch>()) {
      visit(branch->value);
      under_condition(branch->value, true, [&] { visit(branch->body); });
      if (branch->has_alternative)
        under_condition(branch->value, false, [&] { visit(branch->alternative); });
    } else {
      if (const auto* binding = statement.as<ir::Bind>())
        bindings_[binding->variable] = through_bindings(binding->value);
      if (statement.value != nullptr && !statement.is(ir::Statement::Kind::declaration))
        visit(statement.value);
      visit(statement.body);
    }
  }

  void visit(const ir::Statements& statements) {
    for (const ir::Statement* statement : statements) visit(*statement);
  }

  std::vector<ir::Region> regions_of(const std::vector<Access>& accesses) {
    std::vector<ir::Region> regions;
    for (const Access& access : accesses) {
      regions.push_back(whole_region(arena_, access.buffer, access.span));
      for (size_t i = 0; i < access.sets.size(); ++i) {
        ir::Extent& extent = regions.back().extents[i];
        extent = region_extent(arena_, access.sets[i], extent);
      }
    }
    return regions;
  }

  ir::Arena& arena_;
  const BuffersByPointer& buffers_;
  const ir::Block& block_;
  std::unordered_map<const ir::Scalar*, const ir::MatchedBuffer*> matches_;
  std::unordered_map<const ir::Scalar*, const ir::Scalar*> bindings_;
  Domains domains_;
  std::vector<Access> reads_;
  std::vector<Access> writes_;
  grammar::Span statement_span_;
};

}  // namespace

BlockRegions infer_regions(ir::Arena& arena, const BuffersByPointer& buffers,
                           const ir::Block& block, bool wants_reads, bool wants_writes) {
  RegionDetector detector(arena, buffers, block);
  BlockRegions regions{.escaped = detector.escaped, .escape_span = detector.escape_span};
  if (wants_reads) regions.reads = detector.reads();
  if (wants_writes) regions.writes = detector.writes();
  return regions;
}

ir::Region whole_region(ir::Arena& arena, const ir::Buffer* buffer, grammar::Span span) {
  ir::Region region{.buffer = buffer, .span = span};
  for (const ir::Scalar* size : buffer->shape) {
    region.extents.push_back({ir::make_integer(arena, 0, ir::dtypes::int32), size});
  }
  return region;
}

}  // namespace tvmscript::analysis::arithmetic
