// Looks for an index, a block axis or an address that leaves its range.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "analysis/arithmetic/implication.h"
#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;

constexpr int64_t largest_tiny_extent = 2;

Subject subject_of(const Bound& bound) { return {bound.origin, nullptr, bound.dimension}; }

// As written, where the bound is a dimension of a buffer.
std::string describe_extent(const Bound& bound, std::optional<int64_t> value) {
  const auto elements = [&](const Scalar* written) {
    return written && (written->is_symbolic || !value) ? ir::describe(written) + " elements"
                                                       : counted(value.value_or(0), "element");
  };
  if (bound.axis) {
    return fmt::format("the axis {} has extent {}", bound.axis->variable->text,
                       ir::describe(bound.axis->domain.extent));
  }
  const ir::Buffer& buffer = *bound.buffer;
  if (bound.kind == Bound::Kind::allocation) {
    return fmt::format("{} is a view of {}, which has room for {}", buffer.name, bound.memory->name,
                       elements(nullptr));
  }
  if (bound.dimension < 0) return fmt::format("{} has {}", buffer.name, elements(nullptr));
  const std::string count = elements(buffer.shape[bound.dimension]);
  if (buffer.shape.size() == 1) return fmt::format("{} has {}", buffer.name, count);
  return fmt::format("dimension {} of {} has {}", bound.dimension, buffer.name, count);
}

std::string describe_index(const Bound& bound) {
  if (bound.axis) return "the value " + ir::describe(bound.written);
  if (bound.dimension < 0) return "the offset";
  if (!bound.written) return "the region";
  return "the index " + ir::describe(bound.written);
}

Diagnostic& report(Search& search, const Bound& bound, const std::string& what,
                   const std::string& limit) {
  return search.report(subject_of(bound),
                       bound.axis ? rules::axis_out_of_range : rules::index_out_of_bounds,
                       bound.span, fmt::format("{}{} {}", what, bound.axis ? ", but" : ":", limit));
}

void note_declaration(Diagnostic& diagnostic, const Bound& bound) {
  if (bound.kind == Bound::Kind::allocation && bound.memory->span) {
    diagnostic.note(bound.memory->span, fmt::format("{} is declared here", bound.memory->name));
  } else if (bound.buffer && bound.buffer->span) {
    diagnostic.note(bound.buffer->span, fmt::format("{} is declared here", bound.buffer->name));
  }
}

// Whether a condition says the same as `goal`, or more.
bool is_stated(Terms& terms, const Term* goal, const Site& site) {
  const auto implies = [&](const Term* condition) {
    return arithmetic::plainly_implies(terms, condition, goal);
  };
  if (goal->constant()) return goal->is_true();
  for (const Scope* scope = site.scope; scope; scope = scope->parent) {
    const Term* condition = scope->condition;
    if (condition->is(Term::Kind::all)
            ? std::ranges::any_of(condition->parts, implies, &arithmetic::Addend::term)
            : implies(condition))
      return true;
  }
  return site.launch && std::ranges::any_of(site.launch->conditions, implies);
}

// A kernel that lists a value for each element, as for three colours, knows how many there are.
bool is_table(const Storage& memory) {
  return memory.is_allocated && memory.shape.size() == 1 &&
         std::ranges::count_if(memory.accesses, [](const Access* access) {
           return access->is_write && access->is_placed && access->element[0]->constant();
         }) == memory.shape[0]->constant();
}

