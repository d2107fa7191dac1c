// Which names are in scope at a place. Lowering keeps no scope for each place, so this reads the
// lines before it, nearest first: whatever such a line defines or reads is in scope here too.
#include <algorithm>
#include <unordered_set>

#include "analysis/driver/host_evaluator.h"
#include "analysis/index/name_index.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/words.h"
#include "ir/module.h"

namespace tvmscript::analysis {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

bool holds(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

Target target_of(const Definition* definition) {
  const Name* name = definition->value.name();
  return {name != nullptr ? Target::Kind::imported : Target::Kind::variable, definition, name};
}

// False for an empty block.
Statement last_child(Statement header) {
  Statement last = header.last_descendant();
  while (last && last != header && last.parent() != header) last = last.parent();
  return last != header ? last : Statement();
}

// The first binding of `name` anywhere in the function's body, as Python's own scoping finds it.
Node first_binding(const python::Outline& outline, Statement function, std::string_view name) {
  for (const python::Binder& binder : outline.binders(function, name)) {
    if (binder.statement == function) continue;
    if (const Node found = python::binding_of(binder.statement, name)) return found;
  }
  return {};
}

// Calls `visit` with the names that a block of host Python binds, outside nested definitions.
bool visit_host_bindings(grammar::Block block, std::string_view word,
                         const std::function<bool(std::string_view)>& visit) {
  for (const Statement statement : block) {
    if (statement.header() != Kind::decorator && holds(statement.line().text(), word)) {
      for (const Node name : python::bound_names(statement.node())) {
        if (!visit(name.text())) return false;
      }
    }
    if (!python::is_definition(statement) && !visit_host_bindings(statement.body(), word, visit)) {
      return false;
    }
  }
  return true;
}

}  // namespace

// Like the other `visit_` functions, this gives false once `visit` has.
bool NameIndex::visit_line(Statement statement, std::string_view word, const TargetVisitor& visit,
                           bool wants_reads) const {
  if (!holds(statement.line().text(), word)) return true;
  for (const Node name : python::bound_names(statement.node())) {
    if (!holds(name.text(), word)) continue;
    const Definition* recorded = recorded_target(name.span()).definition;
    if (!visit(name.text(), target_of(recorded ? recorded : definition_at(name.span())))) {
      return false;
    }
  }
  if (!wants_reads) return true;
  const bool is_signature = python::is_function(statement);
  const std::vector<Occurrence> occurrences = analysis_.occurrences_in(&statement.line());
  for (auto at = occurrences.rbegin(); at != occurrences.rend(); ++at) {
    const std::string_view name =
        at->definition != nullptr ? at->definition->name : python::text_of(at->span);
    const bool is_attribute =
        at->span.begin > 0 && statement.line().text()[at->span.begin - 1] == '.';
    // Any other variable that this line defines belongs to a lambda or a comprehension.
    const bool is_hidden =
        !is_signature && at->definition != nullptr && at->definition->span.line == at->span.line;
    if (is_attribute || is_hidden || !holds(name, word)) continue;
    const Target target = at->definition != nullptr
                              ? target_of(at->definition)
                              : Target{Target::Kind::imported, nullptr, at->name};
    if (!visit(name, target)) return false;
  }
  if (!is_signature) return true;
  // Those of a macro that nothing has expanded are not recorded.
  for (const Node parameter : statement.node().parameters().children()) {
    const Node name = parameter.name();
    if (name && holds(name.text(), word) &&
        !visit(name.text(), target_of(definition_at(name.span())))) {
      return false;
    }
  }
  return true;
}

// Whether the conditions of the `if` up to this clause read no variable of the script.
bool NameIndex::is_decided_by_python(Statement clause) const {
  const Script* script = analysis_.script_of(clause);
  for (; clause; clause = clause.previous_sibling()) {
    for (const Occurrence& occurrence : analysis_.occurrences_in(&clause.line())) {
      const Definition* read = occurrence.definition;
      if (read == nullptr || (read->value.scalar() == nullptr && read->value.buffer() == nullptr &&
                              read->value.expression() == nullptr)) {
        continue;
      }
      const Statement home = document().statement_of(read->span.line);
      if (home && analysis_.script_of(home) == script) return false;
    }
    if (clause.header() != Kind::elif_header && clause.header() != Kind::else_header) break;
  }
  return true;
}

// What a statement leaves in scope for those after it.
bool NameIndex::visit_finished(Statement statement, std::string_view word,
                               const TargetVisitor& visit) const {
  const Kind header = statement.header();
  if (header == Kind::absent) return visit_line(statement, word, visit);
  if (python::is_definition(statement)) return visit_line(statement, word, visit, false);
  const Statement last = last_child(statement);
  if (!last) return true;
  const bool is_clause =
      header == Kind::if_header || header == Kind::elif_header || header == Kind::else_header;
  // From TVM 0.26, a branch that Python chooses has no scope of its own.
  if (is_clause && analysis_.version >= ir::Version::v26 && is_decided_by_python(statement)) {
    for (Statement inner = last; inner; inner = inner.previous_sibling()) {
      if (!visit_finished(inner, word, visit)) return false;
    }
    return true;
  }
  // In Relax, the outputs of a dataflow block and the result of an `if` outlive their blocks.
  const Node root = last.node();
  if (header == Kind::else_header && last.header() == Kind::absent) {
    const auto visit_relax = [&](std::string_view name, const Target& target) {
      return target.definition->value.expression() == nullptr || visit(name, target);
    };
    return visit_line(last, word, visit_relax, false);
  }
  if (header != Kind::with_header || !root.is(Kind::expression_statement)) return true;
  const bool is_output =
      std::ranges::any_of(analysis_.occurrences_in(&last.line()), [](const auto& each) {
        return each.name != nullptr && each.name->dialect == Dialect::relax &&
               each.name->path == "output";
      });
  return !is_output || visit_line(last, word, visit);
}

bool NameIndex::visit_script_scopes(ScopePosition position, std::string_view word,
                                    const TargetVisitor& visit) const {
  const Script* script = position.parent ? analysis_.script_of(position.parent) : nullptr;
  if (script == nullptr) return true;
  for (auto [parent, previous] = position; parent;
       previous = parent.previous_sibling(), parent = parent.parent()) {
    // What a class binds is not seen from its functions.
    for (; previous && !python::is_class(parent); previous = previous.previous_sibling()) {
      if (!visit_finished(previous, word, visit)) return false;
    }
    const bool is_outermost = parent == script->definition;
    const bool hides_own_name =
        python::is_function(parent) && (is_outermost || python::is_class(parent.parent()));
    const auto visit_header = [&](std::string_view name, const Target& target) {
      const bool is_own_name = hides_own_name && target.definition != nullptr &&
                               target.definition->span == parent.node().name().span();
      return is_own_name || visit(name, target);
    };
    if (!visit_line(parent, word, visit_header)) return false;
    if (is_outermost) break;
  }
  return true;
}

Target NameIndex::resolve_variable(ScopePosition position, std::string_view name) const {
  Target found;
  visit_script_scopes(position, name, [&](std::string_view other, const Target& target) {
    if (other == name) found = target;
    return other != name;
  });
  if (found.kind != Target::Kind::unknown) return found;

  const Script* script = position.parent ? analysis_.script_of(position.parent) : nullptr;
  // It may be bound later, or in a block that has ended: wrong as it stands, but the same name.
  for (Statement function = position.parent; script != nullptr; function = function.parent()) {
    const Node bound =
        python::is_function(function) ? first_binding(*analysis_.outline, function, name) : Node();
    if (bound) return target_of(definition_at(bound.span()));
    if (function == script->definition) break;
  }
  const Statement next = position.previous ? position.previous.next_sibling()
                         : position.parent ? position.parent.body().front()
                                           : document().body().front();
  const Statement place = script != nullptr ? script->definition : next;
  if (const Definition* definition = place ? host().lookup(place, name) : nullptr) {
    return target_of(definition);
  }
  if (const Name* predefined = host().predefined(name)) {
    return {Target::Kind::imported, nullptr, predefined};
  }
  // Authors type `cls.` before they have written `cls = Module`.
  if (name == "cls" && script != nullptr && script->module != nullptr && script->module->span) {
    return target_of(definition_at(script->module->span));
  }
  return {};
}

void NameIndex::for_each_visible(ScopePosition position, std::string_view word,
                                 const std::function<bool(const Definition&)>& visit) const {
  const Script* script = position.parent ? analysis_.script_of(position.parent) : nullptr;
  if (script == nullptr) return;
  std::unordered_set<std::string_view> seen;
  const auto visit_once = [&](std::string_view name, const Target& target) {
    return !seen.insert(name).second || target.definition == nullptr || visit(*target.definition);
  };
  if (!visit_script_scopes(position, word, visit_once)) return;

  const auto visit_host = [&](std::string_view name) {
    if (!holds(name, word) || !seen.insert(name).second) return true;
    const Definition* definition = host().lookup(script->definition, name);
    // Python has not bound the script's own name, nor later ones, when TVM reads the script.
    const bool is_bound =
        definition != nullptr && definition->span.line != &script->definition.line();
    return !is_bound || visit(*definition);
  };
  for (Statement owner = python::owner_of(script->definition); owner;
       owner = python::owner_of(owner)) {
    if (!python::is_function(owner)) continue;
    if (!visit_host_bindings(owner.body(), word, visit_host)) return;
    for (const Node parameter : owner.node().parameters().children()) {
      if (parameter.name() && !visit_host(parameter.name().text())) return;
    }
  }
  visit_host_bindings(document().body(), word, visit_host);
}

}  // namespace tvmscript::analysis
