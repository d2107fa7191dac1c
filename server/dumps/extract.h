// Cuts some bindings out of a model, as a module that stands by itself.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/dumps/dump.h"

namespace tvmscript::server::dumps {

// Each gives the text of a Python file, or throws a `Failure` that says why it cannot.

// The bindings whose statements `is_chosen`, or else such kernels.
std::string extract_statements(const Dump& dump,
                               const std::function<bool(grammar::Range)>& is_chosen);
// From 1, both included.
std::string extract_lines(const Dump& dump, uint32_t first, uint32_t last);
// `function` may be empty, as for `find_variables`.
std::string extract_bindings(const Dump& dump, const std::vector<std::string>& names,
                             std::string_view function);

}  // namespace tvmscript::server::dumps
