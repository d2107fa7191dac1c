#include "server/workspace/parse_ahead.h"

#include <algorithm>

namespace tvmscript::server {

ParseAhead::ParseAhead(const grammar::Document& document) : remaining_(document.statement_count()) {
  constexpr size_t bytes_worth_a_thread = size_t{256} * 1024;
  // From the end, since the analysis parses from the start.
  const auto parse = [this, &document] {
    try {
      for (int64_t count = remaining_--; count > 0; count = remaining_--) {
        grammar::Statement(&document, count - 1).node();
      }
    } catch (const std::bad_alloc&) {
      // The analysis meets the same line, and reports it.
      remaining_ = 0;
    }
  };
  const size_t count = std::min(core_count() - 1, document.size() / bytes_worth_a_thread);
  while (threads_.size() < count) threads_.emplace_back(parse);
}

}  // namespace tvmscript::server
