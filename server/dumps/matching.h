// Which values of a function are still there after a change, and what took the others' place.
#pragma once

#include <string>
#include <vector>

#include "server/dumps/fingerprint.h"
#include "server/dumps/flow.h"

namespace tvmscript::server::dumps {

// Steps of the old function, and those that do their work in the new one. Either may be empty.
struct Rewrite {
  std::vector<int> before;
  std::vector<int> after;
  // Equal for rewrites that do the same to other variables, as in each layer of a model.
  std::vector<int> pattern;
};

// `renames` leads from the new file's functions to the old one's. The rewrites are in the order of
// the new function; those that only remove come last.
std::vector<Rewrite> find_rewrites(const Flow& before, const Flow& after, const Renames& renames);

}  // namespace tvmscript::server::dumps
