// Reads the text before the cursor, and finds the names that are in scope there.
#include "server/features/cursor.h"

#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "grammar/tokens.h"
#include "ir/module.h"

namespace tvmscript::server {
namespace {

using analysis::python::trimmed;
using grammar::Kind;
using grammar::Statement;

std::string_view trailing_name(std::string_view text, bool with_dots) {
  size_t begin = text.size();
  while (begin > 0 &&
         (grammar::is_name_part(text[begin - 1]) || (with_dots && text[begin - 1] == '.')))
    --begin;
  return text.substr(begin);
}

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
  cursor.text = text_at(document, {begin, cursor.offset});
  cursor.parent = last.parent();
  if (!read_brackets(cursor)) {
    cursor.brackets.clear();
    return false;
  }
  const bool is_on_later_line =
      cursor.offset > end &&
      text_at(document, {end, cursor.offset}).find_first_of("\r\n") != std::string_view::npos;
  if (!is_on_later_line || !cursor.brackets.empty()) return true;
  // On a line of its own, the indentation says which block it continues.
  cursor.text = {};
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

// Whether the names that `statement` defines or reads can be used in the block of `parent`.
bool is_in_reach(Statement statement, Statement parent) {
  if (statement.header() != Kind::absent && statement.header() != Kind::decorator) {
    return is_ancestor(statement, parent);
  }
  if (is_ancestor(statement.parent(), parent)) return true;
  // The outputs of a dataflow block and the result of an `if` leave their blocks.
  const bool is_result = statement.parent().header() == Kind::else_header &&
                         !statement.next_sibling() &&
                         !statement.node().is(Kind::expression_statement);
  return (is_result || called_name(statement.node()[0]) == "output") &&
         is_ancestor(statement.parent().parent(), parent);
}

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

std::optional<DialectPath> dialect_path(const Snapshot& snapshot, const Cursor& cursor,
                                        std::string_view dotted) {
  for (const analysis::Dialect dialect :
       {analysis::Dialect::relax, analysis::Dialect::tir, analysis::Dialect::ir}) {
    const std::string prefix = prefix_of(snapshot, dialect, cursor.script_offset());
    if (dotted.starts_with(prefix)) return {{dialect, dotted.substr(prefix.size())}};
    if (std::string(dotted) + "." == prefix) return {{dialect, ""}};
  }
  return std::nullopt;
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

void for_each_visible(const Snapshot& snapshot, const Cursor& cursor,
                      const std::function<bool(const analysis::Definition&)>& visit) {
  const uint32_t line_begin = cursor.offset - cursor.text.size();
  const std::vector<analysis::Occurrence>& occurrences = snapshot.analysis().occurrences;
  std::unordered_set<std::string_view> seen;
  for (auto occurrence = occurrences.rbegin(); occurrence != occurrences.rend(); ++occurrence) {
    const analysis::Definition* definition = occurrence->definition;
    if (definition == nullptr) continue;
    const Statement statement = snapshot.document().statement_of(occurrence->span.line);
    if (!statement || statement.range().begin >= line_begin ||
        !is_in_reach(statement, cursor.parent))
      continue;
    if (seen.insert(definition->name).second && !visit(*definition)) return;
  }
}

const analysis::Definition* find_visible(const Snapshot& snapshot, const Cursor& cursor,
                                         std::string_view name) {
  const analysis::Definition* found = nullptr;
  for_each_visible(snapshot, cursor, [&](const analysis::Definition& definition) {
    if (definition.name == name) found = &definition;
    return found == nullptr;
  });
  return found;
}

}  // namespace tvmscript::server
