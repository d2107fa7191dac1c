// Validating and measuring UTF-8, and making text safe to show.
#include "server/text/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "grammar/byte_search.h"
#include "grammar/unicode.h"

namespace tvmscript::server {
namespace {

// One that breaks a line, or changes the direction of the text after it.
bool rearranges_text(int32_t character) {
  return (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

}  // namespace

size_t find_invalid_utf8(std::string_view text) {
  for (std::string_view rest = text.substr(grammar::end_of_ascii(text)); !rest.empty();
       rest.remove_prefix(grammar::end_of_ascii(rest))) {
    if (grammar::take_character(rest) < 0) return text.size() - rest.size() - 1;
  }
  return std::string_view::npos;
}

size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string_view first_characters(std::string_view text, size_t count) {
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) grammar::take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view before = text;
    const int32_t character = grammar::take_character(text);
    if (character == '\n') {
      result += "\\n";
    } else if (character < 0x20 || (character >= 0x7F && character < 0xA0)) {
      result +=
          fmt::format("\\x{:02x}", character < 0 ? static_cast<uint8_t>(before[0]) : character);
    } else if (rearranges_text(character)) {
      result += fmt::format("\\u{:04x}", character);
    } else {
      result += before.substr(0, before.size() - text.size());
    }
  }
  return result;
}

std::string printable_lines(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\t\n"), text.size());
    const bool is_crlf = end > 0 && text.substr(end - 1).starts_with("\r\n");
    result.append(printable(text.substr(0, is_crlf ? end - 1 : end))).append(text.substr(end, 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return result;
}

std::string percent_encode(std::string_view path) {
  std::string result;
  for (const unsigned char byte : path) {
    if (std::isalnum(byte) || std::string_view("-._~/").find(byte) != std::string_view::npos) {
      result += static_cast<char>(byte);
    } else {
      result += fmt::format("%{:02X}", byte);
    }
  }
  return result;
}

std::string percent_decode(std::string_view text) {
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    unsigned char byte = 0;
    const char* digits = text.data() + index + 1;
    if (text[index] == '%' && index + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      result += static_cast<char>(byte);
      index += 2;
    } else {
      result += text[index];
    }
  }
  return result;
}

}  // namespace tvmscript::server
