// Reads the text before the cursor, and finds the names that are in scope there.
#include "server/features/cursor.h"

#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "grammar/tokens.h"
#include "ir/module.h"
#include "server/features/findings.h"

namespace tvmscript::server {
namespace {

using analysis::python::trimmed;
using grammar::Kind;
using grammar::Statement;

// A model has thousands of bindings in one block, and a keystroke must not cost as much as all.
constexpr int nearest_statements = 1000;
// These declare the symbols and `cls`.
constexpr int leading_statements = 50;

// False if the text ends in a comment.
bool read_brackets(Cursor& cursor) {
  const std::string_view text = cursor.text;
  for (uint32_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '#') {
      at = grammar::end_of_line(text, at);
      if (at == text.size()) return false;
    } else if (grammar::is_quote(byte)) {
      const grammar::StringExtent string = grammar::string_extent(text, at, {});
      cursor.is_in_string = !string.is_closed && string.end >= text.size();
      at = std::max(at, string.end - 1);
    } else if (byte == '(' || byte == '[' || byte == '{') {
      cursor.brackets.push_back(
          {byte, trailing_name(text.substr(0, at), true), {}, text.substr(at + 1)});
    } else if (grammar::is_closer(byte) && !cursor.brackets.empty()) {
      cursor.brackets.pop_back();
    } else if (byte == ',' && !cursor.brackets.empty()) {
      OpenBracket& open = cursor.brackets.back();
      open.arguments.push_back(
          trimmed(open.current.substr(0, open.current.size() - (text.size() - at))));
      open.current = text.substr(at + 1);
    }
  }
  return true;
}

uint32_t column_of(const grammar::Document& document, uint32_t offset) {
  return document.position(offset, grammar::Encoding::utf8).column;
}

// Sets `text` and `parent`. False if the cursor is in a comment.
bool find_line(const grammar::Document& document, Statement last, Cursor& cursor) {
  const uint32_t begin = last.range().begin, end = last.range().end;
  cursor.storage = std::make_shared<const std::string>(document.slice({begin, cursor.offset}));
  cursor.text = *cursor.storage;
  cursor.parent = last.parent();
  if (!read_brackets(cursor)) return false;
  const bool is_on_later_line =
      cursor.offset > end &&
      cursor.text.find_first_of("\r\n", end - begin) != std::string_view::npos;
  if (!is_on_later_line || !cursor.brackets.empty()) return true;
  // On a line of its own, the indentation says which block it continues.
  cursor.text = {};
  cursor.is_in_string = false;
  cursor.parent = last.header() != Kind::absent ? last : last.parent();
  while (cursor.parent &&
         column_of(document, cursor.parent.range().begin) >= column_of(document, cursor.offset)) {
    cursor.parent = cursor.parent.parent();
  }
  return true;
}

bool is_ancestor(Statement ancestor, Statement statement) {
  while (statement && statement != ancestor) statement = statement.parent();
  return statement == ancestor;
}

// Offers the names that statements define or read, each once.
class Survey {
 public:
  Survey(const Snapshot& snapshot, std::string_view word,
         const std::function<bool(const analysis::Definition&)>& visit)
      : snapshot_(snapshot), word_(word), visit_(visit) {}

  // `last` and the siblings before it.
  void read_block(Statement last) {
    for (; last && !is_done_ && budget_ > 0; last = last.previous_sibling(), --budget_) {
      read_finished(last);
    }
    if (!last || is_done_) return;
    Statement first = last.parent().body().front();
    for (int count = 0; count < leading_statements && first && first.index() <= last.index();
         ++count, first = first.next_sibling()) {
      read_finished(first);
    }
  }

  // With `only`, just the name that is written there.
  void read_line(Statement statement, grammar::Span only = {}) {
    if (statement.line().text().find(word_) == std::string_view::npos) return;
    const auto occurrences = occurrences_in(snapshot_, statement);
    for (auto at = occurrences.rbegin(); at != occurrences.rend() && !is_done_; ++at) {
      const analysis::Definition* definition = at->definition;
      if (definition == nullptr || (only && at->span != only)) continue;
      const std::string_view name = definition->name;
      if (name.find(word_) == std::string_view::npos) continue;
      // A module's function is reached through the module alone.
      const Statement home = snapshot_.document().statement_of(definition->span.line);
      const bool is_member =
          definition->value.function() != nullptr && home && is_class(home.parent());
      if (!is_member && seen_.insert(name).second) is_done_ = !visit_(*definition);
    }
  }

 private:
  // What outlives a block is a definition's name, a dataflow block's outputs and an `if`'s result.
  void read_finished(Statement statement) {
    const Kind header = statement.header();
    if (header == Kind::absent) return read_line(statement);
    if (is_function(statement)) return read_line(statement, statement.node()[0].span());
    const Statement last = statement.document().statement_at(statement.range_with_body().end);
    if (last.parent() != statement) return;
    const grammar::Node first = last.node()[0];
    if (header == Kind::with_header && called_name(first) == "output") read_line(last);
    if (header == Kind::else_header && first.is(Kind::name)) read_line(last, first.span());
  }

