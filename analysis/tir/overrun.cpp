// Looks for an iteration in which an index leaves its range. Intervals only ever rule iterations
// out; what is reported is one whole iteration, worked out exactly.
#include "analysis/tir/overrun.h"

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/conditions.h"
#include "analysis/arithmetic/integer_set.h"
#include "analysis/arithmetic/interval.h"

namespace tvmscript::analysis::tir {
namespace {

using arithmetic::combine;
using arithmetic::Interval;
using arithmetic::interval_of;
using arithmetic::uses;
using arithmetic::VariableInterval;
using ir::Scalar;
using Kind = Scalar::Kind;

constexpr int max_boxes = 600;
constexpr size_t max_symbolic_loops = 5;

class Search {
 public:
  Search(ir::Arena& arena, const Surroundings& surroundings, const Scalar* index)
      : arena_(arena), surroundings_(surroundings), index_(index) {
    select_what_matters();
  }

  // `excess` is at least 0 exactly where the index is outside.
  std::optional<Overrun> run(const Scalar* excess, bool is_negative) {
    excess_ = excess;
    is_negative_ = is_negative;
    boxes_ = 0;
    values_.clear();
    if (!all_parts([&](const Scalar* part) { return is_made_of(part, true); }) ||
        is_excluded_by_guard())
      return std::nullopt;
    bool is_concrete = all_parts([&](const Scalar* part) { return is_made_of(part, false); });
    if (!(is_concrete ? search_boxes() : may_exceed() && search_corners())) return std::nullopt;
    Overrun overrun{arithmetic::simplify(arena_, with_values(index_)), is_negative};
    for (size_t i = 0; i < loops_.size(); ++i) {
      if (uses(index_, loops_[i]->variable))
        overrun.choices.push_back({loops_[i], arithmetic::simplify(arena_, values_[i])});
    }
    return overrun;
  }

 private:
  // The loops from the outermost one that the index depends on, and the guards inside that one.
  // A guard further out cannot tell their iterations apart.
  void select_what_matters() {
    const std::vector<Iteration>& loops = surroundings_.loops;
    ir::ScalarList parts{index_};
    size_t outermost = loops.size();
    for (size_t depth = loops.size(); depth-- > 0;) {
      const Iteration& loop = loops[depth];
      if (std::none_of(parts.begin(), parts.end(),
                       [&](const Scalar* part) { return uses(part, loop.variable); }))
        continue;
      for (; outermost > depth; --outermost) {
        const Iteration& inner = loops[outermost - 1];
        loops_.insert(loops_.begin(), &inner);
        parts.insert(parts.end(), {inner.first, inner.end, inner.step});
        for (const Guard& guard : surroundings_.guards) {
          if (guard.depth != outermost) continue;
          guards_.push_back(guard);
          parts.push_back(guard.condition);
        }
      }
    }
    // A loop that nothing uses only has to run at all, which a size is taken to allow.
    std::erase_if(loops_, [&](const Iteration* loop) {
      bool is_used = std::any_of(parts.begin(), parts.end(),
                                 [&](const Scalar* part) { return uses(part, loop->variable); });
      return !is_used && loop->first->constant() == 0 &&
             (loop->end->constant() > 0 || surroundings_.sizes.contains(loop->end));
    });
  }

  template <typename Test>
  bool all_parts(const Test& test) const {
    return test(excess_) &&
           std::all_of(guards_.begin(), guards_.end(),
                       [&](const Guard& guard) { return test(guard.condition); }) &&
           std::all_of(loops_.begin(), loops_.end(), [&](const Iteration* loop) {
             return test(loop->first) && test(loop->end) &&
                    (!loop->step || loop->step->constant() > 0);
           });
  }

  // Of constants and loop variables alone, or also of sizes.
  bool is_made_of(const Scalar* part, bool allows_sizes) const {
    if (part->is_opaque || part->is(Kind::load) || part->is_call("vscale")) return false;
    if (part->is(Kind::variable)) {
      return (allows_sizes && surroundings_.sizes.contains(part)) ||
             std::any_of(loops_.begin(), loops_.end(),
                         [&](const Iteration* loop) { return loop->variable == part; });
    }
    return std::all_of(part->operands.begin(), part->operands.end(),
                       [&](const Scalar* operand) { return is_made_of(operand, allows_sizes); });
  }

  // The usual guard of a tail restates the bound, and would cost a search along its whole edge.
  bool is_excluded_by_guard() const {
    for (const Guard& guard : guards_) {
      for (const Scalar* slack : arithmetic::slacks_of(arena_, guard.condition, guard.outcome)) {
        auto upper = arithmetic::bounds(arena_, combine(arena_, Kind::add, excess_, slack),
                                        arithmetic::Variables::any)
                         .upper;
        if (upper && *upper < 0) return true;
      }
    }
    return false;
  }

  const Scalar* with_values(const Scalar* scalar) const {
    return arithmetic::substitute(arena_, scalar, [&](const Scalar* variable) -> const Scalar* {
      for (size_t i = 0; i < values_.size(); ++i) {
        if (loops_[i]->variable == variable) return values_[i];
      }
      return nullptr;
    });
  }

