// Adds sums of terms, and writes them as expressions.
#include "analysis/arithmetic/sum.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "analysis/arithmetic/arithmetic.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;

// Beyond this, finding like terms would take quadratic time for nothing that anyone reads.
constexpr size_t max_terms = 256;

// `x // 4 * 4 + x % 4` is `x`.
void join_digits(std::vector<Monomial>& terms) {
  for (size_t i = 0; i < terms.size(); ++i) {
    Monomial& high = terms[i];
    for (size_t j = i + 1; j < terms.size() && ir::structurally_equal(high.base, terms[j].base);
         ++j) {
      Monomial& low = terms[j];
      if (high.divisor != low.modulus ||
          checked_multiply(low.scale, low.modulus / low.divisor) != high.scale)
        continue;
      low.modulus = high.modulus;
      high.scale = 0;
      break;
    }
  }
  std::erase_if(terms, [](const Monomial& term) { return term.scale == 0; });
}

const Scalar* magnitude(ir::Arena& arena, const Monomial& term) {
  const Scalar* result = term.base;
  if (term.modulus != Monomial::no_modulus)
    result = combine(arena, ScalarKind::floor_modulo, result, term.modulus);
  result = combine(arena, ScalarKind::floor_divide, result, term.divisor);
  return combine(arena, ScalarKind::multiply, result, std::abs(term.scale));
}

}  // namespace

Sum Sum::of(const Scalar* scalar) {
  if (scalar->is(ScalarKind::integer) && checked_add(scalar->integer, 0))
    return {scalar->dtype, scalar->integer};
  return {scalar->dtype, 0, {{scalar}}};
}

void add_to(Sum& sum, Monomial term, CheckedIntegers& integers) {
  if (term.scale == 0) return;
  auto has_base = [&](const Monomial& other) {
    return ir::structurally_equal(other.base, term.base);
  };
  auto place = std::find_if(sum.terms.begin(), sum.terms.end(), has_base);
  for (; place != sum.terms.end() && has_base(*place) && place->divisor >= term.divisor; ++place) {
    if (place->divisor != term.divisor || place->modulus != term.modulus) continue;
    place->scale = integers.add(place->scale, term.scale);
    if (place->scale == 0) sum.terms.erase(place);
    return;
  }
  if (sum.terms.size() == max_terms) return integers.fail();
  sum.terms.insert(place, term);
}

void add_to(Sum& sum, const Sum& other, int64_t scale, CheckedIntegers& integers) {
  for (Monomial term : other.terms) {
    term.scale = integers.multiply(term.scale, scale);
    add_to(sum, term, integers);
  }
  sum.constant = integers.add(sum.constant, integers.multiply(other.constant, scale));
}

Sum scaled(const Sum& sum, int64_t scale, CheckedIntegers& integers) {
  Sum result{sum.dtype};
  add_to(result, sum, scale, integers);
  return result;
}

int64_t common_scale(const Sum& sum, int64_t start) {
  for (const Monomial& term : sum.terms) start = std::gcd(start, term.scale);
  return start;
}

const Scalar* to_scalar(ir::Arena& arena, Sum sum) {
  join_digits(sum.terms);
  std::stable_sort(sum.terms.begin(), sum.terms.end(),
                   [](const Monomial& left, const Monomial& right) {
                     return std::tie(left.scale, left.divisor, left.modulus) >
                            std::tie(right.scale, right.divisor, right.modulus);
                   });
  const Scalar* result = ir::make_integer(arena, 0, sum.dtype);
  for (ScalarKind kind : {ScalarKind::add, ScalarKind::subtract}) {
    bool is_added = kind == ScalarKind::add;
    for (const Monomial& term : sum.terms) {
      if ((term.scale > 0) == is_added)
        result = combine(arena, kind, result, magnitude(arena, term));
    }
    if ((sum.constant > 0) == is_added)
      result = combine(arena, kind, result, std::abs(sum.constant));
  }
  return result;
}

}  // namespace tvmscript::analysis::arithmetic
