// Python's scoping finds every mention that might be the same; the analysis then tells apart the
// variables that only share a name, such as the `i` of two loops.
#include "server/features/entities.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/python/words.h"

namespace tvmscript::server {
namespace {

using grammar::Kind;
using grammar::Statement;
using Role = Mention::Role;

std::string_view name_of(Statement definition) {
  return definition.node()[0].is(Kind::name) ? definition.node()[0].text() : "";
}

grammar::Range range_of_scope(const grammar::Document& document, Statement scope) {
  return scope ? scope.range_with_body() : grammar::Range{0, document.size()};
}

// A function's signature is in its scope, but its name is in the scope around it.
Statement scope_of(const Mention& mention) {
  const Statement statement = mention.statement;
  const bool is_in_signature =
      is_function(statement) && mention.range != range_of(statement, statement.node()[0]);
  return is_in_signature ? statement : enclosing_definition(statement);
}

bool declares_type_variable(const Mention& mention) {
  return mention.role == Role::write && called_name(mention.statement.node().back()) == "TypeVar";
}

// Which scope each mention of one name belongs to.
class Scoping {
 public:
  explicit Scoping(const std::vector<Mention>& mentions) {
    for (const Mention& mention : mentions) {
      if (mention.binds()) binders_.insert(key(scope_of(mention)));
      if (declares_type_variable(mention)) type_variables_.insert(key(scope_of(mention)));
    }
    // A string in a signature defines a symbol, unless a function around it has done so.
    for (const Mention& mention : mentions) {
      if (mention.role == Role::symbol && is_function(mention.statement) &&
          !is_function(nearest(binders_, scope_of(mention)).value_or(Statement()))) {
        binders_.insert(key(mention.statement));
      }
    }
  }

  Statement owner(const Mention& mention) const {
    return nearest(binders_, scope_of(mention)).value_or(Statement());
  }
  std::optional<Statement> type_variable_scope(const Mention& mention) const {
    return nearest(type_variables_, scope_of(mention));
  }

 private:
  static uint32_t key(Statement scope) { return scope ? scope.index() + 1 : 0; }

  // What a class binds is not seen from its functions.
  static std::optional<Statement> nearest(const std::set<uint32_t>& scopes, Statement start) {
    for (Statement scope = start;; scope = enclosing_definition(scope)) {
      if (scopes.contains(key(scope)) && (scope == start || !is_class(scope))) return scope;
      if (!scope) return std::nullopt;
    }
  }

  std::set<uint32_t> binders_;
  std::set<uint32_t> type_variables_;
};

// Sets of places that are known to be the same variable.
class Partition {
 public:
  void join(uint32_t a, uint32_t b) {
    const uint32_t root = find(a);
    parents_[root] = find(b);
  }
  bool joins(uint32_t a, uint32_t b) { return find(a) == find(b); }

 private:
  uint32_t find(uint32_t place) {
    uint32_t root = place;
    while (parents_.try_emplace(root, root).first->second != root) root = parents_[root];
    while (place != root) place = std::exchange(parents_[place], root);
    return root;
  }

