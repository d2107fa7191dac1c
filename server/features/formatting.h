// Formats a snapshot as its settings ask.
#pragma once

#include <optional>

#include "server/features/diagnostics.h"

namespace tvmscript::server {

struct Formatted {
  // To the snapshot's document, in text order.
  Edits edits;
  // Why some scripts were left as they are.
  std::vector<Diagnostic> refusals;
};

// With a range, only the statements that it touches are formatted.
Formatted format_scripts(const Snapshot& snapshot, std::optional<grammar::Range> range = {});

}  // namespace tvmscript::server
