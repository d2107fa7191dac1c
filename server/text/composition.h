// Relates places and edits in an edited text to the text before.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::server {

class EditMap {
 public:
  // The edits are in text order and do not overlap.
  explicit EditMap(std::span<const grammar::Edit> edits);

  // Where the text of each edit stands afterwards.
  const std::vector<grammar::Range>& written() const { return written_; }

  // A range that ends inside an edit grows to cover it.
  grammar::Range forward(grammar::Range range) const;
  grammar::Range back(grammar::Range range) const;

  // Edits to the first text that do what these do and then what `later` do to the `edited` text.
  std::vector<grammar::Edit> followed_by(std::span<const grammar::Edit> later,
                                         std::string_view edited) const;

 private:
  std::vector<grammar::Range> replaced_;
  std::vector<grammar::Range> written_;
};

}  // namespace tvmscript::server
