// Symbolic arithmetic: building, simplifying and comparing scalar expressions.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ir/arena.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::arithmetic {

// A binary operation as TVM builds it: operands are promoted to one dtype and constants fold.
// Null where TVM refuses the operands. On dimensions that is only a division by a constant zero.
const ir::Scalar* binary(ir::Arena& arena, ir::Scalar::Kind kind, const ir::Scalar* left,
                         const ir::Scalar* right);

// The same, but opaque where `binary` is null. A number takes the dtype of the other operand.
const ir::Scalar* combine(ir::Arena& arena, ir::Scalar::Kind kind, const ir::Scalar* left,
                          const ir::Scalar* right);
const ir::Scalar* combine(ir::Arena& arena, ir::Scalar::Kind kind, const ir::Scalar* left,
                          int64_t right);

// The dtype that TVM brings two operands to, if there is one.
std::optional<ir::DType> common_dtype(ir::DType left, ir::DType right);

// Folds constants, and broadcasts a single value to a vector dtype. Never null.
const ir::Scalar* cast(ir::Arena& arena, ir::DType dtype, const ir::Scalar* value);

// `value` in any numeric dtype, vectors included.
const ir::Scalar* constant(ir::Arena& arena, int64_t value, ir::DType dtype);

// `lanes` is a constant or a multiple of vscale; else the dtype of the result is opaque.
const ir::Scalar* ramp(ir::Arena& arena, const ir::Scalar* base, const ir::Scalar* stride,
                       const ir::Scalar* lanes);
const ir::Scalar* broadcast(ir::Arena& arena, const ir::Scalar* value, const ir::Scalar* lanes);

// `node` over other operands, folded again.
const ir::Scalar* rebuild(ir::Arena& arena, const ir::Scalar* node, const ir::ScalarList& operands);

// What is known of every variable: a dimension is at least 0, a kernel's variable may be anything.
enum class Variables : uint8_t { non_negative, any };

// The normal form.
const ir::Scalar* simplify(ir::Arena& arena, const ir::Scalar* scalar,
                           Variables variables = Variables::non_negative);

// Constant bounds, both included. One that is absent could not be proved.
struct Bounds {
  std::optional<int64_t> lower;
  std::optional<int64_t> upper;
};
Bounds bounds(ir::Arena& arena, const ir::Scalar* scalar,
              Variables variables = Variables::non_negative);

// Replaces each variable for which `replacement` gives a value, and folds again.
const ir::Scalar* substitute(
    ir::Arena& arena, const ir::Scalar* scalar,
    const std::function<const ir::Scalar*(const ir::Scalar* variable)>& replacement);

// In these, every variable is a dimension, so at least 0. Nothing is proved of an opaque value.
enum class Relation : uint8_t { equal, different, undecided };
Relation compare(ir::Arena& arena, const ir::Scalar* left, const ir::Scalar* right);
// Nothing when it may go either way.
std::optional<bool> is_less(ir::Arena& arena, const ir::Scalar* left, const ir::Scalar* right);

}  // namespace tvmscript::analysis::arithmetic
