// Lays out the scripts of a document, and nothing around them.
#include "printer/format.h"

#include <algorithm>

#include "printer/formatter/equivalence.h"
#include "printer/formatter/script_layout.h"
#include "printer/layout/outline.h"

namespace tvmscript::printer {
namespace {

using grammar::Document;
using grammar::Statement;

std::optional<Refusal> format_script(Statement definition, const FormatOptions& options,
                                     std::vector<grammar::Edit>& all_edits) {
  std::vector<Entry> entries = outline(definition, options.ranges);
  if (std::ranges::none_of(entries, &Entry::is_selected)) return std::nullopt;
  // The search for errors would parse every line on this thread.
  grammar::spread_statements(options.parallel, definition, definition.last_descendant(),
                             [](Statement statement) { statement.node(); });
  if (auto errors = grammar::syntax_errors_of(definition); !errors.empty()) {
    auto& [span, message] = errors.front();
    return Refusal{Refusal::Reason::syntax_error,
                   definition.document().range(span).value_or(definition.range()),
                   std::move(message)};
  }
  std::vector<grammar::Edit> edits = lay_out_script(entries, options);
  if (!edits.empty() && !keeps_meaning(entries, edits, options.parallel)) {
    return Refusal{Refusal::Reason::unsafe_output, definition.range(),
                   "laying out this script would change its meaning or lose a comment"};
  }
  std::move(edits.begin(), edits.end(), std::back_inserter(all_edits));
  return std::nullopt;
}

}  // namespace

FormatResult format(const Document& document, std::span<const Statement> scripts,
                    const FormatOptions& options) {
  FormatResult result;
  Switches switches(document);
  for (Statement definition : scripts) {
    if (switches.is_off(definition)) continue;
    if (auto refusal = format_script(definition, options, result.edits)) {
      result.refusals.push_back(std::move(*refusal));
    }
  }
  return result;
}

std::vector<std::vector<Statement>> open_statements(const Document& document,
                                                    std::span<const Statement> scripts,
                                                    const FormatOptions& options) {
  std::vector<std::vector<Statement>> all;
  Switches switches(document);
  for (Statement definition : scripts) {
    std::vector<Statement>& open = all.emplace_back();
    if (switches.is_off(definition) || !grammar::syntax_errors_of(definition).empty()) continue;
    for (const Entry& entry : outline(definition, options.ranges)) {
      if (entry.statement && entry.is_selected && !entry.is_suppressed) {
        open.push_back(entry.statement);
      }
    }
  }
  return all;
}

}  // namespace tvmscript::printer
