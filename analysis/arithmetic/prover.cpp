// Bounds and compares integer expressions, by expanding them into polynomials.
#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/integers.h"
#include "ir/folding.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;
using Bound = std::optional<int64_t>;

constexpr size_t max_polynomial_terms = 128;
constexpr size_t max_degree = 16;
constexpr size_t max_atoms = 128;
constexpr int max_eliminations = 400;

// The sorted numbers of its atoms. The empty one stands for the constant.
using AtomProduct = std::vector<size_t>;
// No coefficient is 0.
using Polynomial = std::map<AtomProduct, int64_t>;

// What a polynomial cannot look into. An atom's operands hold only atoms with lower numbers.
struct Atom {
  ScalarKind kind = ScalarKind::variable;  // else floor_divide, floor_modulo, min or max
  const Scalar* leaf = nullptr;
  Polynomial left;
  Polynomial right;
  Bounds bounds;
};

Polynomial constant_polynomial(int64_t value) {
  return value == 0 ? Polynomial() : Polynomial{{AtomProduct(), value}};
}

Bound constant_of(const Polynomial& polynomial) {
  if (polynomial.empty()) return 0;
  return polynomial.rbegin()->first.empty() ? Bound(polynomial.begin()->second) : std::nullopt;
}

// Of the coefficients, without the constant.
int64_t common_divisor(const Polynomial& polynomial) {
  int64_t divisor = 0;
  for (const auto& [monomial, coefficient] : polynomial) {
    if (!monomial.empty()) divisor = std::gcd(divisor, coefficient);
  }
  return divisor;
}

Bound product(Bound left, Bound right) {
  return left && right ? checked_multiply(*left, *right) : std::nullopt;
}
Bound negated(Bound bound) { return product(bound, -1); }
// An absent lower bound sorts first, so `std::min` and `std::max` suit lower bounds as they are.
Bound lesser_upper(Bound left, Bound right) {
  return negated(std::max(negated(left), negated(right)));
}
Bound greater_upper(Bound left, Bound right) {
  return negated(std::min(negated(left), negated(right)));
}

Bounds product_bounds(Bounds left, Bounds right) {
  if (left.lower >= 0 && right.lower >= 0)
    return {product(left.lower, right.lower), product(left.upper, right.upper)};
  std::initializer_list<Bound> corners = {
      product(left.lower, right.lower), product(left.lower, right.upper),
      product(left.upper, right.lower), product(left.upper, right.upper)};
  return std::min(corners) ? Bounds{std::min(corners), std::max(corners)} : Bounds{};
}

class Prover {
 public:
  explicit Prover(Variables variables) : variables_(variables) {}

  Polynomial expand(const Scalar* scalar) {
    if (integers_.has_failed()) return {};
    if (scalar->is(ScalarKind::integer) && (scalar->integer >= 0 || scalar->dtype.is_int())) {
      return constant_polynomial(integers_.add(scalar->integer, 0));
    }
    // Other dtypes wrap around too soon.
    if (!ir::is_index(scalar->dtype)) return leaf(scalar);
    if (scalar->is(ScalarKind::cast)) {
      ir::DType from = scalar->operands[0]->dtype;
      return from.is_int() && from.bits <= scalar->dtype.bits ? expand(scalar->operands[0])
                                                              : leaf(scalar);
    }
    if (!ir::is_binary(scalar->kind)) return leaf(scalar);
    Polynomial left = expand(scalar->operands[0]);
    Polynomial right = expand(scalar->operands[1]);
    switch (scalar->kind) {
      case ScalarKind::add:
        return add(std::move(left), right, 1);
      case ScalarKind::subtract:
        return add(std::move(left), right, -1);
      case ScalarKind::multiply:
        return multiply(left, right);
      case ScalarKind::floor_divide:
        return quotient(left, right);
      case ScalarKind::floor_modulo:
        return remainder(left, right);
      case ScalarKind::min:
      case ScalarKind::max:
        return extremum(scalar->kind, left, right);
      default:
        return leaf(scalar);
    }
  }

