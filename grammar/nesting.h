// Nests statements into blocks by their indentation.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tvmscript::grammar {

struct ScannedStatement;

constexpr uint32_t no_statement = UINT32_MAX;

enum class IndentationFault : uint8_t { none, unexpected, unmatched, ambiguous, too_deep };

// A statement's relatives, by index. Its descendants follow it directly.
struct Nesting {
  uint32_t parent = no_statement;
  uint32_t previous_sibling = no_statement;
  uint32_t next_sibling = no_statement;
  uint32_t last_descendant = 0;  // itself, when it has none
  IndentationFault fault = IndentationFault::none;
};

// A wrongly indented line joins the block that it most likely belongs to.
std::vector<Nesting> nest(std::span<const ScannedStatement> statements);

}  // namespace tvmscript::grammar
