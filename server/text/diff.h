// The differences between two texts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::server {

// From the first character that differs to the last.
grammar::Edit single_edit(std::string_view before, std::string_view after);

// In order, and each no wider than the characters that differ within a run of changed lines.
std::vector<grammar::Edit> minimal_edits(std::string_view before, std::string_view after);

// As `diff -u` writes it, for `patch`. Empty where the texts are equal.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace tvmscript::server
