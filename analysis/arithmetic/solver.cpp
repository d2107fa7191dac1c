// Solves the linear part of the conditions, and splits into cases only where that solution breaks
// an alternative, a choice or a product.
#include "analysis/arithmetic/solver.h"

#include <algorithm>
#include <array>

namespace tvmscript::analysis::arithmetic {
namespace {

using TermKind = Term::Kind;

constexpr size_t max_columns = 120;
constexpr int max_cases_deep = 64;
// A variable of a product is given one value after another. Few are tried where it has many.
constexpr int64_t narrow_range = 32;
constexpr int tries_in_wide_range = 3;
constexpr Roles all_roles = 0xFF;

// The conditions without their alternatives, over one column for each term that is not a sum.
class Relaxation {
 public:
  Relaxation(Terms& terms, TermSpan conditions) : terms_(terms) {
    for (const Term* condition : conditions) {
      if (!condition->is(TermKind::any))
        add_row({{condition->operand(0)}}, 0, condition->is(TermKind::is_zero));
    }
    // This adds columns as it goes.
    for (size_t i = 0; i < columns_.size() && i <= max_columns; ++i) define(columns_[i]);
  }

  Outcome solve(StepBudget& budget) {
    budget.spend(static_cast<int64_t>(rows_.size() + columns_.size()));
    if (columns_.size() > max_columns) return Outcome::undecided;
    std::ranges::sort(columns_, {}, &Term::id);
    std::vector<Interval> box;
    for (const Term* column : columns_) box.push_back(column->range);
    LinearSystem system(std::move(box));
    for (const auto& [sum, is_equation] : rows_) {
      const std::span<int64_t> cells = system.add_row(is_equation);
      const Linear linear(sum);
      cells.back() = linear.offset();
      for (const auto& [term, factor] : linear.parts())
        cells[std::ranges::lower_bound(columns_, term->id, {}, &Term::id) - columns_.begin()] =
            factor;
    }
    return system.solve(budget, values_);
  }

  Point point() const {
    Point point;
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i]->is(TermKind::variable))
        point.emplace_back(columns_[i],
                           std::clamp(values_[i], columns_[i]->range.low, columns_[i]->range.high));
    }
    return point;
  }

  // The innermost term whose column does not hold its true value.
  const Term* first_mismatch(const Point& point) const {
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (terms_.evaluate(columns_[i], point) != values_[i]) return columns_[i];
    }
    return nullptr;
  }

 private:
  void add_row(std::initializer_list<Addend> parts, int64_t offset, bool is_equation = false) {
    const Term* sum = terms_.sum(parts, offset);
    rows_.emplace_back(sum, is_equation);
    const Linear linear(sum);
    for (const Addend& part : linear.parts()) {
      if (std::ranges::find(columns_, part.term) == columns_.end()) columns_.push_back(part.term);
    }
  }

  void define(const Term* term) {
    if (term->parts.size() != 2 || term->is_condition()) return;
    const Term* left = term->operand(0);
    const Term* right = term->operand(1);
    const int64_t divisor = right->constant().value_or(0);
    if (term->is(TermKind::divide) && divisor > 0) {
      add_row({{left}, {term, -divisor}}, 0);
      add_row({{term, divisor}, {left, -1}}, divisor - 1);
    } else if (term->is(TermKind::modulo) && divisor > 0) {
      add_row({{left}, {terms_.divide(left, divisor), -divisor}, {term, -1}}, 0, true);
    } else if (term->is(TermKind::modulo) && right->range.low > 0) {
      add_row({{right}, {term, -1}}, -1);
    } else if (term->is(TermKind::min) || term->is(TermKind::max)) {
      const int64_t sign = term->is(TermKind::min) ? 1 : -1;
      for (const Term* operand : {left, right}) add_row({{operand, sign}, {term, -sign}}, 0);
    }
  }

  Terms& terms_;
  TermList columns_;
  std::vector<std::pair<const Term*, bool>> rows_;
  std::vector<int64_t> values_;
};

class CaseSplitter {
 public:
  CaseSplitter(Terms& terms, StepBudget& budget) : terms_(terms), budget_(budget) {}