  bool search_boxes() {
    std::vector<VariableInterval> box;
    for (const Iteration* loop : loops_) {
      auto first = interval_of(loop->first, box);
      auto end = interval_of(loop->end, box);
      if (!first || !end || first->low >= end->high) return false;
      box.push_back({loop->variable, {first->low, end->high - 1}});
    }
    return search_box(box);
  }

  // Whether some iteration in `box` may run and lie outside. Exact for a single iteration.
  bool is_promising(std::span<const VariableInterval> box) const {
    std::optional<Interval> excess = interval_of(excess_, box);
    if (!excess || excess->high < 0) return false;
    for (const Guard& guard : guards_) {
      std::optional<Interval> truth = interval_of(guard.condition, box);
      if (!truth || (guard.outcome ? truth->high == 0 : truth->low != 0)) return false;
    }
    for (size_t i = 0; i < loops_.size(); ++i) {
      Interval values = box[i].values;
      auto first = interval_of(loops_[i]->first, box);
      auto end = interval_of(loops_[i]->end, box);
      if (!first || !end || values.high < first->low || values.low >= end->high) return false;
      bool is_fixed = values.low == values.high && first->low == first->high;
      if (is_fixed && loops_[i]->step && (values.low - first->low) % loops_[i]->step->integer != 0)
        return false;
    }
    return true;
  }

  // Halves the outermost loop that still has several values, and takes the likelier half first.
  bool search_box(std::vector<VariableInterval>& box) {
    if (++boxes_ > max_boxes || !is_promising(box)) return false;
    auto open = std::find_if(box.begin(), box.end(), [](const VariableInterval& entry) {
      return entry.values.low < entry.values.high;
    });
    if (open == box.end()) {
      for (const VariableInterval& entry : box)
        values_.push_back(arithmetic::constant(arena_, entry.values.low, entry.variable->dtype));
      return true;
    }
    const Interval whole = open->values;
    int64_t middle = whole.low + (whole.high - whole.low) / 2;
    Interval halves[] = {{middle + 1, whole.high}, {whole.low, middle}};
    if (is_negative_) std::swap(halves[0], halves[1]);
    for (Interval half : halves) {
      open->values = half;
      if (search_box(box)) return true;
    }
    open->values = whole;
    return false;
  }

  bool may_exceed() const {
    arithmetic::Domains domains;
    for (const Iteration* loop : loops_)
      domains[loop->variable] = {loop->first, combine(arena_, Kind::subtract, loop->end, 1)};
    const Scalar* highest = arithmetic::evaluate_set(arena_, excess_, domains).max;
    return loops_.size() <= max_symbolic_loops && highest &&
           arithmetic::bounds(arena_, highest).lower >= 0;
  }

  // With symbolic sizes, tries the last and the first iteration of each loop.
  bool search_corners() {
    if (values_.size() == loops_.size()) {
      return arithmetic::bounds(arena_, with_values(excess_)).lower >= 0 &&
             std::all_of(guards_.begin(), guards_.end(), [&](const Guard& guard) {
               return arithmetic::simplify(arena_, with_values(guard.condition))->constant() ==
                      (guard.outcome ? 1 : 0);
             });
    }
    const Iteration& loop = *loops_[values_.size()];
    const Scalar* first = with_values(loop.first);
    const Scalar* last = combine(arena_, Kind::subtract, with_values(loop.end), 1);
    // A loop is taken to run unless its length is bounded, but not if another loop sets its length.
    auto [fewest, most] = arithmetic::bounds(arena_, combine(arena_, Kind::subtract, last, first));
    bool is_independent = first == loop.first && with_values(loop.end) == loop.end;
    if (fewest < 0 && (most || !is_independent)) return false;
    for (const Scalar* value : {loop.step ? first : last, first}) {
      values_.push_back(value);
      if (search_corners()) return true;
      values_.pop_back();
    }
    return false;
  }

  ir::Arena& arena_;
  const Surroundings& surroundings_;
  const Scalar* index_;
  std::vector<const Iteration*> loops_;
  std::vector<Guard> guards_;

  const Scalar* excess_ = nullptr;
  bool is_negative_ = false;
  int boxes_ = 0;
  ir::ScalarList values_;  // of the first of `loops_`
};

}  // namespace

bool is_plainly_inside(const Surroundings& surroundings, const Scalar* index,
                       const Scalar* extent) {
  std::vector<VariableInterval> box;
  for (const Iteration& loop : surroundings.loops) {
    if (loop.variable == index && loop.end == extent && loop.first->constant() >= 0) return true;
    auto first = interval_of(loop.first, box);
    auto end = interval_of(loop.end, box);
    if (first && end && first->low < end->high)
      box.push_back({loop.variable, {first->low, end->high - 1}});
  }
  std::optional<Interval> values = interval_of(index, box);
  return values && values->low >= 0 && values->high < extent->constant();
}

std::optional<Overrun> find_overrun(ir::Arena& arena, const Surroundings& surroundings,
                                    const Scalar* index, const Scalar* extent) {
  if (index->is_opaque || !index->dtype.is_int()) return std::nullopt;
  Search search(arena, surroundings, index);
  if (auto overrun = search.run(combine(arena, Kind::subtract, index, extent), false))
    return overrun;
  return search.run(
      combine(arena, Kind::subtract, arithmetic::constant(arena, -1, index->dtype), index), true);
}

}  // namespace tvmscript::analysis::tir