  // `left + right * scale`.
  Polynomial add(Polynomial left, const Polynomial& right, int64_t scale) {
    for (const auto& [monomial, coefficient] : right)
      add_term(left, monomial, integers_.multiply(coefficient, scale));
    return left;
  }

  Bounds bounds(const Polynomial& polynomial) {
    Bounds result{lower_bound(polynomial), negated(lower_bound(add({}, polynomial, -1)))};
    return integers_.has_failed() ? Bounds{} : result;
  }

  bool has_failed() const { return integers_.has_failed(); }

 private:
  void add_term(Polynomial& polynomial, const AtomProduct& monomial, int64_t coefficient) {
    int64_t& sum = polynomial[monomial];
    sum = integers_.add(sum, coefficient);
    if (polynomial.size() > max_polynomial_terms || monomial.size() > max_degree) integers_.fail();
    if (sum == 0 || integers_.has_failed()) polynomial.erase(monomial);
  }

  Polynomial multiply(const Polynomial& left, const Polynomial& right) {
    Polynomial result;
    for (const auto& [first, first_coefficient] : left) {
      for (const auto& [second, second_coefficient] : right) {
        AtomProduct both(first.size() + second.size());
        std::merge(first.begin(), first.end(), second.begin(), second.end(), both.begin());
        add_term(result, both, integers_.multiply(first_coefficient, second_coefficient));
      }
    }
    return result;
  }

  Polynomial leaf(const Scalar* scalar) { return intern({.leaf = scalar}); }

  Polynomial intern(Atom atom) {
    auto found = std::find_if(atoms_.begin(), atoms_.end(), [&](const Atom& other) {
      return other.kind == atom.kind && ir::structurally_equal(other.leaf, atom.leaf) &&
             other.left == atom.left && other.right == atom.right;
    });
    size_t number = found - atoms_.begin();
    if (number == atoms_.size()) {
      if (number == max_atoms) {
        integers_.fail();
        return {};
      }
      atom.bounds = atom.leaf ? leaf_bounds(atom.leaf) : operation_bounds(atom);
      atoms_.push_back(std::move(atom));
    }
    return {{AtomProduct{number}, 1}};
  }

  Bounds leaf_bounds(const Scalar* scalar) const {
    if (scalar->dtype.is_bool()) return {0, 1};
    bool is_size = scalar->is(ScalarKind::variable) &&
                   (variables_ == Variables::non_negative || scalar->integer == 1);
    if (scalar->is_call("vscale")) return {1, std::nullopt};
    return is_size || scalar->dtype.is_uint() ? Bounds{0, std::nullopt} : Bounds{};
  }

  Bounds operation_bounds(const Atom& atom) {
    Bounds left = bounds(atom.left);
    Bounds right = bounds(atom.right);
    if (atom.kind == ScalarKind::min)
      return {std::min(left.lower, right.lower), lesser_upper(left.upper, right.upper)};
    if (atom.kind == ScalarKind::max)
      return {std::max(left.lower, right.lower), greater_upper(left.upper, right.upper)};
    if (right.lower < 0) return {};
    if (atom.kind == ScalarKind::floor_modulo)
      return {0, right.upper ? Bound(*right.upper - 1) : std::nullopt};
    if (Bound divisor = constant_of(atom.right); divisor > 0) {
      auto divided = [&](Bound bound) {
        return bound ? Bound(floor_divide(*bound, *divisor)) : std::nullopt;
      };
      return {divided(left.lower), divided(left.upper)};
    }
    return left.lower >= 0 ? Bounds{0, left.upper} : Bounds{};
  }

  // `left / right`, if nothing remains whatever the atoms are.
  static std::optional<Polynomial> exact_quotient(const Polynomial& left, const Polynomial& right) {
    if (left == right && !right.empty()) return constant_polynomial(1);
    if (right.size() != 1) return std::nullopt;
    const auto& [divisor, scale] = *right.begin();
    Polynomial result;
    for (const auto& [monomial, coefficient] : left) {
      AtomProduct rest;
      std::set_difference(monomial.begin(), monomial.end(), divisor.begin(), divisor.end(),
                          std::back_inserter(rest));
      if (coefficient % scale != 0 || rest.size() + divisor.size() != monomial.size())
        return std::nullopt;
      result[rest] = coefficient / scale;
    }
    return result;
  }

