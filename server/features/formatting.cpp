// Hands a snapshot and its settings to the formatter.
#include "server/features/formatting.h"

#include "analysis/analysis.h"
#include "printer/format.h"

namespace tvmscript::server {
namespace {

printer::FormatOptions options_for(const Snapshot& snapshot) {
  const Settings& settings = snapshot.settings();
  const Style& style = settings.style;
  const bool is_tvm =
      settings.layout ? settings.layout == Layout::tvm : analysis::is_dump(snapshot.document());
  return {.layout = is_tvm ? printer::Layout::tvm : printer::Layout::ruff,
          .line_length = style.line_length,
          .quote_style = static_cast<printer::QuoteStyle>(style.quotes),
          .indent_style =
              style.indent_with_tabs ? printer::IndentStyle::tab : printer::IndentStyle::space,
          .indent_width = style.indent_width,
          .magic_trailing_comma = style.magic_trailing_comma};
}

std::string code_of(printer::Refusal::Reason reason) {
  return reason == printer::Refusal::Reason::syntax_error ? "syntax-error" : "not-formatted";
}

}  // namespace

Formatted format_scripts(const Snapshot& snapshot, std::optional<grammar::Range> range) {
  printer::FormatOptions options = options_for(snapshot);
  options.range = range;
  const grammar::Document& document = snapshot.document();
  printer::FormatResult result =
      printer::format(document, analysis::find_scripts(document), options);
  Formatted formatted{std::move(result.edits)};
  for (const printer::Refusal& refusal : result.refusals) {
    formatted.refusals.push_back(
        {refusal.range, Level::error, code_of(refusal.reason), refusal.message});
  }
  return formatted;
}

}  // namespace tvmscript::server
