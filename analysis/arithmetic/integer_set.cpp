// Interval arithmetic with symbolic ends.
#include "analysis/arithmetic/integer_set.h"

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/arithmetic/conditions.h"
#include "analysis/arithmetic/integers.h"
#include "analysis/arithmetic/sum.h"
#include "ir/folding.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;

IntegerSet point(const Scalar* value) { return {value, value}; }

// Null if either is.
const Scalar* join(ir::Arena& arena, ScalarKind kind, const Scalar* left, const Scalar* right) {
  return left && right ? binary(arena, kind, left, right) : nullptr;
}

// The one that is there, if only one is.
const Scalar* join_either(ir::Arena& arena, ScalarKind kind, const Scalar* left,
                          const Scalar* right) {
  return left && right ? binary(arena, kind, left, right) : left ? left : right;
}

IntegerSet simplified(ir::Arena& arena, IntegerSet set) {
  auto end = [&](const Scalar* value) {
    return value ? simplify(arena, value, Variables::any) : nullptr;
  };
  return {end(set.min), end(set.max)};
}

IntegerSet hull(ir::Arena& arena, IntegerSet left, IntegerSet right) {
  if (left.is_point() && right.is_point() && ir::structurally_equal(left.min, right.min))
    return left;
  return {join(arena, ScalarKind::min, left.min, right.min),
          join(arena, ScalarKind::max, left.max, right.max)};
}

class SetEvaluator {
 public:
  SetEvaluator(ir::Arena& arena, const Domains& domains) : arena_(arena), domains_(domains) {}

  IntegerSet evaluate(IntegerSet set) {
    if (set.is_point()) return evaluate(set.min);
    return {set.min ? evaluate(set.min).min : nullptr, set.max ? evaluate(set.max).max : nullptr};
  }

  IntegerSet evaluate(const Scalar* index) {
    if (ir::is_binary(index->kind)) return operation(index);
    switch (index->kind) {
      case ScalarKind::integer:
      case ScalarKind::opaque:
        return point(index);
      case ScalarKind::variable:
        return variable(index);
      case ScalarKind::cast: {
        IntegerSet set = evaluate(index->operands[0]);
        auto end = [&](const Scalar* value) {
          return value ? cast(arena_, index->dtype.element(), value) : nullptr;
        };
        return set.is_point() ? point(end(set.min)) : IntegerSet{end(set.min), end(set.max)};
      }
      case ScalarKind::select:
        return hull(arena_, evaluate(index->operands[2]), evaluate(index->operands[1]));
      case ScalarKind::broadcast:
        return evaluate(index->operands[0]);
      case ScalarKind::ramp:
        return ramp_values(index);
      case ScalarKind::load:
        return index->dtype.is_integral() && !varies(index) ? point(index) : IntegerSet{};
      default:
        return index->is_call("vscale") ? point(index) : IntegerSet{};
    }
  }

 private:
  bool varies(const Scalar* index) const {
    bool is_found = false;
    ir::for_each_node(index, [&](const Scalar* node) { is_found |= domains_.contains(node); });
    return is_found;
  }

  // A loop's bounds may use outer loops.
  IntegerSet variable(const Scalar* index) {
    auto domain = domains_.find(index);
    if (domain == domains_.end()) return point(index);
    auto [known, is_new] = relaxed_.try_emplace(index, domain->second);
    if (!is_new) return known->second;
    IntegerSet set = evaluate(domain->second);
    return relaxed_[index] = set;
  }

  IntegerSet ramp_values(const Scalar* index) {
    IntegerSet base = evaluate(index->operands[0]);
    std::optional<int64_t> stride = index->operands[1]->constant();
    if (!stride) return {};
    std::optional<int64_t> reach = checked_multiply(*stride, index->dtype.lanes - 1);
    const Scalar*& end = *stride > 0 ? base.max : base.min;
    end = end && reach && !index->dtype.is_scalable ? combine(arena_, ScalarKind::add, end, *reach)
                                                    : nullptr;
    return base;
  }

  IntegerSet operation(const Scalar* index) {
    IntegerSet left = evaluate(index->operands[0]);
    IntegerSet right = evaluate(index->operands[1]);
    ScalarKind kind = index->kind;
    if (left.is_point() && right.is_point())
      return point(rebuild(arena_, index, {left.min, right.min}));
    switch (kind) {
      case ScalarKind::add:
        return {join(arena_, kind, left.min, right.min), join(arena_, kind, left.max, right.max)};
      case ScalarKind::subtract:
        return {join(arena_, kind, left.min, right.max), join(arena_, kind, left.max, right.min)};
      case ScalarKind::multiply:
        return left.is_point() ? scale(kind, right, left) : scale(kind, left, right);
      case ScalarKind::divide:
      case ScalarKind::floor_divide:
        return scale(kind, left, right);
      case ScalarKind::modulo:
      case ScalarKind::floor_modulo:
        return right.is_point() ? remainders(index, left, right.min) : IntegerSet{};
      case ScalarKind::min:
        return {join(arena_, kind, left.min, right.min),
                join_either(arena_, kind, left.max, right.max)};
      case ScalarKind::max:
        return {join_either(arena_, kind, left.min, right.min),
                join(arena_, kind, left.max, right.max)};
      default:
        return {constant(arena_, 0, index->dtype.element()),
                constant(arena_, 1, index->dtype.element())};
    }
  }

  const Scalar* by_sign(const Scalar* value, const Scalar* if_positive, const Scalar* if_negative) {
    return ir::make_operation(
        arena_, ScalarKind::select, if_positive->dtype,
        {combine(arena_, ScalarKind::greater_equal, value, int64_t{0}), if_positive, if_negative});
  }