  Polynomial quotient(const Polynomial& left, const Polynomial& right) {
    if (auto exact = exact_quotient(left, right)) return *exact;
    if (Bound divisor = constant_of(right); divisor > 0)
      return quotient_by_constant(left, *divisor);
    return intern({.kind = ScalarKind::floor_divide, .left = left, .right = right});
  }

  // Whole multiples come out, and what stays under the division is in lowest terms.
  Polynomial quotient_by_constant(const Polynomial& dividend, int64_t divisor) {
    Polynomial whole;
    Polynomial rest;
    for (const auto& [monomial, coefficient] : dividend) {
      add_term(whole, monomial, floor_divide(coefficient, divisor));
      add_term(rest, monomial, floor_modulo(coefficient, divisor));
    }
    if (constant_of(rest)) return whole;
    if (int64_t common = std::gcd(common_divisor(rest), divisor); common > 1) {
      Polynomial reduced;
      for (const auto& [monomial, coefficient] : rest)
        add_term(reduced, monomial, coefficient / common);
      return add(whole, quotient_by_constant(reduced, divisor / common), 1);
    }
    // (x // a + y) // b is (x + y * a) // (a * b).
    const auto [last, coefficient] = *rest.rbegin();
    if (const Atom inner = atoms_[last[0]];
        last.size() == 1 && coefficient == 1 && inner.kind == ScalarKind::floor_divide) {
      if (Bound factor = constant_of(inner.right); factor > 0) {
        rest.erase(last);
        return add(whole,
                   quotient_by_constant(add(inner.left, rest, *factor),
                                        integers_.multiply(*factor, divisor)),
                   1);
      }
    }
    return add(whole,
               intern({.kind = ScalarKind::floor_divide,
                       .left = rest,
                       .right = constant_polynomial(divisor)}),
               1);
  }

  Polynomial remainder(const Polynomial& left, const Polynomial& right) {
    if (exact_quotient(left, right)) return {};
    if (Bound divisor = constant_of(right); divisor > 0)
      return add(left, quotient_by_constant(left, *divisor), -*divisor);
    return intern({.kind = ScalarKind::floor_modulo, .left = left, .right = right});
  }

  Polynomial extremum(ScalarKind kind, const Polynomial& left, const Polynomial& right) {
    Bounds difference = bounds(add(left, right, -1));
    if (difference.lower >= 0) return kind == ScalarKind::min ? right : left;
    if (difference.upper && *difference.upper <= 0) return kind == ScalarKind::min ? left : right;
    return intern({.kind = kind, .left = std::min(left, right), .right = std::max(left, right)});
  }

  // Takes each term by itself.
  Bound termwise_lower_bound(const Polynomial& polynomial) const {
    Bound sum = 0;
    for (const auto& [monomial, coefficient] : polynomial) {
      Bounds term{1, 1};
      for (size_t i = 0; i < monomial.size(); ++i) {
        term =
            i == 0 ? atoms_[monomial[i]].bounds : product_bounds(term, atoms_[monomial[i]].bounds);
      }
      Bound lowest = product(coefficient > 0 ? term.lower : term.upper, coefficient);
      sum = sum && lowest ? checked_add(*sum, *lowest) : std::nullopt;
    }
    return sum;
  }

  // Also replaces the newest operation by what bounds it, which lets related terms cancel.
  Bound lower_bound(const Polynomial& polynomial) {
    Bound termwise = termwise_lower_bound(polynomial);
    auto newest = std::find_if(polynomial.rbegin(), polynomial.rend(), [&](const auto& term) {
      return term.first.size() == 1 && !atoms_[term.first[0]].leaf;
    });
    if (newest == polynomial.rend() || ++eliminations_ > max_eliminations) return termwise;
    Polynomial rest = polynomial;
    rest.erase(newest->first);
    return std::max(termwise, lower_bound_with(rest, atoms_[newest->first[0]], newest->second));
  }

