#include "server/features/scripts.h"

#include "analysis/driver/vocabulary.h"

namespace tvmscript::server {

std::vector<grammar::Statement> statements_in(const grammar::Document& document,
                                              grammar::Range range) {
  std::vector<grammar::Statement> statements;
  const grammar::Statement first = document.statement_at(range.begin);
  for (uint32_t index = first ? first.index() : 0; index < document.statement_count(); ++index) {
    const grammar::Statement statement(&document, index);
    if (statement.range().begin > range.end) break;
    if (statement.range().end >= range.begin) statements.push_back(statement);
  }
  return statements;
}

grammar::Range range_of(grammar::Statement statement, grammar::Node node) {
  const uint32_t begin = statement.range().begin;
  return {begin + node.span().begin, begin + node.span().end};
}

grammar::Range whole_range(grammar::Statement definition) {
  grammar::Range range = definition.range_with_body();
  range.begin = definition.first_decorator().range().begin;
  return range;
}

const analysis::Script* script_at(const Snapshot& snapshot, uint32_t offset) {
  return analysis::script_at(snapshot.analysis(), offset);
}

printer::PrintOptions author_spelling(const Snapshot& snapshot, uint32_t offset) {
  printer::PrintOptions options{.version = snapshot.analysis().version,
                                .vocabulary = analysis::vocabulary()};
  if (const analysis::Script* script = script_at(snapshot, offset)) {
    options.ir_alias = script->aliases.ir;
    options.relax_alias = script->aliases.relax;
    options.tir_alias = script->aliases.tir;
  }
  return options;
}

}  // namespace tvmscript::server
