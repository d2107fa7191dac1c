// Words in plain text. These answer many questions about host code without parsing it.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "grammar/characters.h"

namespace tvmscript::analysis::python {

// Every byte of a non-ASCII character counts as a letter.
bool is_identifier(std::string_view text);

// The offset of `word`, at or after `from`, where it is not part of a longer word; else `npos`.
size_t find_word(std::string_view text, std::string_view word, size_t from = 0);
bool has_word(std::string_view text, std::string_view word);
inline bool starts_with_word(std::string_view text, std::string_view word) {
  return text.starts_with(word) && !grammar::is_name_part(grammar::byte_at(text, word.size()));
}
std::vector<std::string_view> words_in(std::string_view text);

template <typename Visit>
void for_each_word(std::string_view text, const Visit& visit) {
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t begin = std::exchange(at, grammar::end_of_name(text, at));
    if (at > begin) visit(text.substr(begin, at - begin));
  }
}

// `words` are separated by spaces.
bool is_one_of(std::string_view word, std::string_view words);

// The rest of `text`, if it starts with `prefix`.
std::optional<std::string_view> after(std::string_view text, std::string_view prefix);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace tvmscript::analysis::python
