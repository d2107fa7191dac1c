#include "analysis/driver/analysis.h"

#include <algorithm>
#include <atomic>

#include "analysis/driver/results.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"
#include "analysis/python/words.h"
#include "ir/module.h"

namespace tvmscript::analysis {

using grammar::Statement;

namespace {

Statement past_decorators(Statement statement) {
  while (statement && statement.header() == grammar::Kind::decorator) {
    statement = statement.next_sibling();
  }
  return statement;
}

bool imports_dialect(Statement statement) {
  const auto has = [&](std::string_view word) {
    return python::has_word(statement.line().text(), word);
  };
  return python::is_import(statement) && (has("script") || has("I") || has("R") || has("T"));
}

}  // namespace

const Script* Analysis::script_of(Statement statement) const {
  statement = past_decorators(statement);
  if (!statement) return nullptr;
  const auto next = std::ranges::upper_bound(
      scripts, statement.index(), {}, [](const Script& each) { return each.definition.index(); });
  if (next == scripts.begin()) return nullptr;
  const Script& script = *std::prev(next);
  return statement.index() <= script.definition.last_descendant().index() ? &script : nullptr;
}

const FunctionResult* Analysis::result_of(Statement statement) const {
  const Script* script = script_of(statement);
  if (script == nullptr) return nullptr;
  const ScriptResult& result = *results[script - scripts.data()];
  while (statement && statement.parent() != script->definition) statement = statement.parent();
  if (const Statement member = past_decorators(statement)) {
    if (const size_t* position = result.part_by_header.find(&member.line()))
      return result.parts[*position].get();
  }
  return result.parts.empty() ? nullptr : result.parts.front().get();
}

void Analysis::for_each_result(const std::function<void(const FunctionResult&)>& visit) const {
  for (const auto& script : results) {
    for (const auto& part : script->parts) visit(*part);
  }
}

const ir::Function* Analysis::function_named_at(grammar::Span name) const {
  const FunctionResult* result = result_of(document->statement_of(name.line));
  const ir::Function* function = result != nullptr ? result->function : nullptr;
  return function != nullptr && function->span == name ? function : nullptr;
}

uint64_t FunctionResult::next_stamp() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

std::optional<uint64_t> FunctionResult::stamp_of(const grammar::Line* line) const {
  if (function == nullptr) return std::nullopt;
  const uint64_t* revised = revised_stamps.find(line);
  return revised != nullptr ? *revised : stamp;
}

std::vector<Occurrence> Analysis::occurrences_in(const grammar::Line* line) const {
  std::vector<Occurrence> found;
  const auto add = [&](const FunctionResult& result) {
    std::ranges::copy(result.occurrences.in(line), std::back_inserter(found));
  };
  const Statement statement = document->statement_of(line);
  const FunctionResult* own = result_of(statement);
  if (own != nullptr) add(*own);
  // Only helpers and macros are evaluated from elsewhere.
  if (own != nullptr && own->function != nullptr) return found;
  for (const FunctionResult* other : results_with_foreign_lines) {
    if (other != own) add(*other);
  }
  return found;
}

bool is_dump(const grammar::Document& document) {
  if (python::commented_imports(document).empty()) return false;
  for (uint32_t index = 0; index < document.statement_count(); ++index) {
    if (imports_dialect(Statement(&document, index))) return false;
  }
  return true;
}

}  // namespace tvmscript::analysis
