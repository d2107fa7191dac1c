// Validating and measuring UTF-8, and making text safe to show.
#include "server/text/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>

namespace tvmscript::server {
namespace {

size_t character_size(unsigned char lead) {
  return lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

bool starts_with_character(std::string_view text) {
  const auto byte = [&](size_t index) { return static_cast<unsigned char>(text[index]); };
  const unsigned char lead = byte(0);
  if (lead < 0x80) return true;
  const size_t size = character_size(lead);
  if (lead < 0xC2 || lead > 0xF4 || size > text.size()) return false;
  for (size_t index = 1; index < size; ++index) {
    if ((byte(index) & 0xC0) != 0x80) return false;
  }
  // Overlong forms, surrogates, and what lies past U+10FFFF.
  return !((lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90) ||
           (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F));
}

bool starts_with_ascii_word(std::string_view text) {
  uint64_t word = 0;
  if (text.size() < sizeof word) return false;
  std::memcpy(&word, text.data(), sizeof word);
  return (word & 0x8080808080808080) == 0;
}

// One that breaks a line, or changes the direction of the text after it. `text` is valid.
std::optional<int> rearranging_character(std::string_view text) {
  if (!text.starts_with('\xE2')) return std::nullopt;
  const int code = 0x2000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
  const bool rearranges = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return rearranges ? std::optional(code) : std::nullopt;
}

}  // namespace

size_t find_invalid_utf8(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (starts_with_ascii_word(rest)) {
      rest.remove_prefix(sizeof(uint64_t));
    } else if (starts_with_character(rest)) {
      rest.remove_prefix(character_size(rest[0]));
    } else {
      return text.size() - rest.size();
    }
  }
  return std::string_view::npos;
}

size_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string_view first_characters(std::string_view text, size_t count) {
  size_t size = 0;
  for (; count > 0 && size < text.size(); --count) size += character_size(text[size]);
  return text.substr(0, size);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const bool valid = starts_with_character(text);
    const size_t size = valid ? character_size(lead) : 1;
    const auto last = static_cast<unsigned char>(text[size - 1]);
    const bool control = lead < 0x20 || lead == 0x7F || (lead == 0xC2 && last < 0xA0);
    if (control || !valid) {
      result += lead == '\n' ? "\\n" : fmt::format("\\x{:02x}", last);
    } else if (const std::optional<int> code = rearranging_character(text)) {
      result += fmt::format("\\u{:04x}", *code);
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(size);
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
