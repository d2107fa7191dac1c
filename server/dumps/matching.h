// Which values of a function are still there after a change, and what took the others' place.
#pragma once

#include <vector>

#include "server/dumps/rewrites.h"

namespace tvmscript::server::dumps {

// `renames` leads from the new file's functions to the old one's.
std::vector<Rewrite> find_rewrites(const Flow& before, const Flow& after, const Renames& renames);

}  // namespace tvmscript::server::dumps
