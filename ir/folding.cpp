// Which operations TVM folds while it builds them.
#include "ir/folding.h"

namespace tvmscript::ir {
namespace {

using ScalarKind = Scalar::Kind;

bool is_number(const Scalar* scalar) {
  return scalar->is(ScalarKind::integer) || scalar->is(ScalarKind::floating);
}

bool equals(const Scalar* scalar, int value) {
  return (scalar->is(ScalarKind::integer) && scalar->integer == value) ||
         (scalar->is(ScalarKind::floating) && scalar->floating == value);
}

// Narrow floats are not computed with.
bool are_computed(const Scalar* left, const Scalar* right) {
  return is_number(left) && is_number(right) &&
         (left->is(ScalarKind::integer) || left->dtype.bits >= 32);
}

Folding fold_division(const Scalar* left, const Scalar* right, Folding by_one) {
  if (equals(right, 0)) return Folding::division_by_zero;
  if (are_computed(left, right)) return Folding::constant;
  if (equals(left, 0)) return Folding::left;
  return equals(right, 1) ? by_one : Folding::none;
}

Folding fold_logic(const Scalar* left, const Scalar* right, bool deciding_value) {
  if (auto value = left->constant())
    return (*value != 0) == deciding_value ? Folding::left : Folding::right;
  if (auto value = right->constant())
    return (*value != 0) == deciding_value ? Folding::right : Folding::left;
  return Folding::none;
}

}  // namespace

Folding folding_of(ScalarKind kind, const Scalar* left, const Scalar* right) {
  switch (kind) {
    case ScalarKind::add:
      if (are_computed(left, right)) return Folding::constant;
      if (equals(left, 0)) return Folding::right;
      return equals(right, 0) ? Folding::left : Folding::none;
    case ScalarKind::subtract:
      if (are_computed(left, right)) return Folding::constant;
      return equals(right, 0) ? Folding::left : Folding::none;
    case ScalarKind::multiply:
      if (are_computed(left, right)) return Folding::constant;
      if (equals(left, 1)) return Folding::right;
      if (equals(left, 0) || equals(right, 1)) return Folding::left;
      return equals(right, 0) ? Folding::right : Folding::none;
    case ScalarKind::divide:
    case ScalarKind::floor_divide:
      return fold_division(left, right, Folding::left);
    case ScalarKind::modulo:
    case ScalarKind::floor_modulo:
      return is_index(left->dtype) ? fold_division(left, right, Folding::zero) : Folding::none;
    case ScalarKind::min:
    case ScalarKind::max:
      if (is_number(left) && is_number(right)) return Folding::constant;
      // TVM asks for the same object, which two equal expressions in a text are not.
      return left == right && left->is(ScalarKind::variable) ? Folding::left : Folding::none;
    case ScalarKind::logical_and:
    case ScalarKind::logical_or:
      return fold_logic(left, right, kind == ScalarKind::logical_or);
    default:
      return is_number(left) && is_number(right) ? Folding::constant : Folding::none;
  }
}

}  // namespace tvmscript::ir
