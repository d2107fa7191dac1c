// IPython's additions to Python. They count only at the start of a logical line.
#include "grammar/regions/magics.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/scanner.h"

namespace tvmscript::grammar {
namespace {

// What IPython itself turns them into starts like this. Its value is unknown, as theirs is.
constexpr std::string_view stand_in = "get_ipython()";

bool is_python(const std::vector<std::string>& lines) {
  for (const std::string_view line : lines) {
    const std::string_view code = line.substr(end_of_blanks(line, 0));
    if (code.empty()) continue;
    if (!code.starts_with("%%")) return !code.starts_with(">>>");
    constexpr std::array<std::string_view, 7> run_python = {"time",  "timeit", "capture", "prun",
                                                            "debug", "python", "python3"};
    return std::find(run_python.begin(), run_python.end(),
                     code.substr(2, end_of_name(code, 2) - 2)) != run_python.end();
  }
  return true;
}

// Where the magic starts in `!ls`, `%time f()`, `?name` or `files = !ls`.
std::optional<uint32_t> find_magic(std::string_view line) {
  uint32_t offset = end_of_blanks(line, 0);
  if (byte_at(line, offset) == '?') return offset;
  if (is_name_part(byte_at(line, offset))) {
    while (offset < line.size() && (is_name_part(line[offset]) || is_blank(line[offset]) ||
                                    line[offset] == ',' || line[offset] == '.')) {
      ++offset;
    }
    if (byte_at(line, offset) == '?') return end_of_blanks(line, 0);
    if (byte_at(line, offset) != '=') return std::nullopt;
    offset = end_of_blanks(line, offset + 1);
  }
  const char first = byte_at(line, offset);
  return first == '!' || first == '%' ? std::optional(offset) : std::nullopt;
}

bool may_define_names(std::string_view magic) {
  const std::string_view name = magic.substr(0, end_of_name(magic, 1));
  return name == "%run" || name == "%store" || name == "%pylab";
}

// Returns the line after the magic, which backslashes may continue.
size_t replace_magic(std::vector<std::string>& lines, size_t line, uint32_t column) {
  bool continues = lines[line].ends_with('\\');
  const bool defines_names = column == 0 && may_define_names(lines[line]);
  lines[line].replace(column, std::string::npos,
                      defines_names ? "from __magic__ import *" : stand_in);
  for (++line; continues && line < lines.size(); ++line) {
    continues = lines[line].ends_with('\\');
    lines[line].clear();
  }
  return line;
}

// Where the triple quotes start that `statement` leaves open.
std::optional<uint32_t> find_open_quotes(std::string_view text, Range statement) {
  Tokens tokens;
  tokenize(text.substr(statement.begin, statement.end - statement.begin), tokens);
  if (tokens.list.size() < 2) return std::nullopt;
  const Token& last = tokens.list[tokens.list.size() - 2];
  const uint32_t quote = end_of_name(text, statement.begin + last.begin);
  const bool is_open = last.kind == TokenKind::invalid && is_quote(byte_at(text, quote)) &&
                       opening_quotes(text, quote).size() == 3 &&
                       !string_extent(text, quote, {}).is_closed;
  return is_open ? std::optional(quote) : std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> as_plain_python(std::vector<std::string> lines) {
  if (!is_python(lines)) return std::nullopt;
  std::string text;
  std::vector<uint32_t> starts;
  for (const std::string& line : lines) {
    starts.push_back(text.size());
    text.append(line).append("\n");
  }
  const auto line_at = [&](uint32_t offset) {
    return std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin() - 1;
  };
  std::vector<ScannedStatement> statements;
  std::vector<Range> comments;
  for (size_t line = 0; line < lines.size();) {
    const char first = byte_at(lines[line], end_of_blanks(lines[line], 0));
    if (const std::optional<uint32_t> column = find_magic(lines[line])) {
      line = replace_magic(lines, line, *column);
    } else if (Scanner scanner(text, starts[line], statements, comments);
               first == '\0' || first == '#' || !scanner.scan_line()) {
      ++line;
    } else {
      const ScannedStatement& last = statements.back();
      if (const auto quote =
              last.reach > text.size() ? find_open_quotes(text, last.range) : std::nullopt) {
        lines[line_at(*quote)].replace(*quote - starts[line_at(*quote)] + 1, 2, "  ");
      }
      line = line_at(scanner.offset() - 1) + 1;
    }
  }
  return lines;
}

}  // namespace tvmscript::grammar
