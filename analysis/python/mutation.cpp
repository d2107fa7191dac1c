#include "analysis/python/mutation.h"

#include <algorithm>

#include "analysis/python/bindings.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace {

// A list that is passed on through more names than this counts as changed.
constexpr int max_aliases = 1;

bool changes_parameter(grammar::Block body, Node parameters) {
  for (const Statement statement : body) {
    for (const Node parameter : parameters.children()) {
      const std::string_view name = parameter[0].text();
      if (has_word(statement.line().text(), name) && mutates(statement.node(), name)) return true;
    }
    if (changes_parameter(statement.body(), parameters)) return true;
  }
  return false;
}

// Whether `statement` passes `name` to a function of the file that changes a parameter in place.
bool reaches_changing_function(Node statement, std::string_view name, const Outline& outline,
                               Dependencies& dependencies) {
  for (const std::string_view callee : callees_given(statement, name)) {
    dependencies.add_name({}, callee);
    for (const auto& [definition, span] : outline.binders({}, callee)) {
      dependencies.add_extent(definition);
      if (definition.header() == Kind::function_definition &&
          changes_parameter(definition.body(), definition.node().parameters())) {
        return true;
      }
    }
  }
  return false;
}

bool is_mutated(const Outline& outline, Statement owner, std::string_view name,
                Dependencies& dependencies, std::span<const std::string_view> followed,
                int aliases) {
  owner ? dependencies.add_extent(owner) : dependencies.add_word(name);
  for (const Statement statement : outline.statements_with(owner, name)) {
    // Their decorators tell whether it stands in a script.
    for (Statement around = owner_of(statement); around; around = owner_of(around)) {
      dependencies.add_header(around);
    }
    if (is_definition(statement)) continue;
    const Node node = statement.node();
    if (mutates(node, name)) return true;
    if (is_in_script(statement)) continue;
    if (sets_attribute_of(node, name)) return true;
    const bool is_given_away =
        is_handed_over(node, name) &&
        std::ranges::find(followed, node.value().callee().text()) == followed.end();
    if (is_given_away || reaches_changing_function(node, name, outline, dependencies)) return true;
    if (!node.is(Kind::assignment) || node.value().text() != name) continue;
    if (aliases == max_aliases || !node.target().is(Kind::name) ||
        is_mutated(outline, owner, node.target().text(), dependencies, followed, aliases + 1)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_mutated(const Outline& outline, Statement owner, std::string_view name,
                Dependencies& dependencies, std::span<const std::string_view> followed) {
  return is_mutated(outline, owner, name, dependencies, followed, 0);
}

}  // namespace tvmscript::analysis::python
