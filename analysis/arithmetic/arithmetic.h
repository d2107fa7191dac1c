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

const ir::Scalar* cast(ir::Arena& arena, ir::DType dtype, const ir::Scalar* value);

// The normal form.
const ir::Scalar* simplify(ir::Arena& arena, const ir::Scalar* scalar);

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
