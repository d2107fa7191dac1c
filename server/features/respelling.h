// Writes or hides types and respells calls, keeping only the edits that leave the IR as it is.
#pragma once

#include "printer/format.h"
#include "server/features/diagnostics.h"

namespace tvmscript::server {

// In text order, and not laid out yet. `layout` says which statements may change.
Edits respelling_edits(const Snapshot& snapshot, Annotations annotations, Spelling spelling,
                       const printer::FormatOptions& layout);

}  // namespace tvmscript::server