// The loop whose variable is the index, if it runs over a bare symbol and the extent is tiny.
const Scope* loop_over_tiny_extent(Search& search, const Bound& bound) {
  const Term* index = bound.index;
  if (bound.kind != Bound::Kind::index || bound.dimension < 0 ||
      (index->roles & role::index) == 0 || !index->is(Term::Kind::variable) ||
      bound.scope->is_doubtful || !bound.extent->constant() ||
      (bound.extent->number > largest_tiny_extent && !is_table(*bound.memory)))
    return nullptr;
  const Scope* scope = bound.scope;
  for (; scope && scope->counter != index && scope->value != index; scope = scope->parent) {
    if (!scope->is_loop() && has(search.variables({&scope->condition, 1}), index)) return nullptr;
  }
  const auto* loop = scope && scope->statement ? scope->statement->as<ir::Loop>() : nullptr;
  if (!loop || !loop->range.extent->operands.empty() || loop->range.extent->text.empty())
    return nullptr;
  if (!scope->is_loop() && !is_table(*bound.memory)) return nullptr;
  TermList limits = search.conditions(bound);
  std::erase_if(limits,
                [&](const Term* limit) { return !has(search.variables({&limit, 1}), index); });
  const TermList symbols = search.variables(limits, role::any & ~role::index);
  for (const Scope* outer = scope->parent; outer; outer = outer->parent) {
    const TermList tested = search.variables({&outer->condition, 1}, role::any);
    if (!outer->is_loop() && !symbols.empty() && has(tested, symbols[0])) return nullptr;
  }
  return scope;
}

// One loop that is too long makes many accesses overrun alike. Extents that are equal only at the
// sampled settings are told apart by how they are written.
using Mistake = std::tuple<const Term*, const Term*, const Scalar*>;

Mistake mistake_of(const Bound& bound) {
  const Scalar* extent =
      bound.buffer && bound.dimension >= 0 ? bound.buffer->shape[bound.dimension] : nullptr;
  return {bound.index, bound.extent, extent && extent->is_symbolic ? extent : nullptr};
}

class OverrunFinder {
 public:
  explicit OverrunFinder(Search& search) : search_(search), terms_(search.terms) {}

  void check(const Bound& bound) {
    const Term* index = bound.index;
    if (index->range.low >= 0 && index->range.high < bound.extent->range.low) return;
    if (is_unknown(index) || reported_.contains(mistake_of(bound))) return;
    // An access that leaves its view is not reported again for leaving the allocation.
    if (bound.kind == Bound::Kind::allocation && !search_.findings.empty() &&
        search_.findings.back().subject.first == bound.origin)
      return;
    const Term* below_end = terms_.less(index, bound.extent);
    if (bound.kind == Bound::Kind::address) {
      // A pointer may rest just past the end, or lie further out for threads that do not follow it.
      if (terms_.at_most(index, bound.extent)->is_false()) find(bound, terms_.constant(1), false);
      return;
    }
    if (!is_unknown(below_end) && !is_stated(terms_, below_end, bound) &&
        !loop_over_tiny_extent(search_, bound) && find(bound, terms_.negate(below_end), false))
      return;
    const Term* from_zero = terms_.at_least_zero(index);
    if (!is_stated(terms_, from_zero, bound)) find(bound, terms_.negate(from_zero), true);
  }

 private:
  bool find(const Bound& bound, const Term* outside, bool is_negative) {
    // The statements of one body mostly use the same few indices.
    const std::tuple question(outside, bound.scope, bound.launch,
                              bound.index->is(Term::Kind::constant));
    if (search_.findings.empty() && !asked_.insert(question).second) return false;
    TermList conditions = search_.conditions(bound);
    // A wrong axis is one mistake, however many accesses use it.
    for (const Bound* axis : wrong_axes_) {
      if (bound.position >= axis->nesting->end) continue;
      conditions.push_back(terms_.at_least_zero(axis->index));
      conditions.push_back(terms_.less(axis->index, axis->extent));
    }
    if (relies_on_sizes(bound, outside) || !search_.may_hold({&outside, 1}, conditions))
      return false;
    const TermList chosen = search_.variables({&outside, 1});
    const std::optional<TermList> limits = search_.clear_of_data(bound, chosen);
    if (!limits) return false;
    const TermList sizes = deciding_sizes(bound, outside, conditions);
    append(conditions, *limits);
    conditions.push_back(outside);
    Solution witness = search_.solve(conditions);
    if (!witness) return false;
    if (!search_.is_draft) {
      for (const Term* size : sizes)
        search_.maximize(terms_.scale(size, -1), conditions, witness.point);
      search_.maximize(terms_.scale(bound.index, is_negative ? -1 : 1), conditions, witness.point);
    }
    describe(bound, search_.fixed({&bound}, witness.point), sizes, is_negative);
    search_.findings.back().is_at_fixed_sizes = sizes.empty();
    if (!bound.index->constant()) reported_.insert(mistake_of(bound));
    if (bound.axis) wrong_axes_.push_back(&bound);
    return true;
  }

