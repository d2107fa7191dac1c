// Prints a Relax function as TVM does.
#pragma once

#include "ir/relax.h"
#include "printer/print_state.h"

namespace tvmscript::printer {

CodeLine print_relax_function(PrintState& state, const ir::RelaxFunction& function,
                              std::string_view name);

}  // namespace tvmscript::printer
