#include "analysis/python/word_index.h"

#include <algorithm>
#include <bit>

#include "analysis/python/words.h"
#include "grammar/unicode.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::python {

using grammar::Statement;

WordIndex::WordIndex(std::vector<Statement> statements) : statements_(std::move(statements)) {
  size_t size = 0;
  for (const Statement statement : statements_) size += statement.line().text().size() + 1;
  text_.reserve(size);
  ends_.reserve(statements_.size());
  const bool is_ascii = statements_.empty() || statements_.front().document().is_all_ascii();
  for (const Statement statement : statements_) {
    const std::string_view text = statement.line().text();
    (text_ += text) += '\n';
    // Python reads the micro sign as a Greek mu, for example. `words_of` would parse the line.
    if (!is_ascii && !grammar::has_only_ascii(text)) {
      for_each_word(text, [&](auto word) { (text_ += grammar::normalized_name(word)) += '\n'; });
    }
    ends_.push_back(text_.size());
  }
}

std::vector<Statement> WordIndex::search(std::string_view word) const {
  std::vector<Statement> found;
  for (size_t at = 0; (at = find_word(text_, word, at)) != std::string_view::npos;) {
    const auto end = std::ranges::upper_bound(ends_, at);
    found.push_back(statements_[end - ends_.begin()]);
    at = *end;
  }
  return found;
}

std::vector<Statement> WordIndex::find(std::string_view word) {
  // Making the table costs about as much as this many searches.
  constexpr size_t searches_before_table = 32;
  if (search_count_++ < searches_before_table) return search(word);
  if (chains_.empty()) make_table();
  std::vector<Statement> found;
  const auto hash = static_cast<uint32_t>(ir::QuickHash()(word));
  for (uint32_t at = chains_[hash & (chains_.size() - 1)]; at != 0; at = links_[at].next) {
    if (links_[at].hash != hash) continue;
    const Statement statement = statements_[links_[at].statement];
    if ((found.empty() || found.back() != statement) && has_word(statement.line().text(), word))
      found.push_back(statement);
  }
  return found;
}

void WordIndex::make_table() {
  links_.emplace_back();
  for (uint32_t index = 0, begin = 0; index < statements_.size(); begin = ends_[index++]) {
    for_each_word(grammar::part_of(text_, {begin, ends_[index]}), [&](std::string_view word) {
      links_.push_back({static_cast<uint32_t>(ir::QuickHash()(word)), index});
    });
  }
  chains_.resize(std::bit_ceil(links_.size() / 4 + 1));
  for (auto at = static_cast<uint32_t>(links_.size() - 1); at > 0; --at) {
    links_[at].next = std::exchange(chains_[links_[at].hash & (chains_.size() - 1)], at);
  }
}

}  // namespace tvmscript::analysis::python
