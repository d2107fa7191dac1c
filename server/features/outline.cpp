// The structure of scripts: their outline, folds, selections, and who calls whom.
#include <algorithm>

#include "analysis/index/symbols.h"
#include "analysis/python/words.h"
#include "server/features/navigation.h"
#include "server/features/scripts.h"

namespace tvmscript::server {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

std::optional<OutlineItem> definition_item(Statement definition) {
  const Node name = definition.node().name();
  if (!name.is(Kind::name)) return std::nullopt;
  const grammar::Decorators decorators = definition.decorators();
  const std::string_view decorator = decorators.empty() ? "" : decorators.front().line().text();
  return OutlineItem{is_class(definition) ? OutlineItem::Kind::module : OutlineItem::Kind::function,
                     std::string(name.text()),
                     std::string(decorator.substr(0, decorator.find('('))), whole_range(definition),
                     range_of(definition, name)};
}

std::optional<OutlineItem> block_item(Statement with) {
  // Most `with` lines need not be parsed to tell.
  if (with.line().text().find("block") == std::string_view::npos ||
      !with.node().is(Kind::with_header) || with.node().size() == 0) {
    return std::nullopt;
  }
  const Node call = (*with.node().children().begin()).value();
  if (!analysis::python::is_one_of(called_name(call), "block sblock") || call.arguments().empty()) {
    return std::nullopt;
  }
  const grammar::Span contents = analysis::python::string_contents(*call.arguments().begin());
  const std::string_view name = analysis::python::text_of(contents);
  // The protocol allows no name that is empty or blank.
  if (analysis::python::trimmed(name).empty()) return std::nullopt;
  return OutlineItem{OutlineItem::Kind::block, std::string(name), std::string(call.callee().text()),
                     with.range_with_body(), *with.document().range(contents)};
}

void add_items(Statement statement, std::vector<OutlineItem>& items) {
  if (statement.header() == Kind::absent) return;
  std::optional<OutlineItem> item;
  if (is_function(statement) || is_class(statement)) item = definition_item(statement);
  if (statement.header() == Kind::with_header) item = block_item(statement);
  for (const Statement child : statement.body()) add_items(child, item ? item->children : items);
  if (item) items.push_back(std::move(*item));
}

void add_folds(Statement statement, std::vector<grammar::Range>& folds) {
  const std::string_view text = statement.line().text();
  const bool is_wrapped =
      text.find('\n') != std::string_view::npos || text.find('\r') != std::string_view::npos;
  if (!is_wrapped && statement.header() == Kind::absent) return;
  const grammar::Range range = statement.range_with_body();
  const auto line_at = [&](uint32_t offset) {
    return statement.document().position(offset, grammar::Encoding::utf8).line;
  };
  if (is_wrapped || line_at(range.begin) < line_at(range.end)) folds.push_back(range);
  for (const Statement child : statement.body()) add_folds(child, folds);
}

// The `def` of a script that the target is. False for anything else.
Statement function_of(const NameIndex& index, const analysis::Target& target) {
  if (target.definition == nullptr) return {};
  const Statement header = index.document().statement_of(target.definition->span.line);
  const bool is_ours = is_function(header) &&
                       header.node().name().span() == target.definition->span &&
                       index.analysis().script_of(header) != nullptr;
  return is_ours ? header : Statement();
}

Statement function_at(const NameIndex& index, uint32_t offset) {
  const std::optional<Reference> reference = index.reference_at(offset);
  return reference ? function_of(index, *reference) : Statement();
}

void add_call(std::vector<Calls>& calls, Statement other, grammar::Range range) {
  const std::optional<OutlineItem> item = definition_item(other);
  if (!item) return;
  const auto known = std::find_if(calls.begin(), calls.end(), [&](const Calls& each) {
    return each.other.range == item->range;
  });
  (known != calls.end() ? *known : calls.emplace_back(Calls{*item})).ranges.push_back(range);
}

bool may_call(const Reference& reference) {
  return reference.role == Role::read || reference.role == Role::attribute;
}

}  // namespace

std::vector<OutlineItem> outline(const Snapshot& snapshot) {
  std::vector<OutlineItem> items;
  for (const analysis::Script& script : snapshot.analysis().scripts)
    add_items(script.definition, items);
  return items;
}

std::vector<OutlineItem> outline(const grammar::Document& document) {
  std::vector<OutlineItem> items;
  for (const Statement script : analysis::find_scripts(document)) add_items(script, items);
  return items;
}

std::vector<grammar::Range> folding_ranges(const Snapshot& snapshot) {
  std::vector<grammar::Range> folds;
  for (const analysis::Script& script : snapshot.analysis().scripts)
    add_folds(script.definition, folds);
  return folds;
}

std::vector<grammar::Range> selection_ranges(const Snapshot& snapshot, uint32_t offset) {
  const analysis::Script* script = script_at(snapshot, offset);
  if (script == nullptr) return {};
  std::vector<grammar::Range> ranges = {whole_range(script->definition)};
  const auto add = [&](grammar::Range range) {
    const grammar::Range outer = ranges.back();
    const bool fits = range != outer && outer.begin <= range.begin && range.end <= outer.end;
    if (fits && covers(range, offset)) ranges.push_back(range);
    return covers(range, offset);
  };
  const Statement statement = snapshot.document().statement_at(offset);
  std::vector<Statement> ancestors;
  for (Statement at = statement; at; at = at.parent()) ancestors.insert(ancestors.begin(), at);
  for (const Statement ancestor : ancestors) add(whole_range(ancestor));
  // A long sum nests once for each term, and an editor has no use for so many steps.
  constexpr size_t max_steps = 64;
  Node node = statement.node();
  for (size_t index = 0; index < node.size() && ranges.size() < max_steps;) {
    const Node child = node[index++];
    if (!child || !add(range_of(statement, child))) continue;
    node = child;
    index = 0;
  }
  return ranges;
}

std::optional<OutlineItem> callable_at(const Snapshot& snapshot, uint32_t offset) {
  const Statement function = function_at(NameIndex(snapshot.analysis()), offset);
  return function ? definition_item(function) : std::nullopt;
}

std::vector<Calls> incoming_calls(const Snapshot& snapshot, uint32_t offset) {
  const NameIndex index(snapshot.analysis());
  std::vector<Calls> calls;
  const std::optional<analysis::Symbol> symbol = analysis::symbol_at(index, offset);
  if (!symbol || !function_of(index, symbol->origin)) return calls;
  for (const Reference& reference : symbol->references) {
    const Statement caller = owner_of(reference.statement);
    if (may_call(reference) && is_function(caller) &&
        script_at(snapshot, reference.range.begin) != nullptr) {
      add_call(calls, caller, reference.range);
    }
  }
  return calls;
}

std::vector<Calls> outgoing_calls(const Snapshot& snapshot, uint32_t offset) {
  const NameIndex index(snapshot.analysis());
  std::vector<Calls> calls;
  const Statement caller = function_at(index, offset);
  if (!caller) return calls;
  for (const Statement statement : statements_in(snapshot.document(), caller.range_with_body())) {
    if (owner_of(statement) != caller) continue;
    for (const Reference& reference : index.references_in(statement)) {
      const Statement callee = may_call(reference) ? function_of(index, reference) : Statement();
      if (callee) add_call(calls, callee, reference.range);
    }
  }
  return calls;
}

}  // namespace tvmscript::server
