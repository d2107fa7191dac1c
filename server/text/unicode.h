// Validating and measuring UTF-8, and making text safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tvmscript::server {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// The offset of the first byte that is not part of a character, or `npos`.
size_t find_invalid_utf8(std::string_view text);

// Characters here are code points.
size_t count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, size_t count);

// With control characters written as escapes, so that a user's text cannot steer a terminal.
std::string printable(std::string_view text);
// The same, but tabs and line ends stay.
std::string printable_lines(std::string_view text);

// With every byte written as %XX, except for letters, digits, "-._~" and "/".
std::string percent_encode(std::string_view path);
std::string percent_decode(std::string_view text);

}  // namespace tvmscript::server
