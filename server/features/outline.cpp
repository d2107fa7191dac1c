// The structure of scripts: their outline, folds, selections, and who calls whom.
#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "server/features/entities.h"
#include "server/features/navigation.h"

namespace tvmscript::server {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

std::optional<OutlineItem> definition_item(Statement definition) {
  const Node name = definition.node()[0];
  if (!name.is(Kind::name)) return std::nullopt;
  const std::vector<Statement> decorators = definition.decorators();
  const std::string_view decorator = decorators.empty() ? "" : decorators.front().line().text();
  return OutlineItem{is_class(definition) ? OutlineItem::Kind::module : OutlineItem::Kind::function,
                     std::string(name.text()),
                     std::string(decorator.substr(0, decorator.find('('))), whole_range(definition),
                     range_of(definition, name)};
}

std::optional<OutlineItem> block_item(Statement with) {
  const Node call = with.node()[0][0];
  if (!analysis::python::is_one_of(called_name(call), "block sblock")) return std::nullopt;
  const std::optional<grammar::Range> name = string_contents(with, call[1]);
  // The protocol allows no name that is empty or blank.
  if (!name || analysis::python::trimmed(text_at(with, *name)).empty()) return std::nullopt;
  return OutlineItem{OutlineItem::Kind::block, std::string(text_at(with, *name)),
                     std::string(call[0].text()), with.range_with_body(), *name};
}

void add_items(Statement statement, std::vector<OutlineItem>& items) {
  std::optional<OutlineItem> item;
  if (is_function(statement) || is_class(statement)) item = definition_item(statement);
  if (statement.header() == Kind::with_header) item = block_item(statement);
  for (const Statement child : statement.body()) add_items(child, item ? item->children : items);
  if (item) items.push_back(std::move(*item));
}

void add_folds(Statement statement, std::vector<grammar::Range>& folds) {
  const grammar::Range range = statement.range_with_body();
  const auto line_at = [&](uint32_t offset) {
    return statement.document().position(offset, grammar::Encoding::utf8).line;
  };
  if (line_at(range.begin) < line_at(range.end)) folds.push_back(range);
  for (const Statement child : statement.body()) add_folds(child, folds);
}

// The definition of the function that the entity is, if it is one of a script.
Statement function_of(const Snapshot& snapshot, const std::optional<Entity>& entity) {
  const Mention* declaration = entity ? entity->declaration() : nullptr;
  if (declaration == nullptr || declaration->role != Mention::Role::write) return {};
  const bool is_ours = script_at(snapshot, declaration->range.begin) != nullptr;
  return is_ours && is_function(declaration->statement) ? declaration->statement : Statement();
}

void add_call(std::vector<Calls>& calls, Statement other, grammar::Range range) {
  const std::optional<OutlineItem> item = definition_item(other);
  if (!item) return;
  const auto known = std::find_if(calls.begin(), calls.end(), [&](const Calls& each) {
    return each.other.range == item->range;
  });
  (known != calls.end() ? *known : calls.emplace_back(Calls{*item})).ranges.push_back(range);
}

bool is_in_string(const Mention& mention) { return grammar::is_quote(mention.preceding()); }

}  // namespace

std::vector<OutlineItem> outline(const Snapshot& snapshot) {
  std::vector<OutlineItem> items;
  for (const Statement script : analysis::find_scripts(snapshot.document()))
    add_items(script, items);
  return items;
}

std::vector<grammar::Range> folding_ranges(const Snapshot& snapshot) {
  std::vector<grammar::Range> folds;
  for (const Statement script : analysis::find_scripts(snapshot.document()))
    add_folds(script, folds);
  return folds;
}

std::vector<grammar::Range> selection_ranges(const Snapshot& snapshot, uint32_t offset) {
  const std::vector<Statement> scripts = analysis::find_scripts(snapshot.document());
  const auto script = std::find_if(scripts.begin(), scripts.end(), [&](Statement each) {
    return covers(whole_range(each), offset);
  });
  if (script == scripts.end()) return {};
  std::vector<grammar::Range> ranges = {whole_range(*script)};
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
  const Statement function = function_of(snapshot, entity_at(snapshot, offset));
  return function ? definition_item(function) : std::nullopt;
}

std::vector<Calls> incoming_calls(const Snapshot& snapshot, uint32_t offset) {
  std::vector<Calls> calls;
  const std::optional<Entity> entity = entity_at(snapshot, offset);
  if (!function_of(snapshot, entity)) return calls;
  for (const Mention& mention : entity->mentions) {
    const Statement caller = enclosing_definition(mention.statement);
    if (!mention.binds() && !is_in_string(mention) && is_function(caller) &&
        script_at(snapshot, mention.range.begin) != nullptr) {
      add_call(calls, caller, mention.range);
    }
  }
  return calls;
}

std::vector<Calls> outgoing_calls(const Snapshot& snapshot, uint32_t offset) {
  std::vector<Calls> calls;
  const Statement caller = function_of(snapshot, entity_at(snapshot, offset));
  if (!caller) return calls;
  // Only a name that some script defines as a function is worth resolving, and only once.
  std::set<std::string_view> functions;
  for (const analysis::Script& script : snapshot.analysis().scripts) {
    for (const Statement statement :
         statements_in(snapshot.document(), script.definition.range_with_body())) {
      if (is_function(statement) && statement.node()[0])
        functions.insert(statement.node()[0].text());
    }
  }
  std::map<std::pair<std::string_view, std::string_view>, Statement> callees;
  for (const Statement statement : statements_in(snapshot.document(), caller.range_with_body())) {
    if (enclosing_definition(statement) != caller) continue;
    for_each_mention(statement, [&](const Mention& mention) {
      if (mention.binds() || is_in_string(mention) || !functions.contains(mention.name)) return;
      const auto [callee, is_new] = callees.try_emplace({mention.owner, mention.name});
      if (is_new) callee->second = function_of(snapshot, entity_at(snapshot, mention.range.begin));
      if (callee->second) add_call(calls, callee->second, mention.range);
    });
  }
  return calls;
}

}  // namespace tvmscript::server
