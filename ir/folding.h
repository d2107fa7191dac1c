// Which operations TVM folds while it builds them. Lowering applies this; the printer needs it to
// spell a node that was built without folding, as in `T.Add(1, 2)`.
#pragma once

#include <cstdint>

#include "ir/scalar.h"

namespace tvmscript::ir {

enum class Folding : uint8_t {
  none,
  left,  // the result is that operand
  right,
  zero,
  constant,  // both are constants, and so is the result
  division_by_zero,
};

// The operands have one dtype.
Folding folding_of(Scalar::Kind kind, const Scalar* left, const Scalar* right);

constexpr bool is_comparison(Scalar::Kind kind) {
  return kind >= Scalar::Kind::equal && kind <= Scalar::Kind::greater_equal;
}

constexpr bool is_binary(Scalar::Kind kind) {
  return kind >= Scalar::Kind::add && kind <= Scalar::Kind::logical_or;
}

// The dtypes of indices and dimensions, on which TVM folds and simplifies the most.
constexpr bool is_index(DType dtype) { return dtype == dtypes::int32 || dtype == dtypes::int64; }

}  // namespace tvmscript::ir
