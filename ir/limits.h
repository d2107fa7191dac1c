// How large one scalar expression may grow. docs/limits.md states this for users.
#pragma once

#include <cstdint>

namespace tvmscript::ir {

// A tree past these limits is made opaque, so every pass over a scalar may simply recurse.
inline constexpr int max_scalar_depth = 30'000;
inline constexpr uint32_t max_scalar_size = 500'000;

}  // namespace tvmscript::ir
