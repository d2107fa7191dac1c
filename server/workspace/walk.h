// Finds the source files under a folder.
#pragma once

#include <string>
#include <vector>

#include "server/settings/resolver.h"

namespace tvmscript::server {

struct Walk {
  // In a stable order. Each starts with the folder as it was given, unless that is ".".
  std::vector<std::string> files;
  // Why some folders were left out.
  std::vector<std::string> failures;
};

// Skips hidden folders, Python environments and what the settings exclude. Links to folders are
// not followed, so there can be no loop.
Walk find_source_files(const std::string& folder, SettingsResolver& resolver);

}  // namespace tvmscript::server
