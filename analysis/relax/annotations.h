// Holding an annotation against the inferred type.
#pragma once

#include "analysis/relax/function_builder.h"
#include "analysis/relax/type_relations.h"

namespace tvmscript::analysis::relax {

// Underlines the part of `annotation` that conflicts with `value`, which is written at `source`.
void report_mismatch(Context& context, Severity severity, const Annotation& annotation,
                     const Conflict& conflict, const ir::Type* inferred, grammar::Node source);

// The same for a function's result, which is reported at the value that it returns.
void report_return_mismatch(Context& context, const Annotation& annotation,
                            const Conflict& conflict, const ir::Type* inferred,
                            grammar::Node returned);

// `annotation` where TVM would take an inferred type that is opaque to us: whatever the annotation
// leaves unknown, TVM may know.
const ir::Type* with_opaque_gaps(ir::Arena& arena, const ir::Type* annotation);

}  // namespace tvmscript::analysis::relax
