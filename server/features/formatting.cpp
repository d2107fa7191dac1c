// Hands a snapshot and its settings to the formatter.
#include "server/features/formatting.h"

#include "analysis/driver/analysis.h"
#include "printer/format.h"
#include "server/features/respelling.h"
#include "server/system/thread.h"
#include "server/text/composition.h"

namespace tvmscript::server {
namespace {

// TVM names every module so, and writes each statement on one line however long.
bool has_printed_module(const grammar::Document& document) {
  constexpr uint32_t widest_written = 200;
  for (const grammar::Statement statement : document.body()) {
    const std::string_view text = statement.line().text();
    if (!text.starts_with("class Module:") && !text.starts_with("class Module(")) continue;
    const auto position = [&](uint32_t offset) {
      return document.position(offset, grammar::Encoding::code_points);
    };
    const grammar::Range range = statement.range_with_body();
    const uint32_t last = position(range.end).line;
    for (uint32_t line = position(range.begin).line; line <= last; ++line) {
      if (position(document.line_range(line).end).column > widest_written) return true;
    }
  }
  return false;
}

printer::FormatOptions options_for(const Snapshot& snapshot) {
  const Settings& settings = snapshot.settings();
  const Style& style = settings.style;
  const bool is_tvm = settings.layout ? settings.layout == Layout::tvm
                                      : analysis::is_dump(snapshot.document()) ||
                                            has_printed_module(snapshot.document());
  return {.layout = is_tvm ? printer::Layout::tvm : printer::Layout::ruff,
          .line_length = style.line_length,
          .quote_style = static_cast<printer::QuoteStyle>(style.quotes),
          .indent_style =
              style.indent_with_tabs ? printer::IndentStyle::tab : printer::IndentStyle::space,
          .indent_width = style.indent_width,
          .magic_trailing_comma = style.magic_trailing_comma,
          .repeats_nested_quotes = style.repeats_nested_quotes,
          .parallel = run_on_all_cores};
}

std::string code_of(printer::Refusal::Reason reason) {
  return reason == printer::Refusal::Reason::syntax_error ? "syntax-error" : "not-formatted";
}

Formatted lay_out(const grammar::Document& document, const printer::FormatOptions& options) {
  printer::FormatResult result =
      printer::format(document, analysis::find_scripts(document), options);
  Formatted formatted{std::move(result.edits)};
  for (const printer::Refusal& refusal : result.refusals) {
    formatted.refusals.push_back(
        {refusal.range, Level::error, code_of(refusal.reason), refusal.message});
  }
  return formatted;
}

// Lays out the text that the `first` edits give. What they write counts among `options.ranges`.
Formatted lay_out_after(const grammar::Document& document, const Edits& first,
                        printer::FormatOptions options) {
  if (first.empty()) return lay_out(document, options);
  const EditMap map(first);
  if (options.ranges) {
    for (grammar::Range& range : *options.ranges) range = map.forward(range);
    options.ranges->insert(options.ranges->end(), map.written().begin(), map.written().end());
  }
  const auto middle = grammar::Document::parse(grammar::apply_edits(document.text(), first));
  Formatted formatted = lay_out(*middle, options);
  formatted.edits = map.followed_by(formatted.edits, middle->text());
  for (Diagnostic& refusal : formatted.refusals) refusal.range = map.back(refusal.range);
  return formatted;
}

}  // namespace

Formatted format_scripts(const Snapshot& snapshot, std::optional<grammar::Range> range) {
  if (snapshot.source().transcript() != nullptr) return {};
  printer::FormatOptions options = options_for(snapshot);
  if (range) options.ranges.emplace(1, *range);
  const Settings& settings = snapshot.settings();
  const Edits respelled =
      respelling_edits(snapshot, settings.annotations, settings.spelling, options);
  Formatted formatted = lay_out_after(snapshot.document(), respelled, std::move(options));
  std::erase_if(formatted.refusals, [&](const Diagnostic& refusal) {
    return omits_parameters(snapshot, refusal.range.begin);
  });
  return formatted;
}

Edits respell_scripts(const Snapshot& snapshot, Annotations annotations, Spelling spelling) {
  printer::FormatOptions options = options_for(snapshot);
  const Edits respelled = respelling_edits(snapshot, annotations, spelling, options);
  options.ranges.emplace();
  return lay_out_after(snapshot.document(), respelled, std::move(options)).edits;
}

}  // namespace tvmscript::server
