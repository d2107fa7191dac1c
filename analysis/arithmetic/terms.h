// Integer terms and conditions for the solver. Unlike `ir::Scalar` they have no dtype, know their
// own range, and are kept in a normal form, so that equal terms are mostly one pointer.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "analysis/arithmetic/interval.h"

namespace tvmscript::analysis::arithmetic {

// A range that reaches this has no end.
inline constexpr int64_t unbounded = int64_t{1} << 61;

// Bits that tell kinds of variables apart. Their user gives them a meaning, but for this one.
using Roles = uint8_t;
// What stands for a term that overflows, divides by zero or nests too deep.
inline constexpr Roles inexpressible = 1;

struct Term;

struct Addend {
  const Term* term = nullptr;
  int64_t factor = 1;

  friend bool operator==(const Addend&, const Addend&) = default;
};

struct Term {
  enum class Kind : uint8_t {
    constant,  // `number`
    variable,
    sum,  // `number` and the parts, of which none is a sum or a constant
    multiply,
    divide,  // rounds down
    modulo,
    min,
    max,
    power_of_two,
    bit_and,
    bit_or,
    bit_xor,
    select,  // condition, if true, if false
    // Conditions, which are 0 or 1.
    at_least_zero,
    is_zero,
    all,
    any,
  };

  Kind kind = Kind::constant;
  Roles roles = 0;  // of all the variables in it
  uint16_t depth = 0;
  uint32_t id = 0;  // larger than those of its parts
  int64_t number = 0;
  Interval range;
  std::span<const Addend> parts;

  // What the latest pass over the terms has found for this one.
  mutable uint32_t pass = 0;
  mutable const Term* image = nullptr;
  mutable int64_t value = 0;

  bool is(Kind other) const { return kind == other; }
  bool is_condition() const { return kind >= Kind::at_least_zero; }
  bool is_true() const { return kind == Kind::constant && number != 0; }
  bool is_false() const { return kind == Kind::constant && number == 0; }
  const Term* operand(size_t index) const { return parts[index].term; }
  std::optional<int64_t> constant() const {
    return kind == Kind::constant ? std::optional(number) : std::nullopt;
  }
};

using TermList = std::vector<const Term*>;
using TermSpan = std::span<const Term* const>;

// Variables with what replaces them. Of two entries for one variable, the later counts.
using Substitution = std::vector<std::pair<const Term*, const Term*>>;
// Values of variables. One that is not listed has the value of its range that is nearest to 0.
using Point = std::vector<std::pair<const Term*, int64_t>>;

// Any term, read as a sum.
class Linear {
 public:
  explicit Linear(const Term* term) : single_{term, 1} {}
  int64_t offset() const { return has_parts() ? single_.term->number : 0; }
  std::span<const Addend> parts() const {
    return has_parts() ? single_.term->parts : std::span(&single_, 1);
  }

 private:
  bool has_parts() const {
    return single_.term->is(Term::Kind::sum) || single_.term->is(Term::Kind::constant);
  }

  Addend single_;
};

// Builds and owns terms. Whatever the ranges of the variables decide is folded.
// The order in which terms are built decides which example the solver finds, and compilers evaluate
// arguments in different orders. So a call's arguments build two terms only inside braces.
class Terms {
 public:
  Terms() = default;
  Terms(const Terms&) = delete;

  const Term* constant(int64_t value);
  // A new one at each call. A constant, if the range has one value.
  const Term* variable(Roles roles, Interval range);

  const Term* sum(std::span<const Addend> parts, int64_t offset = 0);
  const Term* sum(std::initializer_list<Addend> parts, int64_t offset = 0) {
    return sum(std::span(parts), offset);
  }
  const Term* add(const Term* left, const Term* right) { return sum({{left}, {right}}); }
  const Term* add(const Term* left, int64_t right) { return sum({{left}}, right); }
  const Term* subtract(const Term* left, const Term* right) { return sum({{left}, {right, -1}}); }
  const Term* scale(const Term* term, int64_t factor) { return sum({{term, factor}}); }
  const Term* multiply(const Term* left, const Term* right);
  const Term* divide(const Term* left, const Term* right);
  const Term* divide(const Term* left, int64_t right);
  const Term* modulo(const Term* left, const Term* right);
  const Term* modulo(const Term* left, int64_t right);
  const Term* min(const Term* left, const Term* right);
  const Term* max(const Term* left, const Term* right);
  const Term* power_of_two(const Term* exponent);
  const Term* bitwise(Term::Kind kind, const Term* left, const Term* right);
  const Term* select(const Term* condition, const Term* if_true, const Term* if_false);

  const Term* at_least_zero(const Term* term);
  const Term* at_most(const Term* left, const Term* right) {
    return at_least_zero(subtract(right, left));
  }
  const Term* less(const Term* left, const Term* right) {
    return at_least_zero(sum({{right}, {left, -1}}, -1));
  }
  const Term* equal(const Term* left, const Term* right);
  const Term* all(TermSpan conditions) { return join(Term::Kind::all, conditions); }
  const Term* any(TermSpan conditions) { return join(Term::Kind::any, conditions); }
  const Term* both(const Term* left, const Term* right);
  const Term* either(const Term* left, const Term* right);
  const Term* negate(const Term* condition);
  // The condition that an integer is not 0.
  const Term* truth(const Term* term);

  const Term* substitute(const Term* term, const Substitution& substitution);
  // Nothing after an overflow or a division by zero.
  std::optional<int64_t> evaluate(const Term* term, const Point& point);
  // Adds those that are not in `found` yet, and that have one of the roles.
  void collect_variables(const Term* term, Roles roles, TermList& found);

 private:
  // The term is `whole * divisor + digits * unit + low`, where `low` is from 0 to below `unit`, and
  // `unit` divides the divisor.
  struct Split {
    const Term* whole;
    const Term* digits;
    int64_t unit;
    const Term* low;
  };
  struct RecentSplit {
    const Term* term;
    int64_t divisor;
    Split split;
  };

  const Term* make(Term::Kind kind, Interval range, std::span<const Addend> parts,
                   int64_t number = 0);
  const Term* make(Term::Kind kind, Interval range, std::initializer_list<Addend> parts) {
    return make(kind, range, std::span(parts));
  }
  const Term*& slot_for(Term::Kind kind, std::span<const Addend> parts, int64_t number);
  const Term* fill(const Term*& slot, Term::Kind kind, Interval range,
                   std::span<const Addend> parts, int64_t number);
  const Term* give_up() { return variable(inexpressible, {-unbounded, unbounded}); }
  const Term* join(Term::Kind kind, TermSpan conditions);
  const Term* is_zero(const Term* term);
  Split split(const Term* term, int64_t divisor);
  Split find_split(const Term* term, int64_t divisor);
  const Term* with_mask(Term::Kind kind, const Term* term, int64_t mask);
  const Term* image_of(const Term* term, Roles replaced);
  void grow_table();

  std::pmr::monotonic_buffer_resource memory_{size_t{16} << 10};
  TermList table_;  // open addressing
  std::array<const Term*, 61> recent_constants_{};
  std::array<RecentSplit, 61> recent_splits_{};
  std::vector<Addend> high_addends_;
  std::vector<Addend> low_addends_;
  uint32_t count_ = 0;
  uint32_t pass_ = 0;
  std::vector<Addend> addends_;  // for `sum`
};

inline int64_t nearest_to_zero(Interval range) {
  return range.low > 0 ? range.low : range.high < 0 ? range.high : 0;
}

}  // namespace tvmscript::analysis::arithmetic
