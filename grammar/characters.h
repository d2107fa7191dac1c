// Classes of bytes, and the smallest steps over source text.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "grammar/byte_search.h"
#include "grammar/span.h"

namespace tvmscript::grammar {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }
constexpr bool is_closer(char c) { return c == ')' || c == ']' || c == '}'; }
constexpr bool is_ascii(char c) { return static_cast<uint8_t>(c) < 0x80; }
constexpr bool continues_character(char c) { return (static_cast<uint8_t>(c) & 0xC0) == 0x80; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

// 16 for a byte that is no digit in any base.
constexpr int digit_value(char c) {
  const char letter = to_lower(c);
  return is_digit(c) ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

// Every non-ASCII byte counts; the lexer checks names that hold one.
inline bool is_name_part(char c) {
  static constexpr auto table = [] {
    std::array<bool, 256> parts{};
    for (int byte = 0; byte < 256; ++byte) {
      const char letter = to_lower(static_cast<char>(byte));
      parts[byte] =
          byte >= 0x80 || byte == '_' || is_digit(letter) || (letter >= 'a' && letter <= 'z');
    }
    return parts;
  }();
  return table[static_cast<uint8_t>(c)];
}

// Zero past the end, so that looking ahead needs no test.
constexpr char byte_at(std::string_view text, size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

constexpr std::string_view part_of(std::string_view text, Range range) {
  return text.substr(range.begin, range.end - range.begin);
}

constexpr int base_of_number(std::string_view number) {
  const char letter = number.starts_with('0') ? to_lower(byte_at(number, 1)) : '\0';
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

inline uint32_t end_of_name(std::string_view text, uint32_t offset) {
  while (offset < text.size() && is_name_part(text[offset])) ++offset;
  return offset;
}

inline uint32_t end_of_blanks(std::string_view text, uint32_t offset) {
  while (offset < text.size() && is_blank(text[offset])) ++offset;
  return offset;
}

// Where the physical line's end begins.
inline uint32_t end_of_line(std::string_view text, uint32_t offset) {
  return find_any_byte(text, offset, '\n', '\r');
}

// Steps over one byte, or over both of "\r\n".
inline uint32_t after_byte(std::string_view text, uint32_t offset) {
  if (offset >= text.size()) return text.size();
  return offset + (text[offset] == '\r' && byte_at(text, offset + 1) == '\n' ? 2 : 1);
}

inline uint32_t next_line(std::string_view text, uint32_t offset) {
  return after_byte(text, end_of_line(text, offset));
}

}  // namespace tvmscript::grammar
