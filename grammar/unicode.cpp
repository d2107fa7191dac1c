#include "grammar/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "grammar/characters.h"

namespace tvmscript::grammar {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Besides their categories, Unicode names a few characters, as Other_ID_Start and
// Other_ID_Continue, and excludes one.
bool starts_name(int32_t character) {
  constexpr std::u32string_view others = U"_\u1885\u1886\u2118\u212E";
  const utf8proc_category_t category = utf8proc_category(character);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO &&
          character != 0x2E2F) ||
         category == UTF8PROC_CATEGORY_NL || others.find(character) != std::u32string_view::npos;
}

bool continues_name(int32_t character) {
  constexpr std::u32string_view others = U"\u00B7\u0387\u19DA\u200C\u200D\u30FB\uFF65";
  const utf8proc_category_t category = utf8proc_category(character);
  return starts_name(character) || category == UTF8PROC_CATEGORY_MN ||
         category == UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_ND ||
         category == UTF8PROC_CATEGORY_PC || (character >= 0x1369 && character <= 0x1371) ||
         others.find(character) != std::u32string_view::npos;
}

bool has_name_characters(std::string_view word) {
  if (word.empty() || !starts_name(take_character(word))) return false;
  while (!word.empty()) {
    if (!continues_name(take_character(word))) return false;
  }
  return true;
}

}  // namespace

int32_t take_character(std::string_view& text) {
  int32_t character = -1;
  const auto size =
      utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  return character;
}

bool has_only_ascii(std::string_view text) { return end_of_ascii(text) == text.size(); }

bool is_identifier(std::string_view word) {
  if (has_only_ascii(word)) {
    return !word.empty() && !is_digit(word[0]) && end_of_name(word, 0) == word.size();
  }
  return has_name_characters(word) && has_name_characters(normalized_name(word));
}

std::string normalized_name(std::string_view name) {
  if (has_only_ascii(name)) return std::string(name);
  const std::string terminated(name);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normalized(
      utf8proc_NFKC(bytes_of(terminated)), std::free);
  return normalized ? reinterpret_cast<const char*>(normalized.get()) : terminated;
}

uint32_t display_width(std::string_view text, uint32_t tab_width) {
  uint32_t width = 0;
  while (!text.empty()) {
    if (is_ascii(text[0])) {
      width += text[0] == '\t' ? tab_width : 1;
      text.remove_prefix(1);
    } else {
      width += utf8proc_charwidth(take_character(text));
    }
  }
  return width;
}

void append_utf8(std::string& text, uint32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<int32_t>(code_point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

}  // namespace tvmscript::grammar
