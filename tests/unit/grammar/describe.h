// Documents as short texts that tests can compare.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::grammar {

// The statements between bars, each block in braces: "if a:{b|c}|d".
inline std::string outline(Block block) {
  std::string text;
  for (const Statement statement : block) {
    if (!text.empty()) text += '|';
    text += statement.line().text();
    if (!statement.body().empty()) text += '{' + outline(statement.body()) + '}';
  }
  return text;
}

// One line for each syntax error: "line:column message", counted from 1.
inline std::string errors_of(const Document& document) {
  std::string text;
  for (const Statement statement : document.body()) {
    for (const SyntaxError& error : document.syntax_errors(statement)) {
      const Position position =
          document.position(document.range(error.span)->begin, Encoding::code_points);
      text += fmt::format("{}{}:{} {}", text.empty() ? "" : "\n", position.line + 1,
                          position.column + 1, error.message);
    }
  }
  return text;
}

inline std::string repeated(std::string_view text, size_t count) {
  std::string result;
  for (size_t index = 0; index < count; ++index) result += text;
  return result;
}

// All that a reader can see of a document.
inline std::string everything_in(const Document& document) {
  std::string text = outline(document.body()) + '\n' + errors_of(document) + '\n';
  const auto add = [&](char label, Range range) {
    text += fmt::format("{}{}-{} ", label, range.begin, range.end);
  };
  for (uint32_t index = 0; index < document.statement_count(); ++index) {
    const Statement statement(&document, index);
    add('s', document.range(statement.span()).value_or(Range()));
    add('b', statement.range_with_body());
    text += std::to_string(static_cast<int>(statement.header()));
  }
  for (const Range comment : document.comments()) add('c', comment);
  for (uint32_t line = 0; line < document.line_count(); ++line) add('l', document.line_range(line));
  return text;
}

}  // namespace tvmscript::grammar
