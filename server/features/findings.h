// The editor features' only way to the names that the analysis has recorded.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/analysis.h"
#include "server/workspace/snapshot.h"

namespace tvmscript::server {

// Those that are written in the statement's own line, in the order of evaluation.
std::span<const analysis::Occurrence> occurrences_in(const Snapshot& snapshot,
                                                     grammar::Statement statement);

// The definitions that nothing has read, in any order.
std::vector<const analysis::Definition*> unused_definitions(const Snapshot& snapshot);

// What the snapshot would be after an edit that the user has not made. The two share one
// analysis: whatever was read from that of `snapshot` must be read again afterwards.
std::shared_ptr<const Snapshot> after_edit(const Snapshot& snapshot, const grammar::Edit& edit);

}  // namespace tvmscript::server
