#include "analysis/python/inputs.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/python/bindings.h"
#include "analysis/python/syntax_queries.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace {

class InputFinder {
 public:
  InputFinder(const Outline& outline, Statement place) : outline_(outline), place_(place) {
    bool has_inputs = false;
    bool is_in_loop = false;
    for (Statement around = place.parent(); around; around = around.parent()) {
      is_in_loop |= around.header() == Kind::for_header;
      has_inputs |= is_in_loop;
      if (!is_function(around)) continue;
      owners_.push_back(around);
      has_inputs |= around.node().parameters().size() > 0;
      is_in_loop = false;
    }
    if (is_in_loop) owners_.emplace_back();
    if (!has_inputs) owners_.clear();
  }

  void add_variables(Node node) {
    if (owners_.empty()) return;
    any_node(node, [&](Node part) {
      if (part.is(Kind::name)) add_variable(part.text());
      return false;
    });
  }

  void add_variable(std::string_view name) {
    if (!std::exchange(is_met_[name], true)) pending_.push_back(name);
  }

  void add_with_body(Statement statement) {
    if (owners_.empty()) return;
    add_variables(statement.node());
    if (is_definition(statement)) {
      for (const Statement decorator : statement.decorators()) add_variables(decorator.node());
    }
    for (const Statement inner : statement.body()) add_with_body(inner);
  }

  std::vector<Input> finish() {
    while (!pending_.empty()) {
      const std::string_view name = pending_.back();
      pending_.pop_back();
      for (const Statement owner : owners_) {
        const std::vector<Binder>& binders = outline_.binders(owner, name);
        for (const Binder& binder : binders) follow(owner, binder);
        if (!binders.empty()) break;
      }
    }
    std::ranges::stable_sort(found_, {}, [](const Input& input) {
      return std::pair(input.binder.index(), input.name.span().begin);
    });
    return std::move(found_);
  }

 private:
  void follow(Statement owner, const Binder& binder) {
    const Statement statement = binder.statement;
    if (is_inside(place_, statement)) {
      const Node name = statement.line().node_at(binder.span.begin, binder.span.end);
      const bool is_input = statement == owner || statement.header() == Kind::for_header;
      if (is_input && name.is(Kind::name)) found_.push_back({statement, name});
      return;
    }
    if (!followed_.insert(statement.index()).second) return;
    is_definition(statement) ? add_with_body(statement) : add_variables(statement.node());
    // The tests around a binding decide whether it counts.
    for (Statement around = statement.parent(); around != owner; around = around.parent()) {
      for (Statement clause = around; clause; clause = clause.previous_sibling()) {
        add_variables(clause.node());
        if (clause.header() != Kind::elif_header && clause.header() != Kind::else_header) break;
      }
    }
  }

  const Outline& outline_;
  Statement place_;
  std::vector<Statement> owners_;  // innermost first; false for the top level
  ir::HashMap<std::string_view, bool> is_met_;
  std::vector<std::string_view> pending_;
  std::set<uint32_t> followed_;
  std::vector<Input> found_;
};

}  // namespace

std::vector<Input> inputs_of_script(const Outline& outline, Statement script) {
  InputFinder finder(outline, script);
  finder.add_with_body(script);
  return finder.finish();
}

std::vector<Input> inputs_of(const Outline& outline, Statement place, Node node) {
  InputFinder finder(outline, place);
  finder.add_variables(node);
  return finder.finish();
}

std::vector<Input> inputs_of(const Outline& outline, Statement place, std::string_view variable) {
  InputFinder finder(outline, place);
  finder.add_variable(variable);
  return finder.finish();
}

std::vector<Node> variables_in(Node node) {
  std::vector<Node> variables;
  any_node(node, [&](Node part) {
    if (part.is(Kind::name)) variables.push_back(part);
    return false;
  });
  return variables;
}

bool is_inside(Statement statement, Statement outer) {
  while (statement && statement != outer) statement = statement.parent();
  return statement == outer;
}

}  // namespace tvmscript::analysis::python
