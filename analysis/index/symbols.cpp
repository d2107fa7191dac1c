// One variable may have several definitions: both branches of an `if` bind their result, and a
// kernel assigns to a name again. A union-find over places in the text joins them.
#include "analysis/index/symbols.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis/python/bindings.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis {
namespace {

using grammar::Kind;
using grammar::Span;
using grammar::Statement;

// The address of a place's text, which tells places apart in any document.
using Place = const char*;

Place place_of(Span span) { return python::text_of(span).data(); }

// A header starts with a keyword, so its place is never that of a name.
Place place_of(Statement header) { return header ? header.line().text().data() : nullptr; }

class DisjointSets {
 public:
  void join(Place a, Place b) {
    const Place root = find(a);
    parents_[root] = find(b);
  }

  Place find(Place place) {
    Place root = place;
    while (parents_.try_emplace(root, root).first->second != root) root = parents_[root];
    while (place != root) place = std::exchange(parents_[place], root);
    return root;
  }

 private:
  std::unordered_map<Place, Place> parents_;
};

// The `if` of the outermost chain of branches that holds the statement, within its function.
Statement outermost_branching(Statement statement) {
  Statement found;
  for (Statement at = statement.parent(); at && !python::is_definition(at); at = at.parent()) {
    while (at.previous_sibling() &&
           (at.header() == Kind::elif_header || at.header() == Kind::else_header)) {
      at = at.previous_sibling();
    }
    if (at.header() == Kind::if_header) found = at;
  }
  return found;
}

// Whether the name belongs to a lambda or a comprehension, and not to its statement's scope.
bool is_local_to_expression(const Reference& write) {
  if (write.role == Role::quoted) return false;
  if (write.role == Role::parameter) return !python::is_function(write.statement);
  const std::vector<grammar::Node> names = python::bound_names(write.statement.node());
  return std::ranges::find(names, write.span, &grammar::Node::span) == names.end();
}

bool is_in_script(const NameIndex& index, Statement scope) {
  return scope && index.analysis().script_of(scope) != nullptr;
}

// Joins a write to the other definitions that are the same variable.
void join_write(const NameIndex& index, const Reference& write, DisjointSets& sets) {
  if (write.kind == Target::Kind::member || is_local_to_expression(write)) return;
  const Place place = place_of(write.span);
  const Statement statement = write.statement, scope = scope_of(write);
  // A function of host Python has one variable of each name, and a kernel one block.
  if (write.kind == Target::Kind::block || !is_in_script(index, scope)) {
    return sets.join(place, place_of(scope));
  }
  // Each loop has a variable of its own.
  if (statement.header() != Kind::absent) return;
  if (const Statement branching = outermost_branching(statement)) {
    sets.join(place, place_of(branching));
  }
  // Relax makes a new variable at each assignment. In a kernel, one may be a store.
  if (write.definition->value.expression() != nullptr) return;
  const Definition* earlier = index.resolve(ScopePosition::of(statement), write.text).definition;
  const Statement home =
      earlier != nullptr ? index.document().statement_of(earlier->span.line) : Statement();
  if (home && (home == scope || python::owner_of(home) == scope)) {
    sets.join(place, place_of(earlier->span));
  }
}

// The part of the document outside which nothing can refer to the origin's definition.
grammar::Range search_range(const NameIndex& index, const Reference& origin) {
  const grammar::Range everywhere{0, index.document().size()};
  const Span span = origin.definition->span;
  const Statement home = index.document().statement_of(span.line);
  const Script* script = home ? index.analysis().script_of(home) : nullptr;
  const bool is_own_name =
      script != nullptr && home == script->definition && home.node().name().span() == span;
  // A macro, which has neither kind of IR, takes keywords and may read its caller's variables.
  const auto is_macro = [](const Script& each) { return !each.module && !each.function; };
  if (origin.kind != Target::Kind::variable || script == nullptr || is_own_name ||
      std::ranges::any_of(index.analysis().scripts, is_macro)) {
    return everywhere;
  }
  Statement function = home;
  while (function != script->definition && !python::is_class(function.parent())) {
    function = function.parent();
    if (!function) return everywhere;  // in a decorator
  }
  return function.range_with_body();
}

}  // namespace

const Reference* Symbol::declaration() const {
  const auto found = std::ranges::find_if(references, &Reference::is_write);
  return found != references.end() ? &*found : nullptr;
}

Statement scope_of(const Reference& declaration) {
  const Statement statement = declaration.statement;
  // A function's signature is in its own scope, but its name is in the scope around it.
  const bool is_in_signature =
      python::is_function(statement) && declaration.span != statement.node().name().span();
  return is_in_signature ? statement : python::owner_of(statement);
}

std::optional<Symbol> symbol_at(const NameIndex& index, uint32_t offset) {
  const std::optional<Reference> origin = index.reference_at(offset);
  if (!origin || origin->definition == nullptr || origin->dialect_name() != nullptr) {
    return std::nullopt;
  }
  Symbol symbol{*origin, index.references_named(origin->text, search_range(index, *origin))};
  std::erase_if(symbol.references, [&](const Reference& reference) {
    return reference.definition == nullptr ||
           (reference.kind == Target::Kind::block) != (origin->kind == Target::Kind::block);
  });
  DisjointSets sets;
  for (const Reference& reference : symbol.references) {
    const Place place = place_of(reference.span);
    if (reference.definition->span) sets.join(place, place_of(reference.definition->span));
    for (const Definition* other : index.definitions_at(reference.span)) {
      if (other->span) sets.join(place, place_of(other->span));
    }
    if (reference.is_write()) join_write(index, reference, sets);
  }
  const Place root = sets.find(place_of(origin->span));
  std::erase_if(symbol.references, [&](const Reference& reference) {
    return sets.find(place_of(reference.span)) != root;
  });
  if (symbol.references.empty()) symbol.references.push_back(*origin);
  return symbol;
}

Span unwritten_use(const NameIndex& index, const Symbol& symbol) {
  std::unordered_set<Place> definitions;
  for (const Reference& reference : symbol.references) {
    definitions.insert(place_of(reference.definition->span));
  }
  for (uint32_t each = 0; each < index.document().statement_count(); ++each) {
    for (const Occurrence& occurrence :
         index.analysis().occurrences_in(&Statement(&index.document(), each).line())) {
      const Definition* definition = occurrence.definition;
      if (definition != nullptr && definition->name == symbol.origin.text &&
          definitions.contains(place_of(definition->span)) &&
          python::text_of(occurrence.span) != symbol.origin.text) {
        return occurrence.span;
      }
    }
  }
  return {};
}

}  // namespace tvmscript::analysis
