#include "analysis/python/syntax_queries.h"

#include "analysis/python/bindings.h"
#include "analysis/python/words.h"
#include "grammar/characters.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

bool is_function(Statement statement) {
  return statement && statement.header() == Kind::function_definition;
}

bool is_class(Statement statement) {
  return statement && statement.header() == Kind::class_definition;
}

Statement owner_of(Statement statement) {
  do statement = statement.parent();
  while (statement && !is_definition(statement));
  return statement;
}

Node binding_of(Statement statement, std::string_view name) {
  // Most lines need not be parsed for this.
  if (!has_word(statement.line().text(), name)) return {};
  for (const Node bound : bound_names(statement.node())) {
    if (bound.text() == name) return bound;
  }
  return {};
}

std::string_view called_name(Node call) {
  if (!call.is(Kind::call)) return {};
  const Node name = call.callee().is(Kind::attribute) ? call.callee().name() : call.callee();
  return name.is(Kind::name) ? name.text() : "";
}

grammar::Span string_contents(Node string) {
  if (!string.is(Kind::string)) return {};
  const std::string_view text = string.text();
  const bool is_triple = text.size() >= 6 && text[0] == text[1];
  if (!grammar::is_quote(text[0]) || is_triple || text.find('\\') != std::string_view::npos) {
    return {};
  }
  return {string.line(), string.span().begin + 1, string.span().end - 1};
}

std::string_view text_of(grammar::Span span) {
  return span ? span.line->text().substr(span.begin, span.end - span.begin) : std::string_view();
}

}  // namespace tvmscript::analysis::python
