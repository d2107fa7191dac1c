// Walks a kernel with the loops and conditions around each access, and reports those that overrun.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/conditions.h"
#include "analysis/tir/overrun.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/warnings.h"

namespace tvmscript::analysis::tir {
namespace {

using arithmetic::combine;
using ir::Scalar;
using ir::Statement;
using Kind = Scalar::Kind;

constexpr int64_t largest_tiny_extent = 2;

bool is_jump(const Statement& statement) {
  if (statement.is(Statement::Kind::evaluate) && statement.value) {
    const Scalar& value = *statement.value;
    return value.is_call("break_loop") || value.is_call("continue_loop") || value.is_call("ret") ||
           value.is_call("thread_return");
  }
  return statement.is(Statement::Kind::break_loop) ||
         statement.is(Statement::Kind::continue_loop) ||
         statement.is(Statement::Kind::return_value);
}

bool is_continue(const Statement& statement) {
  return statement.is(Statement::Kind::continue_loop) ||
         (statement.value && statement.value->is_call("continue_loop"));
}

bool is_break(const Statement& statement) {
  return statement.is(Statement::Kind::break_loop) ||
         (statement.value && statement.value->is_call("break_loop"));
}

// Which jumps count: each kind includes the one before.
enum class Jumps : uint8_t { returns, breaks, continues };

// Whether `body` may be left by a jump. A `break` or a `continue` ends at its own loop.
bool holds_jump(const ir::Statements& body, Jumps counted) {
  return std::ranges::any_of(body, [&](const Statement* statement) {
    if (is_continue(*statement)) return counted == Jumps::continues;
    if (is_jump(*statement)) return counted != Jumps::returns || !is_break(*statement);
    const auto* branch = statement->as<ir::Branch>();
    const bool is_loop =
        statement->is(Statement::Kind::loop) || statement->is(Statement::Kind::while_loop);
    return holds_jump(statement->body, is_loop ? Jumps::returns : counted) ||
           (branch && holds_jump(branch->alternative, counted));
  });
}

// The mutable scalars that are assigned once, right where they are made. From 0.25 that is what a
// plain `row = i * 4` gives.
std::unordered_set<const ir::Buffer*> settled_scalars(const ir::Statements& body) {
  std::unordered_set<const ir::Buffer*> settled;
  const Statement* previous = nullptr;
  bool has_opaque = false;
  const auto note_escapes = [&](const Scalar* node) {
    if (!node->is(Kind::load)) settled.erase(node->buffer);
    // An intrinsic may write to its operand.
    if (!node->is(Kind::call) || node->is_call("if_then_else")) return;
    for (const Scalar* operand : node->operands) settled.erase(operand->buffer);
  };
  ir::for_each_statement(body, [&](const Statement& statement) {
    has_opaque |= statement.is(Statement::Kind::opaque);
    const auto* made = previous ? previous->as<ir::Allocation>() : nullptr;
    previous = &statement;
    if (const auto* store = statement.as<ir::Store>()) {
      const ir::Buffer* buffer = store->target->buffer;
      if (made && made->buffer == buffer && ir::is_scalar_buffer(*buffer) &&
          buffer->scope == "local") {
        settled.insert(buffer);
      } else {
        settled.erase(buffer);
      }
    }
    if (settled.empty()) return;
    ir::for_each_scalar(statement,
                        [&](const Scalar* scalar) { ir::for_each_node(scalar, note_escapes); });
  });
  if (has_opaque) settled.clear();
  return settled;
}

// "i + 1 is 16 when i = 15".
std::string describe_overrun(std::string_view subject, const Scalar* written,
                             const Overrun& overrun) {
  std::string text = fmt::format("{} {}", subject, ir::describe(written));
  bool is_loop = overrun.choices.size() == 1 && overrun.choices[0].loop->variable == written;
  if (ir::describe(written) != ir::describe(overrun.index)) {
    text += fmt::format(" {} {}", overrun.choices.empty() ? "is" : "reaches",
                        ir::describe(overrun.index));
  } else {
    text += " is out of bounds";
  }
  for (size_t i = 0; i < overrun.choices.size() && !is_loop; ++i) {
    const auto& [loop, value] = overrun.choices[i];
    text += fmt::format("{}{} = {}", i == 0 ? " when " : ", ", loop->variable->text,
                        ir::describe(value));
  }
  return text;
}

std::string describe_extent(const ir::Buffer& buffer, size_t dimension) {
  const Scalar* extent = buffer.shape[dimension];
  std::string count =
      extent->constant() ? counted(extent->integer, "element") : ir::describe(extent) + " elements";
  if (buffer.shape.size() == 1) return fmt::format("{} has {}", buffer.name, count);
  return fmt::format("dimension {} of {} has {}", dimension, buffer.name, count);
}

void note_loops(Diagnostic& diagnostic, const Overrun& overrun) {
  for (const auto& [loop, value] : overrun.choices) {
    diagnostic.note(loop->span, fmt::format("{} takes the value {} here", loop->variable->text,
                                            ir::describe(value)));
  }
}

class AccessChecker {
 public:
  AccessChecker(Context& context, const ir::PrimFunction& function)
      : context_(context),
        arena_(context.arena),
        function_(function),

