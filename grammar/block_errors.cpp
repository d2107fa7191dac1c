// Syntax errors that lie between lines: indentation, missing blocks and stray clauses.
#include <fmt/core.h>

#include "grammar/characters.h"
#include "grammar/contents.h"
#include "grammar/limits.h"

namespace tvmscript::grammar {
namespace {

Kind header_of(Statement statement) { return statement ? statement.header() : Kind::absent; }

bool is_broken(Statement statement) { return statement && statement.line().error(); }

std::string describe(IndentationFault fault) {
  switch (fault) {
    case IndentationFault::unexpected:
      return "unexpected indentation";
    case IndentationFault::unmatched:
      return "this indentation matches no enclosing block";
    case IndentationFault::ambiguous:
      return "this indentation mixes tabs and spaces unlike the lines above";
    default:
      return fmt::format("blocks nest deeper than the limit of {}", indentation_limit);
  }
}

// What is wrong with a clause, given the statement before it. Empty when nothing is.
std::string_view fault_after(Statement previous, Statement statement) {
  const Kind before = header_of(previous);
  const bool follows_if = before == Kind::if_header || before == Kind::elif_header;
  const bool follows_try = before == Kind::try_header || before == Kind::except_header;
  switch (statement.header()) {
    case Kind::elif_header:
      return follows_if ? "" : "`elif` must follow an `if` block";
    case Kind::else_header:
      return follows_if || before == Kind::for_header || before == Kind::while_header || follows_try
                 ? ""
                 : "`else` must follow an `if`, `for`, `while` or `except` block";
    case Kind::except_header:
      if (before == Kind::except_header && previous.node().op() != statement.node().op()) {
        return "one `try` cannot have both `except` and `except*`";
      }
      return follows_try ? "" : "`except` must follow a `try` block";
    case Kind::finally_header:
      return follows_try || (before == Kind::else_header &&
                             header_of(previous.previous_sibling()) == Kind::except_header)
                 ? ""
                 : "`finally` must follow a `try` block";
    default:
      return "";
  }
}

std::string_view fault_before(Statement statement, Statement next) {
  const Kind after = header_of(next);
  if (statement.header() == Kind::try_header && after != Kind::except_header &&
      after != Kind::finally_header) {
    return "`try` needs an `except` or `finally` block";
  }
  if (statement.header() == Kind::decorator && after != Kind::decorator &&
      after != Kind::function_definition && after != Kind::class_definition) {
    return "`def` or `class` must follow a decorator";
  }
  return "";
}

// A broken neighbour may be a misspelt header, so it excuses what depends on it.
std::string_view fault_among_neighbours(Statement statement) {
  const bool is_case = statement.header() == Kind::case_header;
  if (is_case != (header_of(statement.parent()) == Kind::match_header)) {
    return is_case ? "`case` must stand inside `match`" : "only `case` can stand inside `match`";
  }
  if (statement.header() == Kind::absent) return "";
  if (opens_block(statement.header()) && statement.body().empty())
    return "an indented block must follow this line";
  const Statement previous = statement.previous_sibling();
  if (const std::string_view fault = fault_after(previous, statement);
      !fault.empty() && !is_broken(previous))
    return fault;
  const std::string_view fault = fault_before(statement, statement.next_sibling());
  return fault.empty() || is_broken(statement.next_sibling()) ? "" : fault;
}

Span first_word(Statement statement) {
  const uint32_t end = end_of_name(statement.line().text(), 0);
  return end > 0 ? Span{&statement.line(), 0, end} : statement.span();
}

}  // namespace

std::vector<SyntaxError> Document::syntax_errors(Statement statement) const {
  std::vector<SyntaxError> errors;
  bool follows_error = statement.index() > 0 && is_broken(Statement(this, statement.index() - 1));
  const uint32_t last = contents_->nesting(statement.index()).last_descendant;
  for (uint32_t index = statement.index(); index <= last; ++index) {
    const Statement current(this, index);
    const IndentationFault fault = contents_->nesting(index).fault;
    std::optional<SyntaxError> error = current.line().error();
    const bool is_excused =
        std::exchange(follows_error, error.has_value()) && fault == IndentationFault::unexpected;
    if (error) {
      errors.push_back(std::move(*error));
    } else if (fault != IndentationFault::none) {
      if (!is_excused) errors.push_back({first_word(current), describe(fault)});
      if (fault == IndentationFault::too_deep)
        break;  // what follows is not nested as it was written
    } else if (const std::string_view message = fault_among_neighbours(current); !message.empty()) {
      errors.push_back({first_word(current), std::string(message)});
    }
  }
  return errors;
}

std::vector<SyntaxError> syntax_errors_of(Statement definition) {
  std::vector<SyntaxError> errors;
  const auto add = [&](Statement part) {
    std::ranges::move(part.document().syntax_errors(part), std::back_inserter(errors));
  };
  std::ranges::for_each(definition.decorators(), add);
  add(definition);
  return errors;
}

}  // namespace tvmscript::grammar