  // Of `rest + atom * scale`.
  Bound lower_bound_with(const Polynomial& rest, const Atom& atom, int64_t scale) {
    if (atom.kind == ScalarKind::min || atom.kind == ScalarKind::max) {
      Bound left = lower_bound(add(rest, atom.left, scale));
      Bound right = lower_bound(add(rest, atom.right, scale));
      return (atom.kind == ScalarKind::min) == (scale > 0) ? std::min(left, right)
                                                           : std::max(left, right);
    }
    if (Bound divisor = constant_of(atom.right); divisor > 0) {
      Polynomial nearest = add(atom.left, constant_polynomial(scale > 0 ? *divisor - 1 : 0), -1);
      Bound scaled = lower_bound(add(add({}, rest, *divisor), nearest, scale));
      return scaled ? Bound(-floor_divide(-*scaled, *divisor)) : std::nullopt;
    }
    if (atom.bounds.lower < 0) return std::nullopt;
    if (scale > 0) return lower_bound(rest);
    return lower_bound(add(rest,
                           atom.kind == ScalarKind::floor_divide
                               ? atom.left
                               : add(atom.right, constant_polynomial(1), -1),
                           scale));
  }

  Variables variables_;
  CheckedIntegers integers_;
  std::vector<Atom> atoms_;
  int eliminations_ = 0;
};

bool is_provable(const Scalar* scalar) {
  return !scalar->is_opaque && !scalar->dtype.is_vector() &&
         (scalar->dtype.is_integral() || scalar->dtype.is_bool());
}

}  // namespace

Bounds bounds(ir::Arena&, const Scalar* scalar, Variables variables) {
  if (!is_provable(scalar)) return {};
  if (scalar->is(ScalarKind::integer) && scalar->dtype.is_int())
    return {scalar->integer, scalar->integer};
  Prover prover(variables);
  return prover.bounds(prover.expand(scalar));
}

Relation compare(ir::Arena&, const Scalar* left, const Scalar* right) {
  if (left->is_opaque || right->is_opaque) return Relation::undecided;
  if (left == right) return Relation::equal;
  if (left->kind == right->kind &&
      (left->is(ScalarKind::integer) || left->is(ScalarKind::floating))) {
    return left->integer == right->integer && left->floating == right->floating
               ? Relation::equal
               : Relation::different;
  }
  if (left->operands.empty() && right->operands.empty()) {
    bool is_negative = left->constant().value_or(0) < 0 || right->constant().value_or(0) < 0;
    if (!is_negative) return Relation::undecided;
  }
  if (!is_provable(left) || !is_provable(right)) {
    return ir::structurally_equal(left, right) ? Relation::equal : Relation::undecided;
  }
  Prover prover(Variables::non_negative);
  Polynomial difference = prover.expand(left);
  difference = prover.add(difference, prover.expand(right), -1);
  auto [lower, upper] = prover.bounds(difference);
  if (prover.has_failed()) return Relation::undecided;
  if (lower == 0 && upper == 0) return Relation::equal;
  if (lower > 0 || (upper && *upper < 0)) return Relation::different;
  // An even number is never an odd one.
  int64_t step = common_divisor(difference);
  return step != 0 && difference[{}] % step != 0 ? Relation::different : Relation::undecided;
}

std::optional<bool> is_less(ir::Arena&, const Scalar* left, const Scalar* right) {
  if (!is_provable(left) || !is_provable(right)) return std::nullopt;
  if (left->is(ScalarKind::integer) && right->is(ScalarKind::integer))
    return left->integer < right->integer;
  Prover prover(Variables::non_negative);
  Polynomial difference = prover.expand(right);
  auto [lower, upper] = prover.bounds(prover.add(difference, prover.expand(left), -1));
  if (lower > 0) return true;
  if (upper && *upper <= 0) return false;
  return std::nullopt;
}

}  // namespace tvmscript::analysis::arithmetic
