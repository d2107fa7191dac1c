// Which operations TVM folds while it builds them.
#include "ir/folding.h"

namespace tvmscript::ir {
namespace {

using Kind = Scalar::Kind;

bool is_number(const Scalar* scalar) {
  return scalar->is(Kind::integer) || scalar->is(Kind::floating);
}

bool equals(const Scalar* scalar, int value) {
  return (scalar->is(Kind::integer) && scalar->integer == value) ||
         (scalar->is(Kind::floating) && scalar->floating == value);
}

// Narrow floats are not computed with.
bool are_computed(const Scalar* left, const Scalar* right) {
  return is_number(left) && is_number(right) && (left->is(Kind::integer) || left->dtype.bits >= 32);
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

Folding folding_of(Kind kind, const Scalar* left, const Scalar* right) {
  switch (kind) {
    case Kind::add:
      if (are_computed(left, right)) return Folding::constant;
      if (equals(left, 0)) return Folding::right;
      return equals(right, 0) ? Folding::left : Folding::none;
    case Kind::subtract:
      if (are_computed(left, right)) return Folding::constant;
      return equals(right, 0) ? Folding::left : Folding::none;
    case Kind::multiply:
      if (are_computed(left, right)) return Folding::constant;
      if (equals(left, 1)) return Folding::right;
      if (equals(left, 0) || equals(right, 1)) return Folding::left;
      return equals(right, 0) ? Folding::right : Folding::none;
    case Kind::divide:
    case Kind::floor_divide:
      return fold_division(left, right, Folding::left);
    case Kind::modulo:
    case Kind::floor_modulo:
      return is_index(left->dtype) ? fold_division(left, right, Folding::zero) : Folding::none;
    case Kind::min:
    case Kind::max:
      if (is_number(left) && is_number(right)) return Folding::constant;
      // TVM asks for the same object, which two equal expressions in a text are not.
      return left == right && left->is(Kind::variable) ? Folding::left : Folding::none;
    case Kind::logical_and:
    case Kind::logical_or:
      return fold_logic(left, right, kind == Kind::logical_or);
    default:
      return is_number(left) && is_number(right) ? Folding::constant : Folding::none;
  }
}

}  // namespace tvmscript::ir
