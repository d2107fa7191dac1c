#include "server/text/wildcards.h"

#include <cwctype>
#include <optional>
#include <string>

namespace tvmscript::server {
namespace {

unsigned char take_literal(std::string_view& pattern) {
  if (pattern[0] == '\\' && pattern.size() > 1) pattern.remove_prefix(1);
  const char byte = pattern[0];
  pattern.remove_prefix(1);
  return byte;
}

// `pattern` starts with `[`. If no `]` closes that, it is no set, and nothing is taken.
std::optional<bool> take_set(std::string_view& pattern, unsigned char byte) {
  std::string_view rest = pattern.substr(1);
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  if (is_negated) rest.remove_prefix(1);
  bool is_member = false;
  for (bool is_first = true; is_first || !rest.starts_with(']'); is_first = false) {
    if (rest.empty()) return std::nullopt;
    if (const size_t end = rest.find(":]", 2); rest.starts_with("[:") && end != rest.npos) {
      const std::string name(rest.substr(2, end - 2));
      is_member |= byte < 0x80 && std::iswctype(byte, std::wctype(name.c_str())) != 0;
      rest.remove_prefix(end + 2);
      continue;
    }
    const unsigned char first = take_literal(rest);
    const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
    if (is_range) rest.remove_prefix(1);
    const unsigned char last = is_range ? take_literal(rest) : first;
    is_member |= byte >= first && byte <= last;
  }
  pattern = rest.substr(1);
  return is_member != is_negated;
}

// Takes what stands for one byte, and tells whether `byte` is such a one.
bool take_match(std::string_view& pattern, unsigned char byte) {
  if (pattern.empty() || pattern == "\\") return false;
  if (pattern[0] == '[') {
    if (const std::optional<bool> is_member = take_set(pattern, byte)) return *is_member;
  }
  const bool is_any = pattern[0] == '?';
  return take_literal(pattern) == byte || is_any;
}

}  // namespace

bool matches_wildcards(std::string_view pattern, std::string_view text) {
  // After a mismatch, only the last star needs to take more.
  std::optional<std::string_view> after_star;
  std::string_view left_by_star;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      left_by_star = text;
    } else if (take_match(pattern, text[0])) {
      text.remove_prefix(1);
    } else if (after_star) {
      left_by_star.remove_prefix(1);
      pattern = *after_star;
      text = left_by_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace tvmscript::server
