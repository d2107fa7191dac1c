// What each name of `T` is for, as editors show it.
#pragma once

#include <string_view>

#include "ir/version.h"

namespace tvmscript::analysis::tir {

// One sentence on `T.<name>`. Empty for the rarer names.
std::string_view summary_of(std::string_view name, ir::Version version);

}  // namespace tvmscript::analysis::tir
