// Example values for what a script leaves open: `--bind d=128` and `# tvmscript: assume d=128`.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/python/session.h"

namespace tvmscript::analysis::python {

// From the options, then from the comments above `definition` and the definitions around it. Of two
// for one name, the earlier holds.
std::vector<Assumption> assumptions_at(Context& context, grammar::Statement definition);

}  // namespace tvmscript::analysis::python
