// Reports loops that TVM cannot unroll, vectorize or run in parallel.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/conditions.h"
#include "analysis/arithmetic/interval.h"
#include "analysis/checks/building/passes.h"
#include "analysis/checks/building/rules.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;
using ScalarKind = Scalar::Kind;
using Mode = ir::Loop::Mode;

// Two sizes of a symbol, to see whether an extent follows it.
constexpr arithmetic::Interval sample_sizes{1, 1001};

bool holds(const Scalar* scalar, std::initializer_list<ScalarKind> kinds) {
  return std::ranges::count(kinds, scalar->kind) != 0 ||
         std::ranges::any_of(scalar->operands,
                             [&](const Scalar* operand) { return holds(operand, kinds); });
}

// What stands around a statement.
struct OuterLoops {
  const ir::Loop* parallel = nullptr;
  const ir::Loop* vectorized = nullptr;
  bool is_on_gpu = false;
  bool is_device_entry = false;
  bool is_guarded = false;
};

class LoopChecker {
 public:
  LoopChecker(const Checker& checker, const ir::PrimFunction& kernel, const DeviceLimits& limits)
      : checker_(checker),
        kernel_(kernel),
        may_use_llvm_(limits.kind.empty() || limits.kind == "llvm") {}

  void visit(const ir::Statements& body, OuterLoops nest) {
    for (const Statement* statement : body) {
      nest.is_guarded |= statement->is(Statement::Kind::assertion);
      visit(*statement, nest);
    }
  }

 private:
  void visit(const Statement& statement, OuterLoops nest) {
    if (const auto* loop = statement.as<ir::Loop>()) {
      check(*loop, nest);
      if (loop->mode == Mode::parallel && repeats(*loop)) nest.parallel = loop;
      if (loop->mode == Mode::vectorized && repeats(*loop)) nest.vectorized = loop;
      nest.is_on_gpu |= loop->mode == Mode::thread_binding;
      ranges_.emplace_back(loop->variable, loop->range);
    } else if (const auto* launch = statement.as<ir::Launch>()) {
      nest.is_on_gpu = true;
      ranges_.emplace_back(launch->variable, ir::Extent{nullptr, launch->value});
    } else if (const auto* ids = statement.as<ir::ScopeIds>()) {
      for (size_t i = 0; i < ids->extents.size(); ++i)
        ranges_.emplace_back(ids->variables[i], ir::Extent{nullptr, ids->extents[i]});
    } else if (const auto* bind = statement.as<ir::Bind>()) {
      if (bind->value != nullptr) values_.emplace_back(bind->variable, bind->value);
    } else if (const auto* annotation = statement.as<ir::Annotation>()) {
      if (annotation->key == "tirx.device_entry") nest.is_on_gpu = nest.is_device_entry = true;
    } else if (const auto* block = statement.as<ir::Block>()) {
      for (const ir::Axis& axis : block->axes) values_.emplace_back(axis.variable, axis.value);
      nest.is_guarded |= block->value != nullptr;
      visit(block->init, nest);
    } else if (const auto* branch = statement.as<ir::Branch>()) {
      nest.is_guarded = true;
      visit(branch->alternative, nest);
    }
    visit(statement.body, nest);
  }

  // TVM inlines bindings and axes before it looks at an extent.
  const Scalar* resolved(const Scalar* scalar) const {
    for (auto each = values_.rbegin(); each != values_.rend() && scalar->is_symbolic; ++each) {
      if (!arithmetic::uses(scalar, each->first)) continue;
      scalar = arithmetic::substitute(checker_.arena, scalar, [&](const Scalar* variable) {
        return variable == each->first ? each->second : nullptr;
      });
    }
    return scalar;
  }

  // TVM drops a loop of one iteration.
  bool repeats(const ir::Loop& loop) const {
    const Scalar* extent = resolved(loop.range.extent);
    return extent->constant() > 1 || is_run_time(kernel_, extent);
  }