  // Those in the goal, and in the conditions on its indices.
  TermList deciding_sizes(const Bound& bound, const Term* goal, TermSpan conditions) {
    const TermList tied = search_.connected(search_.variables({&goal, 1}), conditions);
    TermList sizes = search_.variables(std::array{goal, bound.index}, role::size);
    for (const Term* condition : conditions) {
      const TermList indices = search_.variables({&condition, 1});
      if (indices.empty() || has(tied, indices[0]))
        terms_.collect_variables(condition, role::size, sizes);
    }
    return sizes;
  }

  // The caller also promises a size of which the kernel reads some fixed element, as `offsets[1]`.
  bool relies_on_sizes(const Bound& bound, const Term* outside) {
    if (bound.index->constant() && (outside->roles & role::size)) return true;
    return !search_.promised_sizes({&outside, 1}).empty();
  }

  void describe(const Bound& bound, const Instance& instance, const TermList& sizes,
                bool is_negative) {
    const int64_t value = search_.at(instance, bound.index)->number;
    const TermList indices = search_.variables({&bound.index, 1});
    TermList shown = sizes;
    // "i reaches 16 when i = 16" would say it twice.
    const bool is_bare = bound.written && bound.written->is(Scalar::Kind::variable) &&
                         is_name_of_loop(bound, bound.written->text);
    if (!is_bare) append(shown, indices);
    std::string what = describe_index(bound);
    if (bound.written && bound.written->constant()) {
      what += " is out of bounds";
    } else {
      what += fmt::format(" {} {}", indices.empty() ? "is" : "reaches", value);
    }
    what += search_.when(instance, shown);
    Diagnostic& diagnostic = report(
        search_, bound, what,
        is_negative && !bound.axis
            ? fmt::format("the indices of {} start at 0 and do not wrap around", bound.buffer->name)
            : describe_extent(bound, search_.at(instance, bound.extent)->constant()));
    std::vector<const Scope*> loops;
    for (const Scope* scope = bound.scope; scope; scope = scope->parent) {
      if (scope->name.empty() || !search_.at(instance, scope->value)->constant()) continue;
      const TermList own = search_.variables({&scope->value, 1});
      if (!own.empty() && has(indices, own.back())) loops.insert(loops.begin(), scope);
    }
    for (const Scope* loop : loops) {
      diagnostic.note(loop->span, fmt::format("{} takes the value {} here", loop->name,
                                              search_.at(instance, loop->value)->number));
    }
    if (!is_negative) note_declaration(diagnostic, bound);
  }

  static bool is_name_of_loop(const Bound& bound, std::string_view name) {
    for (const Scope* scope = bound.scope; scope; scope = scope->parent) {
      if (scope->name == name && scope->value == bound.index) return true;
    }
    return false;
  }

  Search& search_;
  Terms& terms_;
  std::set<Mistake> reported_;
  std::set<std::tuple<const Term*, const Scope*, const Launch*, bool>> asked_;
  std::vector<const Bound*> wrong_axes_;
};

// Products have no normal form, so two are held against each other at odd values.
Point odd_point(const TermList& variables) {
  Point point;
  for (const Term* variable : variables) {
    const auto odd = static_cast<int64_t>(3 + 2 * point.size());
    point.emplace_back(variable, std::clamp(odd, variable->range.low, variable->range.high));
  }
  return point;
}