        settled_(settled_scalars(function.body)) {
    for (const ir::Parameter& parameter : function.parameters) {
      if (parameter.buffer) note_sizes(*parameter.buffer, false);
    }
    ir::for_each_statement(function.body, [&](const Statement& statement) {
      has_jumps_ |= is_jump(statement);
      if (const auto* allocation = statement.as<ir::Allocation>())
        note_sizes(*allocation->buffer, true);
      if (const auto* block = statement.as<ir::Block>()) {
        for (const ir::Buffer* buffer : block->allocations) note_sizes(*buffer, true);
      }
    });
  }

  void visit(const ir::Statements& body) {
    size_t guard_count = surroundings_.guards.size();
    for (const Statement* statement : body) {
      visit(*statement);
      if (statement->is(Statement::Kind::assertion)) push_guard(statement->value, true);
      if (has_jumps_) guard_what_follows(*statement);
    }
    surroundings_.guards.resize(guard_count);
  }

 private:
  // The extents of an allocation may also hold loop variables, which are no sizes.
  void note_sizes(const ir::Buffer& buffer, bool is_allocated) {
    for (const Scalar* extent : buffer.shape) {
      ir::for_each_node(extent, [&](const Scalar* part) {
        if (part->is(Kind::variable) && (!is_allocated || is_parameter(part)))
          surroundings_.sizes.insert(part);
      });
    }
  }

  // In terms of loop variables and free symbols.
  const Scalar* resolved(const Scalar* scalar) const {
    if (!scalar->is_symbolic) return scalar;
    const auto found = values_.find(scalar->is(Kind::load) ? scalar->buffer->data : scalar);
    if (found != values_.end() && found->second->dtype == scalar->dtype &&
        (!scalar->is(Kind::load) || settled_.contains(scalar->buffer)))
      return found->second;
    if (scalar->operands.empty()) return scalar;
    ir::ScalarList operands;
    for (const Scalar* operand : scalar->operands) operands.push_back(resolved(operand));
    return arithmetic::rebuild(arena_, scalar, operands);
  }

  void push_guard(const Scalar* condition, bool outcome) {
    surroundings_.guards.push_back({condition, outcome, surroundings_.loops.size()});
  }

  // Of the iterations of the loops so far, we cannot tell which get here.
  void push_unknown_guard() { push_guard(ir::make_opaque(arena_, {}), true); }

