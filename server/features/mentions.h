// Where names are written, by syntax alone: so also in dead branches and in half-typed lines.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "grammar/document.h"

namespace tvmscript::server {

struct Mention {
  enum class Role : uint8_t {
    read,
    write,      // a target, or the name of a definition
    parameter,  // also a type parameter
    symbol,     // inside a string: the `n` of "n * 2", or of TypeVar("n")
    member,     // the `f` of `cls.f`, `Module["f"]` and "global_symbol": "f"
    keyword,    // the `a` of `f(a=1)`
  };

  std::string_view name;
  grammar::Range range;
  Role role = Role::read;
  grammar::Statement statement;
  // What stands before a member or is called with a keyword, if that is a plain name.
  std::string_view owner;

  // The byte before or after it in its line, else zero.
  char preceding() const;
  char following() const;
  bool binds() const { return role == Role::write || role == Role::parameter; }
  bool is_variable() const { return role != Role::member && role != Role::keyword; }
};

using MentionVisitor = std::function<void(const Mention&)>;

// Those of the statement's own line, or of the part of it that touches `window`.
void for_each_mention(grammar::Statement statement, const MentionVisitor& visit);
void for_each_mention(grammar::Statement statement, grammar::Range window,
                      const MentionVisitor& visit);
// Those of one name, in the statements that start within `range`.
std::vector<Mention> mentions_of(std::string_view name, const grammar::Document& document,
                                 grammar::Range range);
std::optional<Mention> mention_at(const grammar::Document& document, uint32_t offset);

// The statements that reach into `range`, in text order, at any depth.
std::vector<grammar::Statement> statements_in(const grammar::Document& document,
                                              grammar::Range range);
grammar::Range range_of(grammar::Statement statement, grammar::Node node);
// The last name of a call's callee: "Tensor" for `R.Tensor(...)`. Empty for any other node.
std::string_view called_name(grammar::Node call);
// Between the quotes of a string on one line, without prefix or escapes.
std::optional<grammar::Range> string_contents(grammar::Statement statement, grammar::Node string);

bool is_function(grammar::Statement statement);
bool is_class(grammar::Statement statement);
// The nearest `def` or `class` around the statement. False at the top level.
grammar::Statement enclosing_definition(grammar::Statement statement);

// `range` counts from the document's start, and lies in the statement's line.
std::string_view text_at(grammar::Statement statement, grammar::Range range);
// The dotted name that ends with the mention: "R.nn" for the `nn` of `R.nn.relu`.
std::string_view dotted_name(const Mention& mention);
// The name that `text` ends in. Empty if it ends in something else.
std::string_view trailing_name(std::string_view text, bool with_dots);

}  // namespace tvmscript::server
