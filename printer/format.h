// Lays out the scripts of a document, and nothing around them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::printer {

enum class Layout : uint8_t { ruff, tvm };
enum class QuoteStyle : uint8_t { double_quotes, single_quotes, preserve };
enum class IndentStyle : uint8_t { space, tab };

struct FormatOptions {
  Layout layout = Layout::ruff;
  // The next five are Ruff's settings, and apply to its layout only.
  int line_length = 88;
  QuoteStyle quote_style = QuoteStyle::double_quotes;
  IndentStyle indent_style = IndentStyle::space;
  int indent_width = 4;
  bool magic_trailing_comma = true;
  // If set, only the statements that these touch are laid out.
  std::optional<std::vector<grammar::Range>> ranges;
};

// Why one script was left as it is.
struct Refusal {
  enum class Reason : uint8_t {
    syntax_error,
    unsafe_output,  // the new text did not mean the same as the old
  };

  Reason reason = Reason::syntax_error;
  grammar::Range range;
  std::string message;
};

struct FormatResult {
  // In text order and not overlapping; none covers a statement that stays the same.
  std::vector<grammar::Edit> edits;
  std::vector<Refusal> refusals;
};

// `scripts` are the `def` and `class` statements of the outermost scripts, in text order.
// Every edit has been checked: the edited text has the same syntax tree and the same comments.
FormatResult format(const grammar::Document& document, std::span<const grammar::Statement> scripts,
                    const FormatOptions& options);

// For each script, the statements that `format` is free to change.
std::vector<std::vector<grammar::Statement>> open_statements(
    const grammar::Document& document, std::span<const grammar::Statement> scripts,
    const FormatOptions& options);

}  // namespace tvmscript::printer