  void guard_what_follows(const Statement& statement) {
    const auto* branch = statement.as<ir::Branch>();
    if (branch && !branch->has_alternative && branch->body.size() == 1 &&
        is_jump(*branch->body[0])) {
      push_guard(branch->value, false);
    } else if (holds_jump({&statement}, Jumps::continues)) {
      push_unknown_guard();
    }
  }

  template <typename Part>
  void visit_guarded(const Scalar* condition, bool outcome, const Part& part) {
    if (condition->constant() && (condition->integer != 0) != outcome) return;
    push_guard(condition, outcome);
    visit(part);
    surroundings_.guards.pop_back();
  }

  void visit(const Statement& statement) {
    if (const auto* block = statement.as<ir::Block>()) return visit_block(*block);
    if (const auto* loop = statement.as<ir::Loop>())
      return visit_loop(*loop, loop->variable, loop->range, loop->step);
    if (const auto* launch = statement.as<ir::Launch>()) {
      return visit_loop(*launch, launch->variable,
                        {arithmetic::constant(arena_, 0, launch->value->dtype), launch->value},
                        nullptr);
    }
    // Python may skip what an opaque statement or condition holds, for the very reason it overruns.
    if (statement.is(Statement::Kind::opaque)) return;
    if (statement.value) visit(statement.value);
    if (const auto* store = statement.as<ir::Store>(); store && !store->predicate) {
      visit(store->target);
      const ir::Buffer* buffer = store->target->buffer;
      if (settled_.contains(buffer)) values_[buffer->data] = resolved(store->value);
    }
    if (const auto* view = statement.as<ir::Declaration>(); view && is_parameter(view->value))
      pointer_views_.insert(view->buffer);
    if (const auto* bind = statement.as<ir::Bind>(); bind && bind->value)
      values_[bind->variable] = resolved(bind->value);
    if (const auto* branch = statement.as<ir::Branch>()) {
      if (branch->value->is(Kind::opaque)) return;
      visit_guarded(branch->value, true, branch->body);
      visit_guarded(branch->value, false, branch->alternative);
    } else if (statement.is(Statement::Kind::while_loop) ||
               statement.is(Statement::Kind::assertion)) {
      visit_guarded(statement.value, true, statement.body);
    } else {
      visit(statement.body);
    }
  }

  void visit_loop(const Statement& loop, const Scalar* variable, ir::Extent range,
                  const Scalar* step) {
    visit(range.min);
    visit(range.extent);
    if (range.extent->constant().value_or(1) <= 0) return;
    const Scalar* end = resolved(range.min->constant() == 0 && range.extent->is_opaque
                                     ? range.extent
                                     : combine(arena_, Kind::add, range.min, range.extent));
    surroundings_.loops.push_back(
        {variable, resolved(range.min), end, step, variable->span ? variable->span : loop.span});
    size_t guard_count = surroundings_.guards.size();
    if (has_jumps_ && loop.is(Statement::Kind::loop) && holds_jump(loop.body, Jumps::breaks))
      push_unknown_guard();
    visit(loop.body);
    surroundings_.guards.resize(guard_count);
    surroundings_.loops.pop_back();
  }

  void visit_block(const ir::Block& block) {
    size_t guard_count = surroundings_.guards.size();
    if (block.is_open) push_unknown_guard();
    if (block.value) push_guard(block.value, true);
    for (const ir::Axis& axis : block.axes) {
      if (!axis.value) continue;
      const Scalar* value = resolved(axis.value);
      // A wrong axis is one mistake, however many accesses use it.
      values_[axis.variable] =
          fits_axis(axis, value) ? value : ir::make_opaque(arena_, {}, value->dtype);
    }
    for (const ir::MatchedBuffer& match : block.matches) check_region(match.source);
    size_t outer_count = surroundings_.guards.size();
    for (const ir::Axis& axis : block.axes) {
      if (block.has_init && axis.kind == ir::Axis::Kind::reduce)
        push_guard(combine(arena_, Kind::equal, axis.variable, axis.domain.min), true);
    }
    visit(block.init);
    surroundings_.guards.resize(outer_count);
    visit(block.body);
    surroundings_.guards.resize(guard_count);
  }

