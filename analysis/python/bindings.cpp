#include "analysis/python/bindings.h"

#include <algorithm>

#include "analysis/python/builtins.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;

namespace {

// The targets of an assignment or a `del`.
size_t target_count(Node statement) {
  switch (statement.kind()) {
    case Kind::assignment:
      return statement.size() - 1;
    case Kind::annotated_assignment:
      return statement[2] ? 1 : 0;
    case Kind::delete_statement:
      return statement.size();
    case Kind::augmented_assignment:
    case Kind::for_header:
    case Kind::function_definition:
    case Kind::class_definition:
    case Kind::type_alias:
      return 1;
    default:
      return 0;
  }
}

bool has_argument(Node call, std::string_view name) {
  for (const Node argument : call.children(1)) {
    if ((argument.is(Kind::keyword) ? argument[1] : argument).text() == name) return true;
  }
  return false;
}

// Whether `node` is `name[...]...` or `name.a...`.
bool is_part_of(Node node, std::string_view name) {
  while (node.is(Kind::subscript) || node.is(Kind::attribute)) node = node[0];
  return node.is(Kind::name) && node.text() == name;
}

// The attributes and subscripts that the statement stores to or deletes.
std::vector<Node> stored_parts(Node statement) {
  std::vector<Node> pending;
  for (size_t index = 0; index < target_count(statement); ++index) {
    pending.push_back(statement[index]);
  }
  for (const Node child : statement.children()) {
    if (child.is(Kind::with_item)) pending.push_back(child.target());
  }
  std::vector<Node> parts;
  while (!pending.empty()) {
    const Node target = pending.back();
    pending.pop_back();
    if (target.is(Kind::attribute) || target.is(Kind::subscript)) {
      parts.push_back(target);
    } else {
      for (const Node element : target.children()) pending.push_back(element);
    }
  }
  return parts;
}

// Whether `node` is `object.name`, or an item of it at any depth.
bool is_in_attribute(Node node, std::string_view name) {
  while (node.is(Kind::subscript)) node = node.value();
  return node.is(Kind::attribute) && node.name().text() == name;
}

}  // namespace

void add_targets(Node target, std::vector<Node>& names) {
  if (target.is(Kind::name)) names.push_back(target);
  if (target.is(Kind::tuple) || target.is(Kind::list) || target.is(Kind::starred)) {
    for (const Node element : target.children()) add_targets(element, names);
  }
}

std::vector<Node> bound_names(Node statement) {
  std::vector<Node> names;
  for (size_t index = 0; index < target_count(statement); ++index) {
    add_targets(statement[index], names);
  }
  for (const Node child : statement.children()) {
    if (child.is(Kind::with_item)) add_targets(child[1], names);
    if (child.is(Kind::alias)) add_targets(alias_name(child), names);
  }
  if (statement.is(Kind::except_header)) add_targets(statement[1], names);
  const bool is_case = statement.is(Kind::case_header);
  if (is_case || (statement && statement.line()->text().find(":=") != std::string_view::npos)) {
    any_node(statement, [&](Node node) {
      if (is_case ? node.is(Kind::name) : node.is(Kind::named)) {
        names.push_back(is_case ? node : node[0]);
      }
      return false;
    });
  }
  return names;
}

Node alias_name(Node alias) {
  if (alias[1]) return alias[1];
  Node first = alias[0];
  while (first.is(Kind::attribute)) first = first[0];
  return first;
}

bool mutates(Node statement, std::string_view name) {
  for (size_t index = 0; index < target_count(statement); ++index) {
    const auto is_store = [&](Node node) {
      return node.is(Kind::subscript) && is_part_of(node, name);
    };
    if (any_node(statement[index], is_store)) return true;
  }
  return any_node(statement, [&](Node node) {
    return node.is(Kind::attribute) && is_part_of(node[0], name) &&
           is_mutating_method(node[1].text());
  });
}

std::vector<Node> objects_stored_to(Node statement, std::string_view name) {
  std::vector<Node> objects;
  for (const Node part : stored_parts(statement)) {
    if (part.is(Kind::attribute) && part.name().text() == name) objects.push_back(part.value());
  }
  const bool edits_dictionary = exposes_attribute(statement, "__dict__");
  any_node(statement, [&](Node node) {
    if (edits_dictionary && node.is(Kind::attribute) && node.name().text() == "__dict__") {
      objects.push_back(node.value());
    }
    if (!node.is(Kind::call) || node.arguments().size() < 2) return false;
    const std::string_view callee = node.callee().text();
    const Node key = node.arguments()[1];
    const bool is_setter = has_word(callee, "setattr") || has_word(callee, "__setattr__");
    if (is_setter && (!key.is(Kind::string) || has_word(key.text(), name))) {
      objects.push_back(node.arguments()[0]);
    }
    return false;
  });
  return objects;
}

bool sets_attribute_of(Node statement, std::string_view name) {
  return std::ranges::any_of(stored_parts(statement), [&](Node part) {
    return part.is(Kind::attribute) && is_part_of(part, name);
  });
}

bool exposes_attribute(Node statement, std::string_view name) {
  const auto is_whole = [&](Node node) {
    if (node.is(Kind::keyword)) node = node.value();
    return node.is(Kind::attribute) && node.name().text() == name;
  };
  if (statement.is(Kind::assignment) && is_whole(statement.value())) return true;
  if (statement.is(Kind::expression_statement) && statement.value().is(Kind::call)) {
    for (const Node argument : statement.value().arguments()) {
      if (is_whole(argument)) return true;
    }
  }
  const auto is_item_store = [&](Node part) {
    return part.is(Kind::subscript) && is_in_attribute(part, name);
  };
  return std::ranges::any_of(stored_parts(statement), is_item_store) ||
         any_node(statement, [&](Node node) {
           return node.is(Kind::attribute) && is_in_attribute(node.value(), name) &&
                  is_mutating_method(node.name().text());
         });
}

bool is_handed_over(Node statement, std::string_view name) {
  const Node call = statement[0];
  if (!statement.is(Kind::expression_statement) || !call.is(Kind::call) ||
      call[0].text() == "print")
    return false;
  return has_argument(call, name);
}

std::vector<std::string_view> callees_given(Node statement, std::string_view name) {
  std::vector<std::string_view> callees;
  any_node(statement, [&](Node node) {
    if (node.is(Kind::call) && has_argument(node, name)) callees.push_back(node[0].text());
    return false;
  });
  return callees;
}

bool refers_to(Node node, std::string_view name) {
  return any_node(node, [&](Node part) { return part.is(Kind::name) && part.text() == name; });
}

bool is_definition(grammar::Statement statement) {
  return statement.header() == Kind::function_definition ||
         statement.header() == Kind::class_definition;
}

bool is_import(grammar::Statement statement) {
  const std::string_view text = statement.line().text();
  if (starts_with_word(text, "lazy")) return statement.node().has(grammar::Flag::is_lazy);
  return starts_with_word(text, "import") || starts_with_word(text, "from");
}

}  // namespace tvmscript::analysis::python
