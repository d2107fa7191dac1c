// The settings of the formatter.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grammar/span.h"
#include "grammar/spreading.h"

namespace tvmscript::printer {

enum class Layout : uint8_t { ruff, tvm };
enum class QuoteStyle : uint8_t { double_quotes, single_quotes, preserve };
enum class IndentStyle : uint8_t { space, tab };

struct FormatOptions {
  Layout layout = Layout::ruff;
  // The next six are Ruff's settings, and apply to its layout only.
  int line_length = 88;
  QuoteStyle quote_style = QuoteStyle::double_quotes;
  IndentStyle indent_style = IndentStyle::space;
  int indent_width = 4;
  bool magic_trailing_comma = true;
  // A string in an f-string gets the same quotes as any other, as Python allows from 3.12.
  bool repeats_nested_quotes = false;
  // If set, only the statements that these touch are laid out.
  std::optional<std::vector<grammar::Range>> ranges;
  grammar::Parallel parallel;
};

}  // namespace tvmscript::printer
