// The respelling of each dialect's functions.
#pragma once

#include <span>

#include "printer/respelling/editor.h"

namespace tvmscript::printer {

// `functions` are a script's, in text order. Those of other kinds are passed over.
void respell_relax(std::span<const ir::Function* const> functions, Editor& editor);

void respell_kernel(const ir::Function& kernel, Editor& editor);

}  // namespace tvmscript::printer
