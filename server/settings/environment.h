// What the user's Python environment tells, read from its files without running Python.
#pragma once

#include <optional>
#include <string>

#include "server/settings/settings.h"

namespace tvmscript::server {

bool is_python_environment(const std::string& folder);

// The `apache-tvm` of the active environment, or else of the nearest one at or above `folder`.
std::optional<VersionChoice> find_installed_version(const std::string& folder);

}  // namespace tvmscript::server
