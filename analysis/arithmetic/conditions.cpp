// Turns conditions into inequalities.
#include "analysis/arithmetic/conditions.h"

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "ir/folding.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;

void collect(ir::Arena& arena, const Scalar* condition, bool outcome, ir::ScalarList& slacks) {
  if (condition->is_call("likely") || condition->is(ScalarKind::logical_not)) {
    return collect(arena, condition->operands[0], outcome != condition->is(ScalarKind::logical_not),
                   slacks);
  }
  if (condition->is(outcome ? ScalarKind::logical_and : ScalarKind::logical_or)) {
    for (const Scalar* operand : condition->operands) collect(arena, operand, outcome, slacks);
    return;
  }
  if (!ir::is_comparison(condition->kind) || !ir::is_index(condition->operands[0]->dtype)) return;
  // What the comparison gives when its left side is below, at or above the right.
  auto allows = [&](int64_t sign) {
    return (combine(arena, condition->kind, ir::make_integer(arena, sign), int64_t{0})->integer !=
            0) == outcome;
  };
  auto add = [&](size_t greater) {
    const Scalar* gap = combine(arena, ScalarKind::subtract, condition->operands[greater],
                                condition->operands[1 - greater]);
    slacks.push_back(combine(arena, ScalarKind::subtract, gap, allows(0) ? 0 : 1));
  };
  if (!allows(-1)) add(0);
  if (!allows(1)) add(1);
}

}  // namespace

bool uses(const Scalar* scalar, const Scalar* variable) {
  if (scalar == variable) return true;
  if (!scalar || !scalar->is_symbolic) return false;
  return std::any_of(scalar->operands.begin(), scalar->operands.end(),
                     [&](const Scalar* operand) { return uses(operand, variable); });
}

ir::ScalarList slacks_of(ir::Arena& arena, const Scalar* condition, bool outcome) {
  ir::ScalarList slacks;
  collect(arena, condition, outcome, slacks);
  return slacks;
}

}  // namespace tvmscript::analysis::arithmetic