  Solution solve(TermSpan given, int depth = 0, int wide_tries = 0) {
    TermList conditions;
    for (const Term* condition : given) {
      if (condition->is_false()) return {Outcome::none};
      if (condition->is(TermKind::all)) {
        for (const Addend& part : condition->parts) conditions.push_back(part.term);
      } else if (!condition->constant()) {
        conditions.push_back(condition);
      }
    }
    if (depth > max_cases_deep || !budget_.spend(static_cast<int64_t>(conditions.size()) + 4))
      return {};
    Relaxation relaxation(terms_, conditions);
    if (const Outcome outcome = relaxation.solve(budget_); outcome != Outcome::found)
      return {outcome};
    Point point = relaxation.point();
    const Term** alternatives = nullptr;
    bool is_solved = true;
    for (const Term*& condition : conditions) {
      if (terms_.evaluate(condition, point) == 1) continue;
      is_solved = false;
      if (condition->is(TermKind::any) &&
          (!alternatives || condition->parts.size() < (*alternatives)->parts.size()))
        alternatives = &condition;
    }
    if (is_solved) return {Outcome::found, std::move(point)};
    if (alternatives) return try_each(conditions, *alternatives, depth, wide_tries);
    const Term* mismatch = relaxation.first_mismatch(point);
    if (!mismatch || mismatch->is(TermKind::variable)) return {};
    if (const Term* cases = cases_of(mismatch)) {
      conditions.push_back(cases);
      return try_each(conditions, conditions.back(), depth, wide_tries);
    }
    return try_values(conditions, mismatch, point, depth, wide_tries);
  }

 private:
  // `slot` is one of `conditions`.
  Solution try_each(TermList& conditions, const Term*& slot, int depth, int wide_tries) {
    const Term* alternatives = slot;
    if (!alternatives->is(TermKind::any)) return solve(conditions, depth + 1, wide_tries);
    Outcome outcome = Outcome::none;
    for (const Addend& part : alternatives->parts) {
      slot = part.term;
      Solution solution = solve(conditions, depth + 1, wide_tries);
      if (solution || budget_.left() <= 0) return solution ? solution : Solution();
      if (solution.outcome == Outcome::undecided) outcome = Outcome::undecided;
    }
    return {outcome};
  }

  // What a term that picks one of two values may be. Null for any other term.
  const Term* cases_of(const Term* term) {
    const auto pick = [&](const Term* condition, const Term* if_true, const Term* if_false) {
      const Term* first = terms_.both(condition, terms_.equal(term, if_true));
      const Term* negated = terms_.negate(condition);
      return terms_.either(first, terms_.both(negated, terms_.equal(term, if_false)));
    };
    if (term->is_condition()) return pick(term, terms_.constant(1), terms_.constant(0));
    if (term->is(TermKind::select))
      return pick(term->operand(0), term->operand(1), term->operand(2));
    if (!term->is(TermKind::min) && !term->is(TermKind::max)) return nullptr;
    return terms_.any(
        std::array{terms_.equal(term, term->operand(0)), terms_.equal(term, term->operand(1))});
  }

  // Gives one variable of a term that is not linear its present value, and then the others.
  Solution try_values(TermList& conditions, const Term* term, const Point& point, int depth,
                      int wide_tries) {
    TermList variables;
    const bool is_division = term->is(TermKind::divide) || term->is(TermKind::modulo);
    if (is_division && terms_.evaluate(term->operand(1), point) == 0) {
      conditions.push_back(terms_.truth(term->operand(1)));
      return try_each(conditions, conditions.back(), depth, wide_tries);
    }
    terms_.collect_variables(is_division ? term->operand(1) : term, all_roles, variables);
    if (variables.empty()) return {};
    const auto width = [](const Term* variable) {
      return variable->range.high - variable->range.low;
    };
    const Term* variable = *std::ranges::min_element(variables, {}, width);
    const int64_t value = *terms_.evaluate(variable, point);
    const Term* chosen = terms_.constant(value);
    TermList fixed;
    for (const Term* condition : conditions)
      fixed.push_back(terms_.substitute(condition, {{variable, chosen}}));
    budget_.spend(4 * static_cast<int64_t>(conditions.size()));
    Solution solution = solve(fixed, depth + 1, wide_tries);
    if (solution) {
      solution.point.emplace_back(variable, value);
      return solution;
    }
    if (width(variable) > narrow_range && ++wide_tries >= tries_in_wide_range) return {};
    conditions.push_back(
        terms_.any(std::array{terms_.less(chosen, variable), terms_.less(variable, chosen)}));
    Solution other = try_each(conditions, conditions.back(), depth, wide_tries);
    return other || solution.outcome == Outcome::none ? other : Solution();
  }

  Terms& terms_;
  StepBudget& budget_;
};

}  // namespace

Solution solve(Terms& terms, TermSpan conditions, StepBudget& budget) {
  Solution solution = CaseSplitter(terms, budget).solve(conditions);
  const auto holds = [&](const Term* condition) {
    return terms.evaluate(condition, solution.point) == 1;
  };
  return !solution || std::ranges::all_of(conditions, holds) ? solution : Solution();
}

}  // namespace tvmscript::analysis::arithmetic