  arithmetic::Interval samples_of(const Scalar* variable) const {
    if (!is_run_time(kernel_, variable)) return {sample_sizes.high, sample_sizes.high};
    const auto found = std::ranges::find(ranges_, variable, &Range::first);
    if (found == ranges_.end()) return sample_sizes;
    const auto [min, extent] = found->second;
    const int64_t first = min != nullptr ? min->constant().value_or(0) : 0;
    const int64_t count = resolved(extent)->constant().value_or(2);
    return {first, first + std::clamp<int64_t>(count - 1, 0, INT32_MAX)};
  }

  // True only if two values of it are found, since TVM's simplifier knows the ranges of loops.
  bool varies(const Scalar* extent, const OuterLoops& nest) const {
    if (extent->is_opaque || !is_run_time(kernel_, extent)) return false;
    // It also knows the conditions around, under which these may be constant.
    if (nest.is_guarded &&
        holds(extent, {ScalarKind::min, ScalarKind::max, ScalarKind::select,
                       ScalarKind::floor_divide, ScalarKind::floor_modulo, ScalarKind::call}))
      return false;
    if (holds(extent, {ScalarKind::load})) {
      return holds(arithmetic::simplify(checker_.arena, extent, arithmetic::Variables::any),
                   {ScalarKind::load});
    }
    // The variables move from their first values to their last ones, one after another.
    std::vector<const Scalar*> variables;
    ir::for_each_node(extent, [&](const Scalar* node) {
      if (node->is(ScalarKind::variable) && std::ranges::count(variables, node) == 0)
        variables.push_back(node);
    });
    const auto value_after = [&](size_t moved) {
      const auto sample = [&](const Scalar* variable) {
        const arithmetic::Interval values = samples_of(variable);
        const bool has_moved = std::ranges::count(std::span(variables).first(moved), variable) != 0;
        return arithmetic::constant(checker_.arena, has_moved ? values.high : values.low,
                                    variable->dtype);
      };
      return arithmetic::substitute(checker_.arena, extent, sample)->constant();
    };
    const std::optional<int64_t> first = value_after(0);
    for (size_t moved = 1; first && moved <= variables.size(); ++moved) {
      if (const auto other = value_after(moved); other && other != first) return true;
    }
    return false;
  }

  void check(const ir::Loop& loop, const OuterLoops& nest) {
    const bool is_unrolled = loop.mode == Mode::unrolled;
    if ((is_unrolled || loop.mode == Mode::vectorized) &&
        varies(resolved(loop.range.extent), nest)) {
      checker_.reporter.report(
          rules::non_constant_extent, loop.span,
          fmt::format("TVM {} only a loop of constant extent, but {} is known only at run time, "
                      "so the build fails",
                      is_unrolled ? "unrolls" : "vectorizes", ir::describe(loop.range.extent)));
    } else if (loop.mode == Mode::parallel && may_use_llvm_ && !nest.is_on_gpu) {
      check_nesting(loop, nest.parallel, "parallel");
    } else if (loop.mode == Mode::vectorized && !nest.is_device_entry) {
      check_nesting(loop, nest.vectorized, "vectorized");
    }
  }

  void check_nesting(const ir::Loop& loop, const ir::Loop* outer, std::string_view mode) {
    if (outer == nullptr || !repeats(loop)) return;
    checker_.reporter
        .report(rules::nested_parallel_loop, loop.span,
                fmt::format("a {} loop inside another fails to build; fuse the two, or make one "
                            "serial",
                            mode))
        .note(outer->span, fmt::format("the outer {} loop", mode));
  }

  using Range = std::pair<const Scalar*, ir::Extent>;  // a null `min` is 0

  const Checker& checker_;
  const ir::PrimFunction& kernel_;
  const bool may_use_llvm_;
  // Lists, since they are filled for every kernel and searched for few.
  std::vector<Range> ranges_;
  std::vector<std::pair<const Scalar*, const Scalar*>> values_;
};

}  // namespace

void check_loop_modes(const Checker& checker, const ir::PrimFunction& kernel,
                      const DeviceLimits& limits) {
  LoopChecker(checker, kernel, limits).visit(kernel.body, {});
}

}  // namespace tvmscript::analysis::checks
