// The normal form of scalar expressions, which is arranged as TVM's simplifier arranges it.
#include <algorithm>
#include <numeric>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/sum.h"
#include "ir/folding.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::Scalar;
using ir::ScalarList;
using ScalarKind = Scalar::Kind;

// Some rules simplify their own results, so the work beyond one step a node needs an end.
constexpr int max_steps = 20'000;

// The operands of a chain of one operation, such as the factors of a product.
void flatten(const Scalar* scalar, ScalarKind kind, ScalarList& operands) {
  if (!scalar->is(kind)) return operands.push_back(scalar);
  flatten(scalar->operands[0], kind, operands);
  flatten(scalar->operands[1], kind, operands);
}

bool remove_one(ScalarList& scalars, const Scalar* wanted) {
  auto found = std::find_if(scalars.begin(), scalars.end(), [&](const Scalar* other) {
    return ir::structurally_equal(other, wanted);
  });
  if (found == scalars.end()) return false;
  scalars.erase(found);
  return true;
}

struct Product {
  ScalarList factors;
  int64_t scale = 1;
};

// `multiples * divisor + rest`.
struct Division {
  Sum multiples;
  Sum rest;
};

Division divide_terms(const Sum& sum, int64_t divisor) {
  Division parts{{sum.dtype}, {sum.dtype}};
  if (sum.constant % divisor == 0) {
    parts.multiples.constant = sum.constant / divisor;
  } else {
    parts.rest.constant = sum.constant;
  }
  for (Monomial term : sum.terms) {
    bool is_multiple = term.scale % divisor == 0;
    if (is_multiple) term.scale /= divisor;
    (is_multiple ? parts.multiples : parts.rest).terms.push_back(term);
  }
  return parts;
}

class Simplifier {
 public:
  Simplifier(ir::Arena& arena, Variables variables) : arena_(arena), variables_(variables) {}

  const Scalar* run(const Scalar* scalar) {
    steps_ -= static_cast<int>(scalar->size);
    // Writing a sum joins digits, which can bring like terms to light.
    const Scalar* result = simplified(scalar);
    if (result != scalar) result = simplified(result);
    return integers_.has_failed() ? scalar : result;
  }

  Sum terms_of(const Scalar* scalar) {
    Sum sum = sum_of(scalar);
    return integers_.has_failed() ? Sum::of(scalar) : sum;
  }

 private:
  const Scalar* simplified(const Scalar* scalar) {
    if (scalar->operands.empty()) return scalar;
    return ir::is_index(scalar->dtype) ? written(sum_of(scalar)) : with_simple_operands(scalar);
  }

  const Scalar* written(const Sum& sum) { return to_scalar(arena_, sum); }

  // Each division asks about all that lies under it, which is quadratic where they nest.
  Bounds bounds_of(const Scalar* scalar) {
    steps_ += static_cast<int>(scalar->size);
    if (steps_ > max_steps) integers_.fail();
    return integers_.has_failed() ? Bounds() : bounds(arena_, scalar, variables_);
  }

  const Scalar* with_simple_operands(const Scalar* scalar) {
    ScalarList operands;
    for (const Scalar* operand : scalar->operands) operands.push_back(simplified(operand));
    const Scalar* result = rebuild(arena_, scalar, operands);
    if (result->is(ScalarKind::select) && ir::structurally_equal(operands[1], operands[2]))
      return operands[1];
    return ir::is_comparison(result->kind) ? decided(result) : result;
  }

