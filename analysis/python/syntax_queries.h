// Small questions about statements and strings that syntax alone answers.
#pragma once

#include <string_view>

#include "grammar/document.h"

namespace tvmscript::analysis::python {

// Each takes a false statement too.
bool is_function(grammar::Statement statement);
bool is_class(grammar::Statement statement);
// The nearest `def` or `class` around the statement. False at the top level.
grammar::Statement owner_of(grammar::Statement statement);

// The node by which the statement's own line binds `name`, if it does.
grammar::Node binding_of(grammar::Statement statement, std::string_view name);

// The last name of a call's callee: "Tensor" for `R.Tensor(...)`. Empty for any other node.
std::string_view called_name(grammar::Node call);

// What is between the quotes of a string whose value is just that text: one without a prefix,
// escapes or triple quotes. False for any other node.
grammar::Span string_contents(grammar::Node string);

// Empty for a false span.
std::string_view text_of(grammar::Span span);

// Null for a false statement.
inline const grammar::Line* line_of(grammar::Statement statement) {
  return statement ? &statement.line() : nullptr;
}

// Whether `is_wanted` holds of `node` or a node under it, later parts first. Names after a dot and
// keywords are left out. Long chains nest in their first part, too deeply for recursion.
template <typename Predicate>
bool any_node(grammar::Node node, const Predicate& is_wanted) {
  while (!is_wanted(node)) {
    if (node.size() == 0) return false;
    if (node.is(grammar::Kind::attribute) || node.is(grammar::Kind::keyword)) {
      node = node[node.is(grammar::Kind::keyword) ? 1 : 0];
      continue;
    }
    for (size_t index = node.size() - 1; index > 0; --index) {
      if (any_node(node[index], is_wanted)) return true;
    }
    node = node[0];
  }
  return true;
}

}  // namespace tvmscript::analysis::python