  std::unordered_map<uint32_t, uint32_t> parents_;
};

// The `if` of the outermost chain of branches that holds the statement.
Statement outermost_branching(Statement statement) {
  Statement found;
  for (Statement at = statement.parent(); at && !is_function(at); at = at.parent()) {
    while (at.previous_sibling() &&
           (at.header() == Kind::elif_header || at.header() == Kind::else_header)) {
      at = at.previous_sibling();
    }
    if (at.header() == Kind::if_header) found = at;
  }
  return found;
}

// Keeps the mentions that the analysis ties to the origin. Where it has not seen one of them, as
// in a dead branch or a string, all stay: Python would take them for one variable too.
void separate_variables(const Snapshot& snapshot, const Meanings& meanings, Entity& entity) {
  const grammar::Range scope = entity.scope_range();
  Partition partition;
  std::map<const void*, uint32_t> first_with_value;
  std::vector<uint32_t> unseen, local;
  for (const Mention& mention : entity.mentions) {
    const uint32_t place = mention.range.begin;
    const analysis::Definition* definition = meanings.definition_at(mention.range);
    if (definition == nullptr || mention.role == Role::symbol) unseen.push_back(place);
    bool is_local = definition == nullptr;
    for (const Meaning& meaning : meanings.at(mention.range)) {
      if (meaning.definition == nullptr) continue;
      const std::optional<grammar::Range> defined =
          snapshot.document().range(meaning.definition->span);
      if (defined) partition.join(place, defined->begin);
      is_local |= defined && covers(scope, defined->begin);
    }
    if (is_local) local.push_back(place);
    if (definition == nullptr || !mention.binds()) continue;
    // A symbol may be declared twice, and both branches of an `if` bind its result.
    if (const ir::Scalar* scalar = definition->value.scalar()) {
      partition.join(place, first_with_value.try_emplace(scalar, place).first->second);
    }
    const Statement branching = outermost_branching(mention.statement);
    if (branching && mention.statement.header() == Kind::absent)
      partition.join(place, branching.range().begin);
  }
  if (!unseen.empty()) {
    for (const uint32_t place : local) partition.join(place, unseen.front());
  }
  std::erase_if(entity.mentions, [&](const Mention& mention) {
    return !partition.joins(mention.range.begin, entity.origin.range.begin);
  });
}

// A variable that only shares its name with a TypeVar, such as a loop's `n`.
bool hides_type_variable(const grammar::Document& document,
                         const analysis::Definition& definition) {
  const Statement home = document.statement_of(definition.span.line);
  if (!home || called_name(home.node().back()) == "TypeVar") return false;
  // Python evaluates the annotations beside a scalar parameter with the TypeVar in its place.
  if (is_function(home)) return is_script_value(definition.value) && !definition.value.scalar();
  const Statement function = enclosing_definition(home);
  return !is_symbol(definition) || !function ||
         !analysis::python::has_word(function.line().text(), definition.name);
}

Entity variable_entity(const Snapshot& snapshot, const Mention& origin) {
  const grammar::Document& document = snapshot.document();
  std::vector<Mention> all = mentions_of(origin.name, document, range_of_scope(document, {}));
  std::erase_if(all, [](const Mention& mention) { return !mention.is_variable(); });
  if (all.empty()) all.push_back(origin);
  const Scoping scoping(all);
  const Meanings meanings(snapshot, {all.front().range.begin, all.back().range.end});
  // Each function makes a symbol of its own from a TypeVar, and may declare that again.
  const auto type_variable_scope = [&](const Mention& mention) {
    const analysis::Definition* definition = meanings.definition_at(mention.range);
    const bool is_other = definition != nullptr && hides_type_variable(document, *definition);
    return is_other ? std::nullopt : scoping.type_variable_scope(mention);
  };
  const std::optional<Statement> declared_in = type_variable_scope(origin);
  Entity entity{origin, {}, declared_in.value_or(scoping.owner(origin)), declared_in.has_value()};
  for (const Mention& mention : all) {
    if (type_variable_scope(mention) == declared_in &&
        (declared_in || scoping.owner(mention) == entity.scope)) {
      entity.mentions.push_back(mention);
    }
  }
  if (!declared_in && entity.scope && script_at(snapshot, entity.scope.range().begin) != nullptr) {
    separate_variables(snapshot, meanings, entity);
  }
  return entity;
}

bool defines_member(const Mention& mention) {
  return mention.role == Role::write && is_class(scope_of(mention));
}

Entity member_entity(const Snapshot& snapshot, const Mention& origin, Statement module) {
  Entity entity{origin, {}, module};
  const grammar::Range around = range_of_scope(snapshot.document(), enclosing_definition(module));
  for (const Mention& mention : mentions_of(origin.name, snapshot.document(), around)) {
    const bool is_here = covers(module.range_with_body(), mention.range.begin);
    // Host code reaches it by the module's name.
    const bool is_outside =
        !is_here && mention.role == Role::member && mention.owner == name_of(module);
    if (is_outside || (is_here && module_of_member(snapshot, mention) == module)) {
      entity.mentions.push_back(mention);
    }
  }
  return entity;
}

}  // namespace

const Mention* Entity::declaration() const {
  const auto found = std::find_if(mentions.begin(), mentions.end(), [&](const Mention& mention) {
    return mention.binds() || (mention.role == Role::symbol && !is_type_variable);
  });
  return found != mentions.end() ? &*found : nullptr;
}

grammar::Range Entity::scope_range() const {
  return range_of_scope(origin.statement.document(), scope);
}

Statement module_of_member(const Snapshot& snapshot, const Mention& mention) {
  const analysis::Script* script = script_at(snapshot, mention.range.begin);
  if (script == nullptr || !is_class(script->definition)) return {};
  const Statement module = script->definition;
  if (defines_member(mention)) return module;
  if (mention.role != Role::member || mention.owner.empty()) return {};
  if (mention.owner == "cls" || mention.owner == name_of(module)) return module;
  if (dialect_name(snapshot, mention.owner, mention.range.begin)) return {};
  // Another alias than `cls`, which is bound at the top of the function.
  constexpr uint32_t most_leading = 50;
  const Statement function = enclosing_definition(mention.statement);
  for (const Statement statement : is_function(function) ? function.body() : grammar::Block()) {
    const grammar::Node node = statement.node();
    if (statement.index() >= std::min(mention.statement.index(), function.index() + most_leading))
      break;
    if (node.is(Kind::assignment) && node[1].is(Kind::name) && node[0].text() == mention.owner &&
        node[1].text() == name_of(module)) {
      return module;
    }
  }
  return {};
}

std::optional<Entity> entity_at(const Snapshot& snapshot, uint32_t offset) {
  const std::optional<Mention> origin = mention_at(snapshot.document(), offset);
  if (!origin || origin->name.empty()) return std::nullopt;
  if (const Statement module = module_of_member(snapshot, *origin)) {
    return member_entity(snapshot, *origin, module);
  }
  const bool is_ours = script_at(snapshot, offset) != nullptr || declares_type_variable(*origin);
  if (!origin->is_variable() || !is_ours) return std::nullopt;
  if (dialect_name(snapshot, Meanings(snapshot, origin->range), *origin)) return std::nullopt;
  return variable_entity(snapshot, *origin);
}

}  // namespace tvmscript::server
