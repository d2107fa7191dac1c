// Finds the statements that have a word.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::analysis::python {

// By search at first, and by a table once several words have been asked for.
class WordIndex {
 public:
  explicit WordIndex(std::vector<grammar::Statement> statements);

  // In their order.
  std::vector<grammar::Statement> find(std::string_view word);

 private:
  // A word of a statement. Those whose hashes end alike are chained.
  struct Link {
    uint32_t hash = 0;
    uint32_t statement = 0;
    uint32_t next = 0;  // 0 ends the chain
  };

  std::vector<grammar::Statement> search(std::string_view word) const;
  void make_table();

  std::vector<grammar::Statement> statements_;
  // Their words in one text, since most lines are too short to be searched quickly.
  std::string text_;
  std::vector<uint32_t> ends_;  // of each statement in it
  size_t search_count_ = 0;
  std::vector<Link> links_;
  std::vector<uint32_t> chains_;
};

}  // namespace tvmscript::analysis::python
