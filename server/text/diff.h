// The differences between two texts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::server {

// In order, and each no wider than the characters that differ within a run of changed lines.
std::vector<grammar::Edit> minimal_edits(std::string_view before, std::string_view after);

// The same change to `document`, with each edit cut into minimal ones.
std::vector<grammar::Edit> narrowed_edits(const grammar::Document& document,
                                          const std::vector<grammar::Edit>& edits);

// As `diff -u` writes it, for `patch`. Empty where the texts are equal.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace tvmscript::server
