// What goes wrong with types when TVM closes a dataflow block.
#pragma once

#include "analysis/relax/function_builder.h"

namespace tvmscript::analysis::relax {

// TVM's parser replaces each output by a new variable, and infers the calls that use one again.
// Reports the types that do not survive this, and those that name a variable of the block.
void check_types_of_block(Context& context, const LocalBlock& block);

// Whether that check could have anything to say about `binding`. Ask for each binding of a block.
bool may_spoil_block(ir::Arena& arena, const ir::Binding& binding);

}  // namespace tvmscript::analysis::relax
