// Definitions, references and rename.
#include <fmt/core.h>

#include "analysis/python/functions.h"
#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "grammar/tokens.h"
#include "server/failure.h"
#include "server/features/cursor.h"
#include "server/features/entities.h"
#include "server/features/navigation.h"

namespace tvmscript::server {
namespace {

using analysis::python::is_one_of;
using grammar::Kind;
using grammar::Node;
using grammar::Statement;

// The blocks that the statement opens, as writes, and those that it gets from a schedule.
void find_block_names(Statement statement, Node node, std::vector<Reference>& found) {
  for (; node.is(Kind::binary); node = node[0]) find_block_names(statement, node[1], found);
  const std::string_view callee = called_name(node);
  const bool opens = is_one_of(callee, "block sblock") && statement.header() == Kind::with_header;
  if (opens || is_one_of(callee, "get_block get_sblock")) {
    for (const Node argument : node.children(1)) {
      const bool is_named = argument.is(Kind::keyword) && argument[0].text() == "name";
      if (!is_named && argument != node[1]) continue;
      const auto name = string_contents(statement, is_named ? argument[1] : argument);
      if (name) found.push_back({*name, opens});
    }
  }
  for (const Node child : node.children()) find_block_names(statement, child, found);
}

bool is_identifier(const std::string& name) {
  grammar::Tokens tokens;
  grammar::tokenize(name, tokens);
  const grammar::Token& first = tokens.list.front();
  return first.kind == grammar::TokenKind::name && first.end - first.begin == name.size();
}

// Host code may be imported by other files, which only the user's Python server can follow.
std::optional<Entity> owned_entity_at(const Snapshot& snapshot, uint32_t offset) {
  std::optional<Entity> entity = entity_at(snapshot, offset);
  if (!entity || entity->declaration() == nullptr) return std::nullopt;
  const bool is_in_script =
      entity->scope && script_at(snapshot, entity->scope.range().begin) != nullptr;
  return is_in_script || entity->is_type_variable ? entity : std::nullopt;
}

uint32_t line_number(const Snapshot& snapshot, grammar::Range range) {
  return snapshot.source().place(range).line;
}

void refuse_capture(const Snapshot& snapshot, const Entity& entity, const std::string& new_name) {
  const bool is_member = is_class(entity.scope);
  for (const Mention& other : mentions_of(new_name, snapshot.document(), entity.scope_range())) {
    if (is_member ? module_of_member(snapshot, other) == entity.scope : other.is_variable()) {
      throw Failure(fmt::format("`{}` already names something else here, on line {}", new_name,
                                line_number(snapshot, other.range)));
    }
  }
}

// A macro's parameter is also named by the calls that pass it as a keyword.
void add_keywords(const Entity& entity, const std::string& new_name, Edits& edits) {
  if (!is_function(entity.scope) || entity.declaration()->role != Mention::Role::parameter) return;
  const grammar::Document& document = entity.scope.document();
  const Statement around = enclosing_definition(entity.scope);
  const grammar::Range range =
      around ? around.range_with_body() : grammar::Range{0, document.size()};
  for (const Mention& mention : mentions_of(entity.origin.name, document, range)) {
    if (mention.role == Mention::Role::keyword && mention.owner == entity.scope.node()[0].text()) {
      edits.push_back({mention.range, new_name});
    }
  }
}

std::multiset<std::string_view> problems_of(const Snapshot& snapshot) {
  std::multiset<std::string_view> codes;
  for (const analysis::Diagnostic& diagnostic : snapshot.analysis().diagnostics) {
    if (diagnostic.severity != analysis::Severity::hint) codes.insert(diagnostic.rule->code);
  }
  return codes;
}

// The last line of defence, for what scoping cannot see, such as a macro that is not hygienic.
void refuse_new_problems(const Snapshot& snapshot, const Edits& edits) {
  const Snapshot renamed(snapshot.source().variant(edits), snapshot.surroundings());
  const std::multiset<std::string_view> before = problems_of(snapshot),
                                        after = problems_of(renamed);
  for (const analysis::Diagnostic& diagnostic : renamed.analysis().diagnostics) {
    if (after.count(diagnostic.rule->code) <= before.count(diagnostic.rule->code)) continue;
    throw Failure("the new name would break the script: " + diagnostic.message);
  }
}

}  // namespace

std::optional<Location> definition(const Snapshot& snapshot, uint32_t offset) {
  const std::optional<Entity> entity = entity_at(snapshot, offset);
  const auto here = [&](grammar::Range range) {
    return Location{snapshot.source().path(), snapshot.source().document(), range};
  };
  if (!entity) return std::nullopt;
  const grammar::Range origin = entity->origin.range;
  const analysis::Definition* defined =
      definition_of(snapshot, Meanings(snapshot, origin), entity->origin);
  // An import only passes a macro or a helper on.
  const Statement function =
      defined != nullptr ? analysis::python::definition_of(defined->value) : Statement();
  if (function && &function.document() != &snapshot.document()) {
    return snapshot.locate(function.node()[0].span());
  }
  std::optional<Location> location =
      defined != nullptr ? snapshot.locate(defined->span) : std::nullopt;
  // A symbol's first mention defines it, however often it is declared after that.
  const Mention* declaration = entity->declaration();
  const bool is_symbol = declaration != nullptr &&
                         (entity->is_type_variable || declaration->role == Mention::Role::symbol);
  if (location && !is_symbol && location->range != origin) return location;
  return declaration != nullptr ? here(declaration->range) : location;
}

std::vector<Reference> references(const Snapshot& snapshot, uint32_t offset) {
  if (const std::optional<std::string> block = block_name_at(snapshot, offset)) {
    return block_references(snapshot, *block);
  }
  std::vector<Reference> found;
  const std::optional<Entity> entity = entity_at(snapshot, offset);
  if (!entity) return found;
  const Mention* declaration = entity->declaration();
  for (const Mention& mention : entity->mentions) {
    found.push_back({mention.range, mention.binds() || &mention == declaration});
  }
  return found;
}

std::optional<std::string> block_name_at(const Snapshot& snapshot, uint32_t offset) {
  const Statement statement = snapshot.document().statement_at(offset);
  std::vector<Reference> names;
  if (statement) find_block_names(statement, statement.node(), names);
  for (const Reference& name : names) {
    const bool is_ours = !name.is_write || script_at(snapshot, offset) != nullptr;
    if (is_ours && name.range.begin < name.range.end &&
        covers({name.range.begin - 1, name.range.end}, offset)) {
      return std::string(text_at(statement, name.range));
    }
  }
  return std::nullopt;
}

std::vector<Reference> block_references(const Snapshot& snapshot, std::string_view name) {
  const grammar::Document& document = snapshot.document();
  std::vector<Reference> found;
  for (uint32_t index = 0; index < document.statement_count(); ++index) {
    const Statement statement(&document, index);
    const std::string_view text = statement.line().text();
    if (text.find("block") != std::string_view::npos && text.find(name) != std::string_view::npos) {
      find_block_names(statement, statement.node(), found);
    }
  }
  std::erase_if(found, [&](const Reference& each) { return document.slice(each.range) != name; });
  return found;
}

std::optional<grammar::Range> prepare_rename(const Snapshot& snapshot, uint32_t offset) {
  const std::optional<Entity> entity = owned_entity_at(snapshot, offset);
  return entity ? std::optional(entity->origin.range) : std::nullopt;
}

Edits rename(const Snapshot& snapshot, uint32_t offset, const std::string& new_name) {
  const std::optional<Entity> entity = owned_entity_at(snapshot, offset);
  if (!entity || entity->origin.name == new_name) return {};
  if (!is_identifier(new_name)) throw Failure(fmt::format("`{}` is not a valid name", new_name));
  refuse_capture(snapshot, *entity, new_name);
  Edits edits;
  for (const Mention& mention : entity->mentions) edits.push_back({mention.range, new_name});
  add_keywords(*entity, new_name, edits);
  refuse_new_problems(snapshot, edits);
  return edits;
}

}  // namespace tvmscript::server
