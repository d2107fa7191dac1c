#include "server/features/findings.h"

#include "analysis/scope.h"
#include "ir/arena.h"

namespace tvmscript::server {
namespace {

struct OccurrenceIndex {
  std::vector<std::vector<analysis::Occurrence>> by_statement;
};

}  // namespace

std::span<const analysis::Occurrence> occurrences_in(const Snapshot& snapshot,
                                                     grammar::Statement statement) {
  auto& index = snapshot.analysis().arena->table<OccurrenceIndex>().by_statement;
  if (index.empty()) {
    index.resize(snapshot.document().statement_count());
    for (const analysis::Occurrence& occurrence : snapshot.analysis().occurrences) {
      const grammar::Statement holder = snapshot.document().statement_of(occurrence.span.line);
      if (holder) index[holder.index()].push_back(occurrence);
    }
  }
  return index[statement.index()];
}

std::vector<const analysis::Definition*> unused_definitions(const Snapshot& snapshot) {
  std::vector<const analysis::Definition*> unused;
  for (const analysis::Occurrence& occurrence : snapshot.analysis().occurrences) {
    const analysis::Definition* definition = occurrence.definition;
    if (definition != nullptr && !definition->is_used) unused.push_back(definition);
  }
  return unused;
}

std::shared_ptr<const Snapshot> after_edit(const Snapshot& snapshot, const grammar::Edit& edit) {
  return std::make_shared<const Snapshot>(
      snapshot.source().variant(snapshot.document().edited(edit)), snapshot.surroundings());
}

}  // namespace tvmscript::server