  void visit(const Scalar* scalar) {
    if (!scalar->is_symbolic) return;
    ir::Scalars operands = scalar->operands;
    bool is_choice = scalar->is(Kind::select) || scalar->is_call("if_then_else");
    if (is_choice || scalar->is(Kind::logical_and) || scalar->is(Kind::logical_or)) {
      visit(operands[0]);
      visit_guarded(operands[0], !scalar->is(Kind::logical_or), operands[1]);
      if (is_choice) visit_guarded(operands[0], false, operands[2]);
      return;
    }
    // An address may point past the end, and reads nothing.
    if (scalar->is_call("address_of") && !operands.empty()) operands = operands[0]->operands;
    for (const Scalar* operand : operands) visit(operand);
    if (scalar->is(Kind::load) && scalar->span && !scalar->detail) check_load(*scalar);
  }

  // Guards are resolved only here, since few accesses get this far.
  std::optional<Overrun> overrun_of(const Scalar* index, const Scalar* extent) {
    if (is_plainly_inside(surroundings_, index, extent) || reported_.contains({index, extent}))
      return std::nullopt;
    for (Guard& guard : surroundings_.guards) guard.condition = resolved(guard.condition);
    std::optional<Overrun> overrun = find_overrun(arena_, surroundings_, index, extent);
    if (overrun) reported_.insert({index, extent});
    return overrun;
  }

  bool fits_axis(const ir::Axis& axis, const Scalar* value) {
    if (axis.domain.min->constant() != 0) return true;
    std::optional<Overrun> overrun = overrun_of(value, resolved(axis.domain.extent));
    if (!overrun) return !reported_.contains({value, resolved(axis.domain.extent)});
    note_loops(context_.report(rules::axis_out_of_range, axis.span,
                               fmt::format("{}, but the axis {} has extent {}",
                                           describe_overrun("the value", axis.value, *overrun),
                                           axis.variable->text, ir::describe(axis.domain.extent))),
               *overrun);
    return false;
  }

  bool is_parameter(const Scalar* pointer) const {
    return std::ranges::any_of(function_.parameters, [&](const ir::Parameter& parameter) {
      return parameter.buffer == nullptr && parameter.variable == pointer;
    });
  }

  // One element over a bare pointer is how scripts say that they do not know the size.
  bool has_extents(const ir::Buffer& buffer) const {
    if (buffer.shape.size() != 1 || buffer.shape[0]->constant().value_or(2) > 1)
      return buffer.has_rank;
    return !pointer_views_.contains(&buffer) && !is_parameter(buffer.data);
  }

  // A vector that is longer than a row is meant to take in the following rows.
  static bool may_span_rows(const Scalar& load, const Scalar* reach) {
    const std::optional<int64_t> row = load.buffer->shape.back()->constant();
    return load.operands.size() > 1 && row && reach->constant() >= row;
  }

  void check_region(const ir::Region& region) {
    const ir::Buffer* buffer = region.buffer;
    if (!buffer || !region.span || !has_extents(*buffer) ||
        buffer->shape.size() != region.extents.size())
      return;
    for (size_t i = 0; i < region.extents.size(); ++i) {
      const auto [first, count] = region.extents[i];
      if (count->constant().value_or(0) <= 0) continue;
      if (check_index(*buffer, region.span, i,
                      combine(arena_, Kind::add, first, count->integer - 1)))
        check_index(*buffer, region.span, i, first);
    }
  }

