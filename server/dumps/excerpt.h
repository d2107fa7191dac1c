// A function made of some of another's bindings.
#pragma once

#include <vector>

#include "server/dumps/flow.h"

namespace tvmscript::server::dumps {

// It takes what they read from outside as parameters, and returns each value that is used outside
// or not at all. `steps` are bindings, in order, and none lies inside another. The result shares
// nodes with the flow's function, and has no name yet.
ir::RelaxFunction* make_excerpt(ir::Arena& arena, const Dump& dump, const Flow& flow,
                                const std::vector<int>& steps);

}  // namespace tvmscript::server::dumps
