// Checks that laying out a script has changed neither its syntax tree nor its comments.
#pragma once

#include <span>
#include <vector>

#include "grammar/document.h"
#include "grammar/spreading.h"
#include "printer/layout/outline.h"

namespace tvmscript::printer {

// Parses the script that `entries` outlines again, with `edits` applied.
bool keeps_meaning(std::span<const Entry> entries, std::vector<grammar::Edit> edits,
                   const grammar::Parallel& parallel = {});

// As Python's own trees compare: parentheses, commas and the spelling of literals do not count.
bool have_same_tree(grammar::Node left, grammar::Node right);

// The words of the comments in `range`, sorted, since layout can swap two within a statement.
std::vector<std::string_view> comment_words(const grammar::Document& document,
                                            grammar::Range range);

}  // namespace tvmscript::printer