  void check_load(const Scalar& load) {
    const ir::Buffer& buffer = *load.buffer;
    if (!has_extents(buffer) || buffer.shape.size() != load.operands.size()) return;
    for (size_t i = 0; i < load.operands.size(); ++i) {
      const Scalar* index = load.operands[i];
      if (index->dtype.is_any_float() && reported_.insert({index, nullptr}).second) {
        context_.report(rules::float_index, load.span,
                        fmt::format("the index {} is {}, but {} needs an integer",
                                    ir::describe(index), ir::to_string(index->dtype), buffer.name));
      } else if (index->is(Kind::ramp) && !index->dtype.is_scalable) {
        const Scalar* reach =
            combine(arena_, Kind::multiply, index->operands[1], index->dtype.lanes - 1);
        if (may_span_rows(load, reach) ||
            check_index(buffer, load.span, i,
                        combine(arena_, Kind::add, index->operands[0], reach)))
          check_index(buffer, load.span, i, index->operands[0]);
      } else if (!index->dtype.is_vector()) {
        check_index(buffer, load.span, i, index);
      }
    }
  }

  // False after a report.
  bool check_index(const ir::Buffer& buffer, grammar::Span span, size_t dimension,
                   const Scalar* written) {
    const Scalar* index = resolved(written);
    std::optional<Overrun> overrun = overrun_of(index, resolved(buffer.shape[dimension]));
    if (!overrun) return check_tiny_extent(buffer, span, dimension, index);
    std::string limit =
        overrun->is_negative
            ? fmt::format("the indices of {} start at 0 and do not wrap around", buffer.name)
            : describe_extent(buffer, dimension);
    Diagnostic& diagnostic = context_.report(
        rules::index_out_of_bounds, span,
        fmt::format("{}: {}", describe_overrun("the index", written, *overrun), limit));
    note_loops(diagnostic, *overrun);
    if (buffer.span && !overrun->is_negative)
      diagnostic.note(buffer.span, fmt::format("{} is declared here", buffer.name));
    return false;
  }

  // The size may be a factory's parameter, since a hint claims nothing.
  bool check_tiny_extent(const ir::Buffer& buffer, grammar::Span span, size_t dimension,
                         const Scalar* index) {
    const Scalar* extent = buffer.shape[dimension];
    if (!index->is(Kind::variable) || extent->constant().value_or(INT64_MAX) > largest_tiny_extent)
      return true;
    const std::vector<Iteration>& loops = surroundings_.loops;
    auto loop = std::find_if(loops.begin(), loops.end(),
                             [&](const Iteration& other) { return other.variable == index; });
    if (loop == loops.end()) return true;
    const Scalar* size = loop->end;
    bool is_symbol =
        size->is(Kind::opaque) ? !size->text.empty() : surroundings_.sizes.contains(size);
    bool is_guarded = std::ranges::any_of(surroundings_.guards, [&](const Guard& guard) {
      return guard.depth > static_cast<size_t>(loop - loops.begin()) ||
             arithmetic::uses(guard.condition, size);
    });
    if (!is_symbol || is_guarded || !reported_.insert({index, extent}).second) return true;
    context_
        .report(rules::tiny_symbol, span,
                fmt::format("{} runs over {}, but {}, so this fits only if {} is at most {}",
                            index->text, size->text, describe_extent(buffer, dimension), size->text,
                            extent->integer))
        .note(loop->span, fmt::format("the loop over {}", size->text));
    return false;
  }

  Context& context_;
  ir::Arena& arena_;
  const ir::PrimFunction& function_;
  bool has_jumps_ = false;
  const std::unordered_set<const ir::Buffer*> settled_;
  std::unordered_set<const ir::Buffer*> pointer_views_;
  Surroundings surroundings_;
  // Of axes and bindings, and of settled scalars under their pointers.
  std::unordered_map<const Scalar*, const Scalar*> values_;
  std::set<std::pair<const Scalar*, const Scalar*>> reported_;  // indices with their extents
};

}  // namespace

void check_accesses(Context& context, const ir::PrimFunction& function) {
  AccessChecker(context, function).visit(function.body);
}

}  // namespace tvmscript::analysis::tir
