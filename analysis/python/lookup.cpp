// Defining names and finding them again.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/core/dialect.h"
#include "analysis/core/occurrences.h"
#include "analysis/core/rules.h"
#include "analysis/python/bindings.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/evaluator.h"
#include "analysis/python/host.h"
#include "analysis/python/missing_imports.h"
#include "analysis/python/names.h"
#include "analysis/python/scripts.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace python {
namespace {

bool is_mentioned_in(grammar::Block block, std::string_view name) {
  for (const Statement statement : block) {
    if (has_word(statement.line().text(), name) && refers_to(statement.node(), name)) return true;
    if (is_mentioned_in(statement.body(), name)) return true;
  }
  return false;
}

// TVM evaluates a signature again, with only the variables that Python captured for the body. This
// tells whether `name`, a variable of a host function, is lost that way.
bool is_lost_to_signature(Context& context, Node name) {
  const Statement definition = context.session.script;
  if (!definition || name.line()->header() != Kind::function_definition) return false;
  const Statement header = definition.document().statement_of(name.line());
  const bool is_module = definition.header() == Kind::class_definition;
  if (!header || (is_module ? header.parent() : header) != definition) return false;

  // TensorIR falls back on the annotation that Python evaluated, unless that was postponed.
  const bool is_lost =
      context.are_annotations_postponed()
          ? context.version == ir::Version::v23
          : find_decorator(context, header).second == Decorator::Kind::relax_function;
  if (!is_lost) return false;
  if (!is_module) return !is_mentioned_in(definition.body(), name.text());
  for (const Statement member : definition.body()) {
    if (is_mentioned_in(member.body(), name.text())) return false;
  }
  return true;
}

// Each name is reported once, and not at all if a broken line may have bound it.
bool is_worth_reporting(Context& context, std::string_view name) {
  auto& reported = context.session.undefined_names;
  return context.is_muted() ? !reported.contains(name) : reported.insert(name).second;
}

bool may_be_bound_by_broken_line(const Session& session, std::string_view name) {
  return std::ranges::any_of(session.broken_lines, [&](const grammar::Line* line) {
    return has_word(line->text(), name);
  });
}

void report_undefined(Context& context, Node name) {
  context.session.missing_names.push_back(name.text());
  if (may_be_bound_by_broken_line(context.session, name.text())) return;
  const Frontend* active = active_frontend(context);
  if (active != nullptr && active->report_undefined(context, name)) return;
  if (!is_worth_reporting(context, name.text())) return;
  if (!context.expansions.empty() && context.expansions.back().is_macro &&
      context.expansions.back().name == name.text()) {
    context.report(rules::undefined_name, name.span(),
                   fmt::format("{} cannot call itself: a macro sees only the names that are "
                               "defined before it",
                               name.text()));
    return;
  }
  // A suggestion looks at every name in scope.
  constexpr size_t most_suggestions = 100;
  std::vector<std::string_view> candidates;
  if (!context.is_muted() && context.session.undefined_names.size() <= most_suggestions) {
    for (const Scope* scope = context.scope; scope != nullptr; scope = scope->parent()) {
      scope->collect_names(candidates);
    }
  }
  context.report(rules::undefined_name, name.span(), fmt::format("{} is not defined", name.text()))
      .suggest(name.span(), name.text(), candidates);
}

void report_lost(Context& context, Node name, const Definition& definition) {
  if (!is_worth_reporting(context, name.text())) return;
  context
      .report(rules::undefined_name, name.span(),
              fmt::format("TVM cannot see {0} here: a signature sees a variable of the enclosing "
                          "function only if the body uses it too; add `nonlocal {0}` to the body",
                          name.text()))
      .note(definition.span, "it is defined here");
}

// The names that a lambda or a comprehension binds for itself.
void define_own_names(Context& context, Node node) {
  if (node.is(Kind::lambda)) {
    for (const Node parameter : node[0].children()) {
      if (parameter[0]) context.define(parameter[0], {});
    }
  }
  for (const Node clause : node.children(1)) {
    if (clause.is(Kind::for_clause)) bind_aliases(context, clause[0], {{}, clause});
  }
}

}  // namespace

Value evaluate_name(Context& context, Node name) {
  const Definition* lost = nullptr;
  const std::string_view text = name.text();
  const uint64_t bit = Scope::bit_of(text);
  for (Scope* scope = context.scope; scope != nullptr; scope = scope->parent()) {
    const Definition* definition =
        scope->may_have(bit) ? scope->find_local(context, text) : nullptr;
    if (definition == nullptr) continue;
    if (is_host_function_scope(*scope) && definition->value.name() == nullptr &&
        is_lost_to_signature(context, name)) {
      if (lost == nullptr) lost = definition;
      continue;
    }
    context.record_use(name.span(), lost != nullptr ? lost : definition);
    // Whether the global or the local is meant depends on how TVM came by the annotation.
    return lost != nullptr ? Value() : definition->value;
  }
  if (lost != nullptr) {
    context.record_use(name.span(), lost);
    report_lost(context, name, *lost);
    return {};
  }
  if (const Name* known = unbound_name(context, name.text())) {
    check_imported(context, name, *known);
    // Else an editor would search the whole function for each `R` of a dump.
    if (context.occurrences != nullptr && !context.is_muted())
      context.occurrences->add({context.source_span(name.span()), nullptr, known});
    return known;
  }
  report_undefined(context, name);
  return {};
}

}  // namespace python

void python::Evaluator::record_uses(Node node) {
  if (occurrences == nullptr || is_muted()) return;
  for (; node.is(Kind::binary); node = node[0]) record_uses(node[1]);
  if (node.is(Kind::name)) {
    if (const Definition* definition = lookup(node.text())) record_use(node.span(), definition);
  } else if (node.is(Kind::attribute) || node.is(Kind::keyword)) {
    record_uses(node[node.is(Kind::keyword) ? 1 : 0]);
  } else if (node.is(Kind::lambda) || node[1].is(Kind::for_clause)) {
    const NestedScope own_scope(*this);
    python::define_own_names(*this, node);
    for (const Node child : node.children()) record_uses(child);
  } else {
    for (const Node child : node.children()) record_uses(child);
  }
}

}  // namespace tvmscript::analysis