  const Scalar* decided(const Scalar* comparison) {
    const Scalar* left = comparison->operands[0];
    if (!ir::is_index(left->dtype)) return comparison;
    auto [lower, upper] =
        bounds_of(combine(arena_, ScalarKind::subtract, left, comparison->operands[1]));
    // It is decided if it comes out the same for every sign that the difference can have.
    const Scalar* outcome = nullptr;
    for (int64_t sign : {-1, 0, 1}) {
      if ((lower && sign < std::min<int64_t>(*lower, 1)) ||
          (upper && sign > std::max<int64_t>(*upper, -1)))
        continue;
      const Scalar* here =
          combine(arena_, comparison->kind, ir::make_integer(arena_, sign), int64_t{0});
      if (outcome && outcome != here) return comparison;
      outcome = here;
    }
    return outcome ? outcome : comparison;
  }

  Sum sum_of(const Scalar* scalar) {
    if (++steps_ > max_steps) integers_.fail();
    if (scalar->operands.empty() || integers_.has_failed() || !ir::is_index(scalar->dtype))
      return Sum::of(scalar);
    if (scalar->is(ScalarKind::cast)) return cast_of(scalar);
    if (!ir::is_binary(scalar->kind) || scalar->is(ScalarKind::divide) ||
        scalar->is(ScalarKind::modulo)) {
      return Sum::of(with_simple_operands(scalar));
    }
    Sum left = sum_of(scalar->operands[0]);
    Sum right = sum_of(scalar->operands[1]);
    switch (scalar->kind) {
      case ScalarKind::add:
      case ScalarKind::subtract:
        add_to(left, right, scalar->is(ScalarKind::add) ? 1 : -1, integers_);
        return left;
      case ScalarKind::multiply:
        return multiply(left, right);
      case ScalarKind::min:
      case ScalarKind::max:
        return extremum(scalar->kind, left, right);
      default:
        if (!right.is_constant() || right.constant <= 0)
          return divide_by_symbol(scalar->kind, left, right);
        return scalar->is(ScalarKind::floor_divide) ? quotient(left, right.constant)
                                                    : remainder(left, right.constant);
    }
  }

  // A widening cast moves inward.
  Sum cast_of(const Scalar* scalar) {
    const Scalar* value = scalar->operands[0];
    if (!ir::is_index(value->dtype) || value->dtype.bits > scalar->dtype.bits)
      return Sum::of(with_simple_operands(scalar));
    Sum sum = sum_of(value);
    sum.dtype = scalar->dtype;
    for (Monomial& term : sum.terms) term.base = cast(arena_, sum.dtype, term.base);
    return sum;
  }

  Product product_of(const Sum& sum) {
    ScalarList factors;
    flatten(written(sum), ScalarKind::multiply, factors);
    Product product;
    for (const Scalar* factor : factors) {
      if (factor->is(ScalarKind::integer)) {
        product.scale = integers_.multiply(product.scale, factor->integer);
      } else {
        product.factors.push_back(factor);
      }
    }
    return product;
  }

  Sum sum_of(const Product& product, ir::DType dtype) {
    const Scalar* base = ir::make_integer(arena_, 1, dtype);
    for (const Scalar* factor : product.factors)
      base = combine(arena_, ScalarKind::multiply, base, factor);
    return scaled(product.factors.size() == 1 ? sum_of(base) : Sum::of(base), product.scale,
                  integers_);
  }

  // A product of sums is not multiplied out.
  Sum multiply(const Sum& left, const Sum& right) {
    if (right.is_constant()) return scaled(left, right.constant, integers_);
    if (left.is_constant()) return scaled(right, left.constant, integers_);
    Product product = product_of(left);
    Product other = product_of(right);
    product.factors.insert(product.factors.end(), other.factors.begin(), other.factors.end());
    product.scale = integers_.multiply(product.scale, other.scale);
    return sum_of(product, left.dtype);
  }