// Whether the condition is `index <= extent`, or for an index `x // d` is `x <= extent * d`.
bool is_loose(Search& search, const Term* condition, const Bound& bound, const Term* up_to_extent) {
  Terms& terms = search.terms;
  if (condition->is(Term::Kind::all)) {
    return std::ranges::any_of(condition->parts, [&](const arithmetic::Addend& part) {
      return is_loose(search, part.term, bound, up_to_extent);
    });
  }
  if (!condition->is(Term::Kind::at_least_zero)) return false;
  if (condition == up_to_extent) return true;
  if (!bound.index->is(Term::Kind::divide)) return false;
  const Term* difference = terms.sum({{condition->operand(0)},
                                      {bound.index->operand(0)},
                                      {terms.multiply(bound.extent, bound.index->operand(1)), -1}});
  TermList variables = search.variables({&difference, 1}, role::any);
  if (terms.evaluate(difference, odd_point(variables)) != 0) return false;
  std::ranges::reverse(variables);
  return (difference->roles & role::index) == 0 &&
         terms.evaluate(difference, odd_point(variables)) == 0;
}

// Whatever the data and the settings are, a guard was meant to keep this index inside.
void check_guard(Search& search, const Bound& bound) {
  Terms& terms = search.terms;
  if (bound.kind == Bound::Kind::address || bound.scope->is_doubtful) return;
  const Term* up_to_extent = terms.at_most(bound.index, bound.extent);
  for (const Scope* scope = bound.scope; scope; scope = scope->parent) {
    if (scope->kind != Scope::Kind::guard ||
        !is_loose(search, scope->condition, bound, up_to_extent))
      continue;
    TermList conditions = search.conditions(bound);
    append(conditions, search.model.facts);
    conditions.push_back(terms.equal(bound.index, bound.extent));
    conditions.push_back(terms.less(terms.constant(0), bound.extent));
    Outcome outcome = search.solve(conditions).outcome;
    if (outcome == Outcome::undecided) {
      Substitution odd;
      for (const auto& [setting, value] : odd_point(search.variables(conditions, role::setting)))
        odd.emplace_back(setting, terms.constant(value * 2 - static_cast<int64_t>(odd.size() % 2)));
      for (const Term*& condition : conditions) condition = terms.substitute(condition, odd);
      outcome = search.solve(conditions).outcome;
    }
    if (outcome != Outcome::found) return;
    Diagnostic& diagnostic = report(
        search, bound, fmt::format("a guard lets {} equal the extent", describe_index(bound)),
        describe_extent(bound, bound.extent->constant()));
    if (scope->span) diagnostic.note(scope->span, "this guard is off by one");
    return note_declaration(diagnostic, bound);
  }
}

void check_tiny_extent(Search& search, const Bound& bound, const Scope& scope) {
  const std::string_view symbol = scope.statement->as<ir::Loop>()->range.extent->text;
  search
      .report(subject_of(bound), rules::tiny_symbol, bound.span,
              fmt::format("{} runs over {}, but {}, so this fits only if {} is at most {}",
                          scope.name, symbol, describe_extent(bound, bound.extent->constant()),
                          symbol, bound.extent->number))
      .note(scope.span, fmt::format("the loop over {}", symbol));
}

}  // namespace

void find_overruns(Search& search) {
  OverrunFinder finder(search);
  for (const Bound& bound : search.model.bounds) {
    if (!search.only || subject_of(bound) == *search.only) finder.check(bound);
  }
}

void find_misfit_indices(Search& search) {
  std::set<std::pair<const void*, const void*>> reported;
  for (const Bound& bound : search.model.bounds) {
    if (bound.index->range.low >= 0 && bound.index->range.high < bound.extent->range.low) continue;
    const size_t count = search.findings.size();
    if (bound.buffer && bound.written && bound.written->dtype.is_any_float()) {
      if (bound.scope->is_doubtful || !reported.insert({bound.written, nullptr}).second) continue;
      search.report(
          subject_of(bound), rules::float_index, bound.span,
          fmt::format("the index {} is {}, but {} needs an integer", ir::describe(bound.written),
                      ir::to_string(bound.written->dtype), bound.buffer->name));
    } else if (reported.contains({bound.index, bound.extent})) {
      continue;
    } else if (const Scope* loop = loop_over_tiny_extent(search, bound)) {
      check_tiny_extent(search, bound, *loop);
    } else if (bound.dimension >= 0) {
      check_guard(search, bound);
    }
    if (search.findings.size() > count) reported.insert({bound.index, bound.extent});
  }
}

}  // namespace tvmscript::analysis::checks
