#include "analysis/python/word_index.h"

#include <algorithm>
#include <bit>

#include "analysis/python/line_words.h"
#include "analysis/python/words.h"
#include "grammar/unicode.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::python {

using grammar::Statement;

std::vector<Statement> WordIndex::find(std::string_view word) {
  std::vector<Statement> found;
  const auto add_if_there = [&](Statement statement) {
    if (has_word(statement.line().text(), word)) found.push_back(statement);
  };
  // Making the table costs about as much as this many searches.
  constexpr size_t searches_before_table = 8;
  if (search_count_++ < searches_before_table) {
    std::ranges::for_each(statements_, add_if_there);
    return found;
  }
  if (chains_.empty()) make_table();
  const auto hash = static_cast<uint32_t>(ir::QuickHash()(word));
  for (uint32_t at = chains_[hash & (chains_.size() - 1)]; at != 0; at = links_[at].next) {
    if (links_[at].hash != hash) continue;
    const Statement statement = statements_[links_[at].statement];
    if (found.empty() || found.back() != statement) add_if_there(statement);
  }
  return found;
}

void WordIndex::make_table() {
  links_.emplace_back();
  for (uint32_t index = 0; index < statements_.size(); ++index) {
    const auto add = [&](std::string_view word) {
      links_.push_back({static_cast<uint32_t>(ir::QuickHash()(word)), index});
    };
    const grammar::Line& line = statements_[index].line();
    if (grammar::has_only_ascii(line.text())) {
      for_each_word(line.text(), add);
    } else {
      std::ranges::for_each(words_of(line), add);
    }
  }
  chains_.resize(std::bit_ceil(links_.size() / 4 + 1));
  for (auto at = static_cast<uint32_t>(links_.size() - 1); at > 0; --at) {
    links_[at].next = std::exchange(chains_[links_[at].hash & (chains_.size() - 1)], at);
  }
}

}  // namespace tvmscript::analysis::python