  // Cancels common factors.
  Sum divide_by_symbol(ScalarKind kind, const Sum& left, const Sum& right) {
    Product top = product_of(left);
    Product bottom = product_of(right);
    Product common{{}, std::max<int64_t>(std::gcd(top.scale, bottom.scale), 1)};
    top.scale /= common.scale;
    bottom.scale /= common.scale;
    for (const Scalar* factor : ScalarList(bottom.factors)) {
      if (remove_one(top.factors, factor) && remove_one(bottom.factors, factor))
        common.factors.push_back(factor);
    }
    Sum dividend = sum_of(top, left.dtype);
    Sum divisor = sum_of(bottom, left.dtype);
    const Scalar* result = combine(arena_, kind, written(dividend), written(divisor));
    Sum sum = divisor.is_constant() && divisor.constant > 0 ? sum_of(result) : Sum::of(result);
    return kind == ScalarKind::floor_divide ? sum : multiply(sum, sum_of(common, left.dtype));
  }

  // `sum // divisor`, if it is the same whatever the variables are.
  std::optional<int64_t> fixed_quotient(const Sum& sum, int64_t divisor) {
    if (sum.is_constant()) return floor_divide(sum.constant, divisor);
    auto [lower, upper] = bounds_of(written(sum));
    if (!lower || !upper || floor_divide(*lower, divisor) != floor_divide(*upper, divisor))
      return std::nullopt;
    return floor_divide(*lower, divisor);
  }

  Sum quotient(const Sum& dividend, int64_t divisor) {
    auto [result, rest] = divide_terms(dividend, divisor);
    if (auto fixed = fixed_quotient(rest, divisor)) {
      result.constant = integers_.add(result.constant, *fixed);
    } else {
      add_to(result, reduced_quotient(rest, divisor), 1, integers_);
    }
    return result;
  }

  // No term of `rest` is a multiple of `divisor`.
  Sum reduced_quotient(Sum rest, int64_t divisor) {
    Monomial first = rest.terms[0];
    // TVM leaves a larger constant alone, and a kernel's bounds must print as its do.
    bool may_reduce = variables_ == Variables::non_negative ||
                      (rest.constant >= 0 && rest.constant < first.scale);
    if (may_reduce && rest.terms.size() == 1 && first.scale > 1 && divisor % first.scale == 0) {
      rest.terms[0].scale = 1;
      rest.constant = floor_divide(rest.constant, first.scale);
      return quotient(rest, divisor / first.scale);
    }
    if (rest.terms.size() == 1 && first.scale == 1) {
      int64_t both = integers_.multiply(first.divisor, divisor);
      if (rest.constant == 0 &&
          (first.modulus == Monomial::no_modulus || first.modulus % both == 0)) {
        return {rest.dtype, 0, {{first.base, 1, both, first.modulus}}};
      }
      if (first.divisor > 1 && first.modulus == Monomial::no_modulus) {
        Sum inner = sum_of(first.base);
        inner.constant =
            integers_.add(inner.constant, integers_.multiply(rest.constant, first.divisor));
        return quotient(inner, both);
      }
    }
    return {rest.dtype, 0, {{written(rest), 1, divisor}}};
  }

  Sum remainder(const Sum& dividend, int64_t modulus) {
    Sum rest = divide_terms(dividend, modulus).rest;
    rest.constant = floor_modulo(rest.constant, modulus);
    if (auto fixed = fixed_quotient(rest, modulus)) {
      rest.constant = integers_.add(rest.constant, integers_.multiply(*fixed, -modulus));
      return rest;
    }
    Monomial first = rest.terms[0];
    if (rest.terms.size() == 1 && first.scale > 0 && modulus % first.scale == 0 &&
        rest.constant < first.scale) {
      int64_t digits = integers_.multiply(first.divisor, modulus / first.scale);
      if (first.modulus == Monomial::no_modulus || first.modulus % digits == 0) {
        rest.terms[0].modulus = digits;
        return rest;
      }
    }
    return {rest.dtype, 0, {{written(rest), 1, 1, modulus}}};
  }

  // Whether `kind` of the two is always `left`.
  bool always_wins(ScalarKind kind, const Scalar* left, const Scalar* right) {
    if (kind == ScalarKind::min) std::swap(left, right);
    return bounds_of(combine(arena_, ScalarKind::subtract, left, right)).lower >= 0;
  }

