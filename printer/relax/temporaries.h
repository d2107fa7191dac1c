// The names that TVM gives to the temporaries of a function.
#pragma once

#include <string>
#include <unordered_map>

#include "ir/relax.h"

namespace tvmscript::printer {

// By variable: "lv", "gv3". Local functions count for themselves, and are left out.
std::unordered_map<const ir::Expression*, std::string> name_temporaries(const ir::Body& body);

}  // namespace tvmscript::printer