  IntegerSet scale(ScalarKind kind, IntegerSet set, IntegerSet factor) {
    if (!factor.is_point()) return {};
    if (kind == ScalarKind::multiply && factor.min->constant() == 0) return factor;
    IntegerSet ends{join(arena_, kind, set.min, factor.min),
                    join(arena_, kind, set.max, factor.min)};
    auto [lower, upper] = bounds(arena_, factor.min, Variables::any);
    if (lower >= 0) return ends;
    if (upper && *upper < 0) return {ends.max, ends.min};
    if (!ends.is_bounded()) return {};
    return {by_sign(factor.min, ends.min, ends.max), by_sign(factor.min, ends.max, ends.min)};
  }

  IntegerSet remainders(const Scalar* index, IntegerSet set, const Scalar* modulus) {
    if (bounds(arena_, modulus, Variables::any).lower < 0) {
      const Scalar* size = by_sign(
          modulus, modulus,
          combine(arena_, ScalarKind::subtract, constant(arena_, 0, modulus->dtype), modulus));
      const Scalar* highest = combine(arena_, ScalarKind::subtract, size, 1);
      return {combine(arena_, ScalarKind::subtract, constant(arena_, 0, modulus->dtype), highest),
              highest};
    }
    int64_t gap = 1;
    if (index->is(ScalarKind::floor_modulo) && modulus->constant() > 0) {
      // Within one period the ends carry over.
      const Scalar* period = join(arena_, ScalarKind::floor_divide, set.min, modulus);
      const Scalar* periods =
          join(arena_, ScalarKind::subtract,
               join(arena_, ScalarKind::floor_divide, set.max, modulus), period);
      if (periods && simplify(arena_, periods, Variables::any)->constant() == 0) {
        const Scalar* start = join(arena_, ScalarKind::multiply, modulus, period);
        return {join(arena_, ScalarKind::subtract, set.min, start),
                join(arena_, ScalarKind::subtract, set.max, start)};
      }
      gap = gap_below(index->operands[0], modulus->integer);
    }
    return {constant(arena_, 0, modulus->dtype),
            combine(arena_, ScalarKind::subtract, modulus, gap)};
  }

  // How far the remainders stay below `modulus`: those of `i * 4 + 1` by 8 end at 5.
  int64_t gap_below(const Scalar* dividend, int64_t modulus) {
    Sum sum = to_sum(arena_, dividend);
    int64_t step = common_scale(sum, modulus);
    return step - floor_modulo(sum.constant, step);
  }

  ir::Arena& arena_;
  const Domains& domains_;
  Domains relaxed_;
};

// Where `slack` is at least 0, each loop variable that is a term of it has a bound.
void narrow_by(ir::Arena& arena, Domains& domains, const Scalar* slack) {
  Sum sum = to_sum(arena, slack);
  for (size_t i = 0; i < sum.terms.size(); ++i) {
    Monomial term = sum.terms[i];
    auto domain = domains.find(term.base);
    if (domain == domains.end() || !term.is_whole()) continue;
    Sum rest = sum;
    rest.terms.erase(rest.terms.begin() + i);
    const Scalar* others = to_scalar(arena, rest);
    bool is_entangled = false;
    ir::for_each_node(others, [&](const Scalar* node) { is_entangled |= domains.contains(node); });
    if (is_entangled) continue;
    const Scalar* limit = combine(arena, ScalarKind::floor_divide, others, std::abs(term.scale));
    IntegerSet& set = domain->second;
    if (term.scale > 0) {
      set.min = join_either(arena, ScalarKind::max, set.min,
                            combine(arena, ScalarKind::multiply, limit, -1));
    } else {
      set.max = join_either(arena, ScalarKind::min, set.max, limit);
    }
    set = simplified(arena, set);
  }
}

}  // namespace

IntegerSet set_of_extent(ir::Arena& arena, ir::Extent extent) {
  if (extent.extent->constant() == 1) return point(extent.min);
  return {extent.min, combine(arena, ScalarKind::subtract,
                              combine(arena, ScalarKind::add, extent.extent, extent.min), 1)};
}

IntegerSet evaluate_set(ir::Arena& arena, const Scalar* index, const Domains& domains) {
  return SetEvaluator(arena, domains).evaluate(index);
}

IntegerSet evaluate_set(ir::Arena& arena, IntegerSet set, const Domains& domains) {
  return SetEvaluator(arena, domains).evaluate(set);
}

IntegerSet unite(ir::Arena& arena, IntegerSet left, IntegerSet right) {
  return simplified(arena, hull(arena, left, right));
}

ir::Extent cover(ir::Arena& arena, IntegerSet set, ir::Extent whole) {
  if (!set.is_bounded()) return whole;
  const Scalar* extent =
      combine(arena, ScalarKind::subtract, combine(arena, ScalarKind::add, set.max, 1), set.min);
  return {simplify(arena, set.min, Variables::any), simplify(arena, extent, Variables::any)};
}

ir::Extent region_extent(ir::Arena& arena, IntegerSet set, ir::Extent whole) {
  if (!set.is_point()) {
    ir::Extent extent = cover(arena, set, whole);
    if (!set.is_bounded() || extent.extent->constant() != 1) return extent;
  }
  return {set.min, constant(arena, 1, set.min->dtype)};
}

Domains narrow(ir::Arena& arena, const Domains& domains, const Scalar* condition, bool outcome) {
  Domains result = domains;
  if (domains.empty()) return result;
  for (const Scalar* slack : slacks_of(arena, condition, outcome)) narrow_by(arena, result, slack);
  return result;
}

}  // namespace tvmscript::analysis::arithmetic
