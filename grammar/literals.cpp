// Decodes numbers and strings. The lexer has already refused the malformed ones.
#include "grammar/literals.h"

#include <charconv>
#include <cstdlib>

#include "grammar/characters.h"
#include "grammar/tokens.h"
#include "grammar/unicode.h"

namespace tvmscript::grammar {
namespace {

std::string without_underscores(std::string_view number) {
  std::string digits(number);
  std::erase(digits, '_');
  return digits;
}

// Decodes the escape whose backslash stands before `offset`, and returns where it ends.
uint32_t append_escape(std::string& value, std::string_view text, uint32_t offset) {
  constexpr std::string_view letters = "\\'\"abfnrtv";
  constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
  const char letter = byte_at(text, offset);
  if (is_line_end(letter)) return after_byte(text, offset);
  if (const size_t index = letters.find(letter); index != std::string_view::npos) {
    value += meanings[index];
    return offset + 1;
  }
  const bool is_octal = digit_value(letter) < 8;
  const size_t length = is_octal        ? 3
                        : letter == 'x' ? 2
                        : letter == 'u' ? 4
                        : letter == 'U' ? 8
                                        : 0;
  if (length == 0) {
    value += '\\';
    return offset;
  }
  const std::string_view digits = text.substr(is_octal ? offset : offset + 1, length);
  uint32_t code_point = 0;
  const auto read =
      std::from_chars(digits.data(), digits.data() + digits.size(), code_point, is_octal ? 8 : 16);
  append_utf8(value, code_point);
  return read.ptr - text.data();
}

std::optional<std::string> decode(std::string_view text, StringPrefix prefix) {
  if (prefix.is_bytes) return std::nullopt;
  const size_t plain = find_any_byte(text, 0, '\\', '\r', '{', '}');
  std::string value(text.substr(0, plain));
  for (uint32_t offset = plain; offset < text.size();) {
    const char c = text[offset];
    offset = after_byte(text, offset);
    if (c == '\\' && !prefix.is_raw) {
      if (byte_at(text, offset) == 'N') return std::nullopt;
      offset = append_escape(value, text, offset);
      continue;
    }
    value += c == '\r' ? '\n' : c;
    if (prefix.is_formatted && (c == '{' || c == '}')) ++offset;
  }
  return value;
}

StringPrefix prefix_of(std::string_view literal) {
  return string_prefix(literal.substr(0, end_of_name(literal, 0))).value_or(StringPrefix());
}

// The f-string that `text` is directly part of, since a nested one has a prefix of its own.
Node innermost_string(Node text, Node node) {
  Node innermost = node;
  for (size_t index = 0; index < node.size();) {
    const Node child = node[index++];
    if (!child || child.span().begin > text.span().begin || child.span().end < text.span().end)
      continue;
    const bool is_format = node.is(Kind::interpolation) && index == 3;
    if (child.is(Kind::formatted_string) && !is_format) innermost = child;
    node = child;
    index = 0;
  }
  return innermost;
}

}  // namespace

std::optional<uint64_t> integer_value(Node integer) {
  // Most are one digit.
  if (const std::string_view text = integer.text(); text.size() == 1) return text[0] - '0';
  const std::string digits = without_underscores(integer.text());
  const int base = base_of_number(digits);
  uint64_t value = 0;
  const auto read = std::from_chars(digits.data() + (base == 10 ? 0 : 2),
                                    digits.data() + digits.size(), value, base);
  return read.ec == std::errc() ? std::optional(value) : std::nullopt;
}

double floating_value(Node floating) {
  // Unlike `from_chars`, this gives infinity or zero out of range, as Python does. The program
  // never leaves the C locale.
  return std::strtod(without_underscores(floating.text()).c_str(), nullptr);
}

std::optional<std::string> string_value(Node string) {
  const std::string_view literal = string.text();
  const uint32_t quote = end_of_name(literal, 0);
  const size_t quotes = opening_quotes(literal, quote).size();
  return decode(literal.substr(quote + quotes, literal.size() - quote - 2 * quotes),
                prefix_of(literal));
}

bool is_template(Node string) { return prefix_of(string.text()).is_template; }

std::optional<std::string> string_text_value(Node text, Node owner) {
  return decode(text.text(), prefix_of(innermost_string(text, owner).text()));
}

}  // namespace tvmscript::grammar
