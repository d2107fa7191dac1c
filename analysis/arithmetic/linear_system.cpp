// Integer solutions of linear equations and inequalities.
#include "analysis/arithmetic/linear_system.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>

#include "analysis/arithmetic/integers.h"
#include "analysis/arithmetic/terms.h"

namespace tvmscript::analysis::arithmetic {
namespace {

__extension__ using Wide = __int128;

// Past these, a sum of products might not fit in `Wide`.
constexpr int64_t max_factor = int64_t{1} << 52;
constexpr size_t max_rows = 400;
constexpr int max_depth = 200;
// Narrowing ranges may creep along for ever. Elimination finishes the job.
constexpr int max_narrowing_passes = 3;
// A bound this far out is left out of combinations, which it would only make overflow.
constexpr int64_t far = int64_t{1} << 44;

int64_t clamped(Wide value) {
  return static_cast<int64_t>(std::clamp<Wide>(value, -unbounded, unbounded));
}

// `right` is positive.
int64_t divide_down(Wide left, int64_t right) {
  if (right == 1) return clamped(left);
  return clamped(left / right - (left % right < 0 ? 1 : 0));
}

Wide value_of(const int64_t* cells, std::span<const int64_t> values) {
  Wide total = cells[values.size()];
  for (size_t column = 0; column < values.size(); ++column)
    total += Wide{cells[column]} * values[column];
  return total;
}

}  // namespace

std::span<int64_t> LinearSystem::add_row(bool is_equation) {
  cells_.resize(cells_.size() + stride());
  cells_.back() = is_equation;
  return {row(row_count() - 1), width() + 1};
}

void LinearSystem::remove_row(size_t index) {
  const size_t last = row_count() - 1;
  if (index != last) std::copy_n(row(last), stride(), row(index));
  cells_.resize(cells_.size() - stride());
}

// Takes out the variables that have one value, and the common factor. False for a contradiction.
bool LinearSystem::reduce(int64_t* cells, bool is_equation) {
  const size_t count = width();
  const Interval* box = box_.data();
  Wide constant = cells[count];
  int64_t divisor = 0;
  for (size_t column = 0; column < count; ++column) {
    if (cells[column] == 0) continue;
    has_overflowed_ |= std::abs(cells[column]) > max_factor;
    if (has_overflowed_) return false;
    if (box[column].low == box[column].high) {
      constant += Wide{std::exchange(cells[column], 0)} * box[column].low;
    } else if (divisor != 1) {
      divisor = std::gcd(divisor, cells[column]);
    }
  }
  has_overflowed_ |= constant <= -unbounded || constant >= unbounded;
  cells[count] = clamped(constant);
  if (divisor <= 1) return !has_overflowed_;
  if (is_equation && cells[count] % divisor != 0) return false;
  for (size_t column = 0; column <= count; ++column) {
    if (cells[column] != 0) cells[column] = floor_divide(cells[column], divisor);
  }
  return !has_overflowed_;
}

// Narrows the box to where `sign` times the row can be at least 0. False if that is nowhere.
bool LinearSystem::narrow(const int64_t* cells, int64_t sign, bool& is_implied) {
  const size_t count = width();
  Interval* box = box_.data();
  Wide lowest = sign * cells[count];
  Wide highest = lowest;
  size_t variables = 0;
  for (size_t column = 0; column < count; ++column) {
    if (cells[column] == 0) continue;
    const int64_t factor = sign * cells[column];
    lowest += Wide{factor} * (factor > 0 ? box[column].low : box[column].high);
    highest += Wide{factor} * (factor > 0 ? box[column].high : box[column].low);
    ++variables;
  }
  is_implied = lowest >= 0 || variables == 1;
  if (lowest >= 0 || highest < 0) return lowest >= 0;
  for (size_t column = 0; column < count; ++column) {
    if (cells[column] == 0) continue;
    const int64_t factor = sign * cells[column];
    Interval& range = box[column];
    if (Wide{std::abs(factor)} * (range.high - range.low) <= highest) continue;
    const auto room = static_cast<int64_t>(highest / std::abs(factor));
    range = factor > 0 ? Interval{range.high - room, range.high}
                       : Interval{range.low, range.low + room};
    has_narrowed_ = true;
  }
  return true;
}

// Of two rows over the same sum, one goes, or they become an equation. False for a contradiction.
bool LinearSystem::merge_parallel_rows() {
  const size_t count = width();
  for (size_t i = 0; i < row_count(); ++i) {
    // Rows are mostly zeros, so a column where this one has none tells them apart at once.
    size_t telling = 0;
    while (telling + 1 < count && row(i)[telling] == 0) ++telling;
    for (size_t j = row_count(); --j > i && !is_equation(i);) {
      int64_t* first = row(i);
      const int64_t* second = row(j);
      if (count > 0 && std::abs(first[telling]) != std::abs(second[telling])) continue;
      bool is_same = !is_equation(j);
      bool is_opposite = is_same;
      for (size_t column = 0; column < count && (is_same || is_opposite); ++column) {
        is_same &= first[column] == second[column];
        is_opposite &= first[column] == -second[column];
      }
      if (is_same) {
        first[count] = std::min(first[count], second[count]);
        remove_row(j);
      } else if (is_opposite && first[count] + second[count] <= 0) {
        if (first[count] + second[count] < 0) return false;
        first[count + 1] = 1;
        remove_row(j);
      }
    }
  }
  return true;
}

bool LinearSystem::simplify(StepBudget& budget) {
  has_narrowed_ = true;
  for (int pass = 0; has_narrowed_ && pass < max_narrowing_passes; ++pass) {
    has_narrowed_ = false;
    budget.spend(static_cast<int64_t>(row_count()));
    for (size_t i = row_count(); i-- > 0;) {
      bool is_implied = false;
      bool is_reverse_implied = !is_equation(i);
      if (!reduce(row(i), is_equation(i)) || !narrow(row(i), 1, is_implied) ||
          (is_equation(i) && !narrow(row(i), -1, is_reverse_implied)))
        return false;
      if (is_implied && is_reverse_implied) remove_row(i);
    }
  }
  budget.spend(static_cast<int64_t>(row_count() * row_count() / 16));
  return merge_parallel_rows();
}

void LinearSystem::add_box_rows(size_t column) {
  const auto [low, high] = box_[column];
  for (const auto& [factor, constant] : {std::pair{1, -low}, {-1, high}}) {
    if (constant > far) continue;
    const std::span<int64_t> cells = add_row(false);
    cells[column] = factor;
    cells.back() = constant;
  }
}

// A step of Euclid's algorithm: the variable makes way for one that leaves only remainders in the
// equation. Under a factor of 1 nothing remains, and the new variable is 0.
Outcome LinearSystem::eliminate_equation(size_t index, size_t column, StepBudget& budget,
                                         std::vector<int64_t>& values) {
  std::vector<int64_t> quotients(row(index), row(index) + width() + 1);
  const int64_t divisor = quotients[column];
  for (int64_t& quotient : quotients) quotient = floor_divide(quotient + divisor / 2, divisor);
  Wide lowest = quotients.back();
  Wide highest = lowest;
  for (size_t i = 0; i < width(); ++i) {
    lowest += Wide{quotients[i]} * (quotients[i] > 0 ? box_[i].low : box_[i].high);
    highest += Wide{quotients[i]} * (quotients[i] > 0 ? box_[i].high : box_[i].low);
  }
  quotients[column] = 0;
  add_box_rows(column);
  box_[column] = std::abs(divisor) == 1 ? Interval{} : Interval{clamped(lowest), clamped(highest)};
  CheckedIntegers integers;
  for (size_t i = 0; i < row_count(); ++i) {
    int64_t* cells = row(i);
    const int64_t factor = cells[column];
    for (size_t j = 0; factor != 0 && j <= width(); ++j) {
      if (quotients[j] != 0)
        cells[j] = integers.add(cells[j], integers.multiply(-factor, quotients[j]));
    }
  }
  if (integers.has_failed()) return Outcome::undecided;
  const Outcome outcome = solve(budget, values);
  if (outcome == Outcome::found)
    values[column] = clamped(values[column] - value_of(quotients.data(), values));
  return outcome;
}

struct LinearSystem::Pivot {
  size_t column = 0;
  // Whether each solution of what is left extends to an integer value of this variable.
  bool is_exact = false;
};

LinearSystem::Pivot LinearSystem::choose_pivot() {
  Pivot best;
  int64_t least_cost = INT64_MAX;
  const int64_t* end = cells_.data() + cells_.size();
  for (size_t column = 0; column < width(); ++column) {
    int64_t counts[2] = {0, 0};
    int64_t largest[2] = {1, 1};
    for (const int64_t* cells = row(0); cells != end; cells += stride()) {
      if (cells[column] == 0) continue;
      const bool side = cells[column] > 0;
      ++counts[side];
      largest[side] = std::max(largest[side], std::abs(cells[column]));
    }
    if (counts[0] + counts[1] == 0) continue;
    const int64_t coarseness = std::min(largest[0], largest[1]) - 1;
    const int64_t cost = counts[0] * counts[1] + coarseness * 1024;
    // Among equals the last goes first, which leaves the first variables nearest to 0.
    if (cost > least_cost) continue;
    least_cost = cost;
    best = {column, coarseness == 0};
  }
  return best;
}

// Fourier and Motzkin's step: each lower bound is at most each upper bound.
Outcome LinearSystem::eliminate_variable(StepBudget& budget, std::vector<int64_t>& values) {
  const auto [column, is_exact] = choose_pivot();
  LinearSystem whole({});
  if (!is_exact) whole = *this;
  add_box_rows(column);
  LinearSystem bounds(box_);
  for (size_t i = row_count(); i-- > 0;) {
    if (row(i)[column] == 0) continue;
    bounds.cells_.insert(bounds.cells_.end(), row(i), row(i) + stride());
    remove_row(i);
  }
  CheckedIntegers integers;
  for (size_t i = 0; i < bounds.row_count(); ++i) {
    const int64_t* lower = bounds.row(i);
    for (size_t j = 0; lower[column] > 0 && j < bounds.row_count(); ++j) {
      const int64_t* upper = bounds.row(j);
      if (upper[column] > 0) continue;
      if (row_count() > max_rows) return Outcome::undecided;
      const std::span<int64_t> cells = add_row(false);
      for (size_t k = 0; k < cells.size(); ++k) {
        if (lower[k] == 0 && upper[k] == 0) continue;
        cells[k] = integers.add(integers.multiply(lower[k], -upper[column]),
                                integers.multiply(upper[k], lower[column]));
      }
    }
  }
  if (integers.has_failed()) return Outcome::undecided;
  if (const Outcome outcome = solve(budget, values); outcome != Outcome::found) return outcome;

  Interval room = bounds.box_[column];
  values[column] = 0;
  for (size_t i = 0; i < bounds.row_count(); ++i) {
    const int64_t factor = bounds.row(i)[column];
    const int64_t limit = divide_down(value_of(bounds.row(i), values), std::abs(factor));
    if (factor > 0) room.low = std::max(room.low, -limit);
    if (factor < 0) room.high = std::min(room.high, limit);
  }
  values[column] = nearest_to_zero(room);
  if (room.low <= room.high) return Outcome::found;
  if (is_exact) return Outcome::undecided;

  // The variable fell between two integers, so look on either side of that gap.
  LinearSystem above = whole;
  whole.box_[column].high = std::min(whole.box_[column].high, room.high);
  above.box_[column].low = std::max(above.box_[column].low, room.high + 1);
  Outcome result = Outcome::none;
  for (LinearSystem* half : {&whole, &above}) {
    if (half->box_[column].low > half->box_[column].high) continue;
    const Outcome outcome = half->solve(budget, values);
    if (outcome == Outcome::found) return outcome;
    if (outcome == Outcome::undecided) result = outcome;
  }
  return result;
}

Outcome LinearSystem::solve(StepBudget& budget, std::vector<int64_t>& values) {
  if (!budget.spend(1) || ++depth_ > max_depth) return Outcome::undecided;
  if (!simplify(budget)) return has_overflowed_ ? Outcome::undecided : Outcome::none;
  if (cells_.empty()) {
    values.resize(width());
    std::ranges::transform(box_, values.begin(), nearest_to_zero);
    return Outcome::found;
  }
  size_t index = 0;
  size_t column = 0;
  int64_t smallest = INT64_MAX;
  for (size_t i = 0; i < row_count(); ++i) {
    for (size_t j = 0; is_equation(i) && j < width(); ++j) {
      const int64_t size = std::abs(row(i)[j]);
      if (size != 0 && size <= smallest) std::tie(index, column, smallest) = std::tuple(i, j, size);
    }
  }
  return smallest == INT64_MAX ? eliminate_variable(budget, values)
                               : eliminate_equation(index, column, budget, values);
}

}  // namespace tvmscript::analysis::arithmetic
