// The values that a kernel's loop variables and axes take.
#pragma once

#include <string>

#include "analysis/analysis.h"

namespace tvmscript::ir {
struct Scalar;
}

namespace tvmscript::server {

// "Reduction axis of block "C", from 0 to 127." Empty if `variable` is no such variable.
std::string describe_iteration(const analysis::Analysis& analysis, const ir::Scalar* variable);

}  // namespace tvmscript::server
