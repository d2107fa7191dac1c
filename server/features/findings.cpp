#include "server/features/findings.h"

namespace tvmscript::server {

std::span<const analysis::Occurrence> occurrences_in(const Snapshot& snapshot,
                                                     grammar::Statement statement) {
  return snapshot.analysis().occurrences.in(&statement.line());
}

std::vector<const analysis::Definition*> unused_definitions(const Snapshot& snapshot) {
  const auto& unused = snapshot.analysis().unused_definitions;
  return {unused.begin(), unused.end()};
}

}  // namespace tvmscript::server
