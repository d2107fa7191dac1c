// Runs indices backwards: from an element to the loop and thread indices that reach it.
#include "analysis/arithmetic/inversion.h"

#include <algorithm>
#include <cstdlib>

#include "analysis/arithmetic/integers.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using TermKind = Term::Kind;

bool has(TermSpan list, const Term* term) { return std::ranges::find(list, term) != list.end(); }

bool is_by_constant(const Term* term, TermKind kind) {
  return term->is(kind) && term->operand(1)->constant();
}

bool is_by_symbol(const Term* term) {
  return (term->is(TermKind::divide) || term->is(TermKind::modulo)) &&
         !term->operand(1)->constant();
}

// Turns `x // 4 * 4 + x % 4` back into `x`.
const Term* recombined(Terms& terms, const Term* term) {
  const auto divisions = [](const Term* sum) {
    const Linear linear(sum);
    int count = 0;
    for (const Addend& part : linear.parts()) count += part.term->depth;
    return count;
  };
  if (!term->is(TermKind::sum)) return term;
  for (const auto& [part, factor] : term->parts) {
    if (!is_by_constant(part, TermKind::modulo)) continue;
    const Term* whole = part->operand(0);
    const int64_t divisor = part->operand(1)->number;
    const Term* error = terms.sum({{whole}, {terms.divide(whole, divisor), -divisor}, {part, -1}});
    const Term* other = terms.sum({{term}, {error, factor}});
    if (divisions(other) < divisions(term)) return recombined(terms, other);
  }
  return term;
}

class Inverter {
 public:
  Inverter(Terms& terms, TermSpan unknowns) : terms_(terms), unknowns_(unknowns) {}

  Inverse run(std::vector<Equation> equations) {
    while (!equations.empty()) {
      std::ranges::stable_sort(equations, {}, [](const Equation& equation) {
        return Linear(equation.pattern).parts().size();
      });
      for (const Equation& equation : equations) solve(equation);
      equations = std::exchange(wholes_, {});
      for (const Digits& digits : std::exchange(digits_, {})) {
        const bool is_whole = recombined(terms_, digits.found.pattern) == digits.number;
        equations.push_back({digits.number, recombined(terms_, digits.found.value),
                             digits.found.is_implied && is_whole});
      }
    }
    return std::move(inverse_);
  }

 private:
  // What quotients and remainders have told of one term, each at its weight.
  struct Digits {
    const Term* number;
    Equation found;
  };

  void solve(const Equation& equation) {
    const Linear pattern(equation.pattern);
    const Term* rest = terms_.add(equation.value, -pattern.offset());
    bool is_implied = equation.is_implied;
    std::vector<Addend> open;
    for (const Addend& part : pattern.parts()) {
      TermList variables;
      terms_.collect_variables(part.term, part.term->roles, variables);
      std::erase_if(variables, [&](const Term* variable) { return !has(unknowns_, variable); });
      const Term* known = nullptr;
      if (std::ranges::all_of(variables, [&](const Term* each) { return inverse_.find(each); })) {
        known = terms_.substitute(part.term, inverse_.values);
        for (const Term* variable : variables) is_implied &= has(inverse_.forced, variable);
      } else {
        known = terms_.constant(start_of(part));
        open.push_back(part);
      }
      rest = terms_.sum({{rest}, {known, -part.factor}});
    }
    std::ranges::stable_sort(open, {}, [](const Addend& part) { return -std::abs(part.factor); });
    for (auto part = open.begin(); part != open.end(); ++part) {
      const int64_t weight = std::abs(part->factor);
      CheckedIntegers integers;
      int64_t reach = 0;
      for (auto lower = part + 1; lower != open.end(); ++lower)
        reach = integers.add(reach, integers.multiply(std::abs(lower->factor), width_of(*lower)));
      const Term* digit = terms_.divide(rest, weight);
      if (reach < weight && !integers.has_failed()) {
        rest = terms_.modulo(rest, weight);
      } else {
        // The lower digits overlap this one, which takes as much as it can.
        is_implied = false;
        digit = terms_.min(digit, terms_.constant(width_of(*part)));
        rest = terms_.sum({{rest}, {digit, -weight}});
      }
      assign(part->term, terms_.sum({{digit, part->factor < 0 ? -1 : 1}}, start_of(*part)),
             is_implied);
    }
  }

  static int64_t start_of(const Addend& part) {
    return part.factor > 0 ? part.term->range.low : part.term->range.high;
  }
  static int64_t width_of(const Addend& part) {
    return part.term->range.high - part.term->range.low;
  }

  void assign(const Term* term, const Term* value, bool is_implied) {
    if (term->is(TermKind::variable)) {
      inverse_.values.emplace_back(term, value);
      if (is_implied) inverse_.forced.push_back(term);
      return;
    }
    if (is_by_symbol(term)) return pair_up({term, value, is_implied});
    const Term* number = is_by_constant(term, TermKind::modulo) ? term->operand(0) : term;
    int64_t weight = 1;
    if (is_by_constant(number, TermKind::divide)) {
      weight = number->operand(1)->number;
      number = number->operand(0);
    }
    if (number == term) return;
    auto digits = std::ranges::find(digits_, number, &Digits::number);
    if (digits == digits_.end())
      digits = digits_.insert(digits, {number, {terms_.constant(0), terms_.constant(0)}});
    Equation& found = digits->found;
    found = {terms_.sum({{found.pattern}, {term, weight}}),
             terms_.sum({{found.value}, {value, weight}}), found.is_implied && is_implied};
  }

  // `x // n = y // n` and `x % n = y % n` give `x = y`.
  void pair_up(const Equation& half) {
    const auto [term, value, is_implied] = half;
    TermList in_divisor;
    terms_.collect_variables(term->operand(1), term->roles, in_divisor);
    if (value->kind != term->kind || value->operand(1) != term->operand(1) ||
        std::ranges::any_of(in_divisor, [&](const Term* each) { return has(unknowns_, each); }))
      return;
    for (const Equation& other : halves_) {
      if (other.pattern->kind != term->kind &&
          std::ranges::equal(other.pattern->parts, term->parts) &&
          std::ranges::equal(other.value->parts, value->parts))
        wholes_.push_back({term->operand(0), value->operand(0), is_implied && other.is_implied});
    }
    halves_.push_back(half);
  }

  Terms& terms_;
  TermSpan unknowns_;
  Inverse inverse_;
  std::vector<Digits> digits_;
  std::vector<Equation> halves_;
  std::vector<Equation> wholes_;
};

}  // namespace

const Term* Inverse::find(const Term* unknown) const {
  const auto entry = std::ranges::find(values, unknown, &Substitution::value_type::first);
  return entry == values.end() ? nullptr : entry->second;
}

Inverse invert(Terms& terms, std::vector<Equation> equations, TermSpan unknowns) {
  return Inverter(terms, unknowns).run(std::move(equations));
}

}  // namespace tvmscript::analysis::arithmetic