  const Snapshot& snapshot_;
  std::string_view word_;
  const std::function<bool(const analysis::Definition&)>& visit_;
  std::unordered_set<std::string_view> seen_;
  int budget_ = nearest_statements;
  bool is_done_ = false;
};

}  // namespace

const OpenBracket* Cursor::call() const {
  for (auto open = brackets.rbegin(); open != brackets.rend(); ++open) {
    if (open->bracket == '(' && !open->callee.empty()) return &*open;
  }
  return nullptr;
}

std::optional<Cursor> cursor_at(const Snapshot& snapshot, uint32_t offset) {
  const Statement last = snapshot.document().statement_at(offset);
  if (!last) return std::nullopt;
  Cursor cursor{offset, script_at(snapshot, last.range().begin)};
  if (cursor.script == nullptr || !find_line(snapshot.document(), last, cursor))
    return std::nullopt;
  const bool has_left = cursor.text.empty() && offset > last.range().end &&
                        (!cursor.parent || !is_ancestor(cursor.script->definition, cursor.parent));
  if (has_left) return std::nullopt;
  cursor.word = trailing_name(cursor.text, false);
  const std::string_view before = cursor.text.substr(0, cursor.text.size() - cursor.word.size());
  if (before.ends_with('.') && !cursor.is_in_string) {
    cursor.qualifier = trailing_name(before.substr(0, before.size() - 1), true);
  }
  return cursor;
}

std::string_view keyword_of(std::string_view argument) {
  argument.remove_prefix(std::min(argument.find_first_not_of(" \t\r\n"), argument.size()));
  const uint32_t end = grammar::end_of_name(argument, 0);
  const std::string_view rest = argument.substr(grammar::end_of_blanks(argument, end));
  return rest.starts_with('=') && !rest.starts_with("==") ? argument.substr(0, end) : "";
}

bool names_module(const Snapshot& snapshot, const Cursor& cursor, std::string_view name) {
  if (cursor.script->module == nullptr) return false;
  if (name == "cls" || name == cursor.script->module->name) return true;
  const analysis::Definition* definition = find_visible(snapshot, cursor, name);
  return definition != nullptr && definition->value.module() == cursor.script->module;
}

const ir::Function* named_function(const Snapshot& snapshot, const Cursor& cursor,
                                   std::string_view dotted) {
  const size_t dot = dotted.find('.');
  if (dot == std::string_view::npos || !names_module(snapshot, cursor, dotted.substr(0, dot)))
    return nullptr;
  return member_function(snapshot, dotted.substr(dot + 1), cursor.script_offset());
}

void for_each_visible(const Snapshot& snapshot, const Cursor& cursor, std::string_view word,
                      const std::function<bool(const analysis::Definition&)>& visit) {
  const auto line_begin = static_cast<uint32_t>(cursor.offset - cursor.text.size());
  Statement last = snapshot.document().statement_at(std::max(line_begin, 1U) - 1);
  while (last && last != cursor.parent && last.parent() != cursor.parent) last = last.parent();
  if (last == cursor.parent) last = {};
  Survey survey(snapshot, word, visit);
  for (Statement parent = cursor.parent; parent; parent = parent.parent()) {
    if (!is_class(parent)) survey.read_block(last);
    survey.read_line(parent);
    if (parent == cursor.script->definition) break;
    last = parent.previous_sibling();
  }
}

const analysis::Definition* find_visible(const Snapshot& snapshot, const Cursor& cursor,
                                         std::string_view name) {
  const analysis::Definition* found = nullptr;
  for_each_visible(snapshot, cursor, name, [&](const analysis::Definition& definition) {
    if (definition.name == name) found = &definition;
    return found == nullptr;
  });
  return found;
}

const analysis::Definition* definition_of(const Snapshot& snapshot, const Meanings& meanings,
                                          const Mention& mention) {
  if (const analysis::Definition* found = meanings.definition_at(mention.range)) return found;
  const Statement statement = mention.statement;
  const bool is_unseen = mention.role == Mention::Role::symbol ||
                         (mention.role == Mention::Role::read && statement.line().error());
  const analysis::Script* script = is_unseen ? script_at(snapshot, mention.range.begin) : nullptr;
  if (script == nullptr) return nullptr;
  const Cursor cursor = is_function(statement)
                            ? Cursor{statement.range().end, script, statement}
                            : Cursor{statement.range().begin, script, statement.parent()};
  return find_visible(snapshot, cursor, mention.name);
}

}  // namespace tvmscript::server
