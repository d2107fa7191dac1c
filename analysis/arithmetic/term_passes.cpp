// Substitutes in terms, evaluates them, and lists their variables. Each pass visits a shared part
// once, by leaving its result on that part.
#include <algorithm>

#include "analysis/arithmetic/integers.h"
#include "analysis/arithmetic/terms.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using TermKind = Term::Kind;

int64_t value_of(const Term* term, uint32_t pass, CheckedIntegers& integers);

int64_t compute(const Term* term, uint32_t pass, CheckedIntegers& integers) {
  const auto at = [&](size_t index) { return value_of(term->operand(index), pass, integers); };
  const auto holds = [&](const Addend& part) { return value_of(part.term, pass, integers) != 0; };
  const auto refuse = [&] {
    integers.fail();
    return int64_t{0};
  };
  switch (term->kind) {
    case TermKind::constant:
      return term->number;
    case TermKind::variable:
      return nearest_to_zero(term->range);
    case TermKind::sum: {
      int64_t total = term->number;
      for (const auto& [part, factor] : term->parts)
        total = integers.add(total, integers.multiply(value_of(part, pass, integers), factor));
      return total;
    }
    case TermKind::multiply:
      return integers.multiply(at(0), at(1));
    case TermKind::divide:
      return at(1) == 0 ? refuse() : floor_divide(at(0), at(1));
    case TermKind::modulo:
      return at(1) == 0 ? refuse() : floor_modulo(at(0), at(1));
    case TermKind::min:
      return std::min(at(0), at(1));
    case TermKind::max:
      return std::max(at(0), at(1));
    case TermKind::power_of_two:
      return at(0) < 0 || at(0) > 60 ? refuse() : int64_t{1} << at(0);
    case TermKind::bit_and:
      return at(0) & at(1);
    case TermKind::bit_or:
      return at(0) | at(1);
    case TermKind::bit_xor:
      return at(0) ^ at(1);
    case TermKind::select:
      return at(0) != 0 ? at(1) : at(2);
    case TermKind::at_least_zero:
      return at(0) >= 0;
    case TermKind::is_zero:
      return at(0) == 0;
    case TermKind::all:
      return std::ranges::all_of(term->parts, holds);
    case TermKind::any:
      return std::ranges::any_of(term->parts, holds);
  }
  return refuse();
}

int64_t value_of(const Term* term, uint32_t pass, CheckedIntegers& integers) {
  if (term->pass != pass) {
    term->value = compute(term, pass, integers);
    term->pass = pass;
  }
  return term->value;
}

void collect(const Term* term, Roles roles, uint32_t pass, TermList& found) {
  if ((term->roles & roles) == 0 || std::exchange(term->pass, pass) == pass) return;
  if (term->is(TermKind::variable)) found.push_back(term);
  for (const Addend& part : term->parts) collect(part.term, roles, pass, found);
}

}  // namespace

const Term* Terms::image_of(const Term* term, Roles replaced) {
  if ((term->roles & replaced) == 0) return term;
  if (term->pass == pass_) return term->image;
  bool is_changed = false;
  for (const Addend& part : term->parts) is_changed |= image_of(part.term, replaced) != part.term;
  const auto at = [&](size_t index) { return image_of(term->operand(index), replaced); };
  const auto rebuild = [&]() -> const Term* {
    switch (term->kind) {
      case TermKind::constant:
      case TermKind::variable:
        return term;
      case TermKind::sum: {
        std::vector<Addend> parts(term->parts.begin(), term->parts.end());
        for (Addend& part : parts) part.term = image_of(part.term, replaced);
        return sum(parts, term->number);
      }
      case TermKind::multiply:
        return multiply(at(0), at(1));
      case TermKind::divide:
        return divide(at(0), at(1));
      case TermKind::modulo:
        return modulo(at(0), at(1));
      case TermKind::min:
        return min(at(0), at(1));
      case TermKind::max:
        return max(at(0), at(1));
      case TermKind::power_of_two:
        return power_of_two(at(0));
      case TermKind::bit_and:
      case TermKind::bit_or:
      case TermKind::bit_xor:
        return bitwise(term->kind, at(0), at(1));
      case TermKind::select:
        return select(at(0), at(1), at(2));
      case TermKind::at_least_zero:
        return at_least_zero(at(0));
      case TermKind::is_zero:
        return is_zero(at(0));
      case TermKind::all:
      case TermKind::any:
        break;
    }
    TermList conditions;
    for (size_t i = 0; i < term->parts.size(); ++i) conditions.push_back(at(i));
    return join(term->kind, conditions);
  };
  term->image = is_changed ? rebuild() : term;
  term->pass = pass_;
  return term->image;
}

const Term* Terms::substitute(const Term* term, const Substitution& substitution) {
  if (term->roles == 0) return term;
  ++pass_;
  Roles replaced = 0;
  for (const auto& [variable, image] : substitution) {
    replaced |= variable->roles;
    variable->pass = pass_;
    variable->image = image;
  }
  return image_of(term, replaced);
}

std::optional<int64_t> Terms::evaluate(const Term* term, const Point& point) {
  ++pass_;
  for (const auto& [variable, value] : point) {
    variable->pass = pass_;
    variable->value = value;
  }
  CheckedIntegers integers;
  const int64_t value = value_of(term, pass_, integers);
  return integers.has_failed() ? std::nullopt : std::optional(value);
}

void Terms::collect_variables(const Term* term, Roles roles, TermList& found) {
  if ((term->roles & roles) == 0) return;
  ++pass_;
  for (const Term* variable : found) variable->pass = pass_;
  collect(term, roles, pass_, found);
}

}  // namespace tvmscript::analysis::arithmetic
