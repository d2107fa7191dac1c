// Scalar variables, made from types and values.
#pragma once

#include "analysis/core/context.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::tir {

// A variable without a name, for `T.int32`, `T.handle("int8")` and the like. Null for an opaque
// value, and after a report.
const ir::Scalar* variable_of_type(Context& context, const Operand& type);
const ir::Scalar* variable_like(Context& context, const ir::Scalar* value);

// The value that `--bind` or a comment gives to the symbol `variable`, else the symbol.
const ir::Scalar* assumed_or_symbol(Context& context, const ir::Scalar* variable);

}  // namespace tvmscript::analysis::tir
