// Whether one inequality follows from another, where that can be seen without the solver.
#pragma once

#include "analysis/arithmetic/terms.h"

namespace tvmscript::analysis::arithmetic {

// Both are conditions. False if it is not plain. The guards that schedules write are mostly plain:
// `block < blocks` for `32 * block + thread < 32 * blocks`, or `i < 784 * n` for `i // 784 < n`.
bool plainly_implies(Terms& terms, const Term* given, const Term* goal);

}  // namespace tvmscript::analysis::arithmetic
