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

// As the settings ask. With a range, only the statements that it touches are formatted.
Formatted format_scripts(const Snapshot& snapshot, std::optional<grammar::Range> range = {});

// Whatever the settings ask, this respells in the given way and lays out only what that changes.
Edits respell_scripts(const Snapshot& snapshot, Annotations annotations, Spelling spelling);

}  // namespace tvmscript::server
