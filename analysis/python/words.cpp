#include "analysis/python/words.h"

#include <utility>

#include "grammar/characters.h"
#include "grammar/unicode.h"

namespace tvmscript::analysis::python {
namespace {

bool is_word_at(std::string_view text, size_t offset) {
  return offset < text.size() && grammar::is_name_part(text[offset]);
}

// Python reads the micro sign as a Greek mu, for example.
bool has_other_spelling(std::string_view text, std::string_view name) {
  for (size_t at = grammar::end_of_ascii(text); at < text.size();) {
    size_t begin = at;
    while (begin > 0 && is_word_at(text, begin - 1)) --begin;
    const size_t end = grammar::end_of_name(text, at);
    if (grammar::normalized_name(text.substr(begin, end - begin)) == name) return true;
    at = grammar::end_of_ascii(text, end);
  }
  return false;
}

}  // namespace

bool is_identifier(std::string_view text) { return grammar::is_identifier(text); }

size_t find_word(std::string_view text, std::string_view word, size_t from) {
  return grammar::find_part(text, word, from, [&](size_t at) {
    const bool joins_before =
        at > 0 && is_word_at(text, at - 1) && grammar::is_name_part(word.front());
    const bool joins_after =
        is_word_at(text, at + word.size()) && grammar::is_name_part(word.back());
    return !joins_before && !joins_after;
  });
}

bool has_word(std::string_view text, std::string_view word) {
  return find_word(text, word) != std::string_view::npos || has_other_spelling(text, word);
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for_each_word(text, [&](std::string_view word) { words.push_back(word); });
  return words;
}

bool is_one_of(std::string_view word, std::string_view words) {
  const auto is_whole = [&](size_t at) {
    const size_t end = at + word.size();
    return (at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ');
  };
  return grammar::find_part(words, word, 0, is_whole) != std::string_view::npos &&
         word.find(' ') == std::string_view::npos;
}

std::optional<std::string_view> after(std::string_view text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return std::nullopt;
  return text.substr(prefix.size());
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

}  // namespace tvmscript::analysis::python
