#include "analysis/arithmetic/implication.h"

#include <algorithm>

namespace tvmscript::analysis::arithmetic {
namespace {

// A sum that is at least 0 just where `sum` is, with quotients multiplied out as far as that goes.
const Term* without_quotients(Terms& terms, const Term* sum) {
  const Linear linear(sum);
  for (const auto& [part, sign] : linear.parts()) {
    if (!part->is(Term::Kind::divide) || (sign != 1 && sign != -1)) continue;
    const int64_t divisor = part->operand(1)->constant().value_or(0);
    if (divisor <= 0) continue;
    const Term* rest = terms.sum({{sum}, {part, -sign}});
    return without_quotients(
        terms, terms.sum({{rest, divisor}, {part->operand(0), sign}}, sign > 0 ? 0 : divisor - 1));
  }
  return sum;
}

// Whether `wanted` is a multiple of `stated`, and something that is not negative.
bool exceeds_multiple(Terms& terms, const Term* stated, const Term* wanted) {
  const Linear first(stated);
  const Linear second(wanted);
  if (first.parts().empty()) return false;
  if (std::ranges::equal(first.parts(), second.parts())) return first.offset() <= second.offset();
  const Addend& own = first.parts().back();
  const auto same = std::ranges::find(second.parts(), own.term, &Addend::term);
  if (same == second.parts().end() || (same->factor < 0) != (own.factor < 0)) return false;
  return terms.sum({{wanted, std::abs(own.factor)}, {stated, -std::abs(same->factor)}})
             ->range.low >= 0;
}

}  // namespace

bool plainly_implies(Terms& terms, const Term* given, const Term* goal) {
  if (given == goal) return true;
  if (!given->is(Term::Kind::at_least_zero) || !goal->is(Term::Kind::at_least_zero) ||
      (given->roles & goal->roles) == 0)
    return false;
  if (exceeds_multiple(terms, given->operand(0), goal->operand(0))) return true;
  const Term* wanted = without_quotients(terms, goal->operand(0));
  return wanted != goal->operand(0) &&
         exceeds_multiple(terms, without_quotients(terms, given->operand(0)), wanted);
}

}  // namespace tvmscript::analysis::arithmetic
