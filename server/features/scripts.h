// Finds the scripts and statements at a place, and how to print in their spelling.
#pragma once

#include <vector>

#include "analysis/index/name_index.h"
#include "analysis/python/syntax_queries.h"
#include "printer/print.h"
#include "server/workspace/snapshot.h"

namespace tvmscript::server {

using analysis::NameIndex;
using analysis::Reference;
using analysis::Role;
using analysis::python::called_name;
using analysis::python::is_class;
using analysis::python::is_function;
using analysis::python::owner_of;

// The statements that reach into `range`, in text order, at any depth.
std::vector<grammar::Statement> statements_in(const grammar::Document& document,
                                              grammar::Range range);
grammar::Range range_of(grammar::Statement statement, grammar::Node node);

// A definition from its first decorator to the end of its body.
grammar::Range whole_range(grammar::Statement definition);

// Both ends count as inside, as a cursor does.
inline bool covers(grammar::Range range, uint32_t offset) {
  return range.begin <= offset && offset <= range.end;
}

const analysis::Script* script_at(const Snapshot& snapshot, uint32_t offset);

// With the aliases that the author uses at `offset`.
printer::PrintOptions author_spelling(const Snapshot& snapshot, uint32_t offset);

}  // namespace tvmscript::server
