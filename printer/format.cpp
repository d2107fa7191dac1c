// Lays out the scripts of a document, and nothing around them.
#include "printer/format.h"

#include "printer/layout/equivalence.h"
#include "printer/layout/outline.h"
#include "printer/layout/script_layout.h"

namespace tvmscript::printer {
namespace {

using grammar::Document;
using grammar::Range;
using grammar::Statement;

std::optional<Refusal> find_syntax_error(const Document& document, Statement definition) {
  std::vector<Statement> parts = definition.decorators();
  parts.push_back(definition);
  for (Statement part : parts) {
    for (grammar::SyntaxError& error : document.syntax_errors(part)) {
      return Refusal{Refusal::Reason::syntax_error,
                     document.range(error.span).value_or(part.range()), std::move(error.message)};
    }
  }
  return std::nullopt;
}

std::optional<Refusal> format_script(Statement definition, const FormatOptions& options,
                                     std::vector<grammar::Edit>& all_edits) {
  std::vector<Entry> entries = outline(definition);
  Range range = {entries.front().range.begin, entries.back().range.end};
  if (options.range && (options.range->end < range.begin || options.range->begin > range.end)) {
    return std::nullopt;
  }
  if (auto refusal = find_syntax_error(definition.document(), definition)) return refusal;
  std::vector<grammar::Edit> edits = lay_out_script(entries, options);
  if (!edits.empty() && !keeps_meaning(entries, edits)) {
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

}  // namespace tvmscript::printer
