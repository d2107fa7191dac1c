// What a condition says about integers.
#pragma once

#include "ir/scalar.h"

namespace tvmscript::analysis::arithmetic {

// Whether `variable` occurs in `scalar`, which may be null.
bool uses(const ir::Scalar* scalar, const ir::Scalar* variable);

// Expressions that are at least 0 wherever `condition` has the value `outcome`: `i < n` gives
// `n - i - 1`. Parts that say nothing of this form, such as alternatives, are left out.
ir::ScalarList slacks_of(ir::Arena& arena, const ir::Scalar* condition, bool outcome);

}  // namespace tvmscript::analysis::arithmetic
