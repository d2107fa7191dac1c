// Moving a file to a newer version of TVM.
#pragma once

#include <vector>

#include "server/features/diagnostics.h"

namespace tvmscript::server {

struct Migrated {
  Edits edits;
  // What is left for the author to convert, with its place before the edits.
  std::vector<Diagnostic> obstacles;
};

Migrated migrate_scripts(const Snapshot& snapshot, ir::Version target);

// The edits to the version that is set or installed, else to the newest.
Edits migration_edits(const Snapshot& snapshot);

// Where the text at `range` stands after `edits`, which are in text order.
grammar::Range range_after(const Edits& edits, grammar::Range range);

}  // namespace tvmscript::server