  Sum extremum(ScalarKind kind, const Sum& left, const Sum& right) {
    ScalarList operands;
    flatten(written(left), kind, operands);
    flatten(written(right), kind, operands);
    // In a longer chain TVM finds only repeats and constants, and a kernel prints what it leaves.
    bool is_shallow = variables_ == Variables::any && operands.size() > 2;
    auto wins = [&](const Scalar* first, const Scalar* second) {
      if (is_shallow && !(first->constant() && second->constant()))
        return ir::structurally_equal(first, second);
      return always_wins(kind, first, second);
    };
    ScalarList kept;
    for (const Scalar* operand : operands) {
      steps_ += static_cast<int>(kept.size()) * 10;
      if (steps_ > max_steps) integers_.fail();
      if (integers_.has_failed()) return left;
      if (std::any_of(kept.begin(), kept.end(),
                      [&](const Scalar* other) { return wins(other, operand); }))
        continue;
      std::erase_if(kept, [&](const Scalar* other) { return wins(operand, other); });
      kept.push_back(operand);
    }
    if (kept.size() == 1) return sum_of(kept[0]);
    if (kept.size() == 2) return extremum_of_two(kind, sum_of(kept[0]), sum_of(kept[1]));
    std::stable_partition(kept.begin() + (is_shallow ? 1 : 0), kept.end(),
                          [](const Scalar* other) { return !other->is(ScalarKind::integer); });
    const Scalar* result = kept[0];
    for (size_t i = 1; i < kept.size(); ++i) result = combine(arena_, kind, result, kept[i]);
    return Sum::of(result);
  }

  // What both sides share moves out: min(x * 4 + 1, y * 4 + 1) is min(x, y) * 4 + 1.
  Sum extremum_of_two(ScalarKind kind, Sum left, Sum right) {
    Sum shared{left.dtype, left.constant == right.constant ? left.constant : 0};
    for (const Monomial& term : left.terms) {
      bool is_shared =
          std::any_of(right.terms.begin(), right.terms.end(), [&](const Monomial& other) {
            return ir::structurally_equal(term.base, other.base) && term.scale == other.scale &&
                   term.divisor == other.divisor && term.modulus == other.modulus;
          });
      if (is_shared) shared.terms.push_back(term);
    }
    add_to(left, shared, -1, integers_);
    add_to(right, shared, -1, integers_);
    int64_t scale = 1;
    if ((left.is_one_term() || left.is_constant()) &&
        (right.is_one_term() || right.is_constant())) {
      int64_t candidate = common_scale(left, common_scale(right, 0));
      auto has_it = [&](const Sum& sum) {
        return sum.is_constant() ? sum.constant % candidate == 0 : sum.terms[0].scale == candidate;
      };
      if (candidate > 1 && has_it(left) && has_it(right)) scale = candidate;
    }
    const Scalar* inner = combine(arena_, kind, written(divide_terms(left, scale).multiples),
                                  written(divide_terms(right, scale).multiples));
    Sum result = scaled(Sum::of(inner), scale, integers_);
    add_to(result, shared, 1, integers_);
    return result;
  }

  ir::Arena& arena_;
  Variables variables_;
  CheckedIntegers integers_;
  int steps_ = 0;
};

}  // namespace

Sum to_sum(ir::Arena& arena, const Scalar* scalar) {
  return scalar->is_opaque ? Sum::of(scalar) : Simplifier(arena, Variables::any).terms_of(scalar);
}

const Scalar* simplify(ir::Arena& arena, const Scalar* scalar, Variables variables) {
  // Two opaque values that look the same may differ, so they must not cancel.
  if (scalar->operands.empty() || scalar->is_opaque) return scalar;
  return Simplifier(arena, variables).run(scalar);
}

}  // namespace tvmscript::analysis::arithmetic
