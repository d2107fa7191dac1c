// How `Context::name` keeps the names that it gives.
#pragma once

#include <string_view>

#include "analysis/core/value.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {

// Each name knows its members, so that `R.nn.relu` is found without joining any text.
struct InternedName : Name {
  mutable ir::HashMap<std::string_view, const Name*> members;
};

}  // namespace tvmscript::analysis
