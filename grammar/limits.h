// How far source text may nest. Each is well above real use, and bounds the stack of later stages.
#pragma once

#include <cstdint>

namespace tvmscript::grammar {

// Python's own limits.
constexpr uint32_t bracket_limit = 200;
constexpr uint32_t indentation_limit = 100;

// The depth of a line's tree, not counting the left operands of binary operators.
constexpr uint32_t depth_limit = 1000;
// The depth with them: the terms of one sum.
constexpr uint32_t chain_limit = 100'000;

}  // namespace tvmscript::grammar
