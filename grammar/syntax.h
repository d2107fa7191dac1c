// The syntax tree of one logical line: Python's own tree, plus what the author's text adds to it.
#pragma once

#include <atomic>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/span.h"

namespace tvmscript::grammar {

// Each comment lists the node's children. `x?` is always there, but may be of kind `absent`.
enum class Kind : uint8_t {
  absent,
  error,  // text that did not parse

  // Expressions.
  name,
  integer,
  floating,
  imaginary,
  string,            // one literal: str or bytes
  formatted_string,  // (string_text | interpolation)...
  string_text,       // literal text inside an f-string
  interpolation,     // value, conversion? (a name), format? (a formatted_string); `has_equals`
  concatenation,     // (string | formatted_string)...
  true_literal,
  false_literal,
  none_literal,
  ellipsis,
  attribute,                 // value, name
  subscript,                 // value, index (a tuple when there are commas)
  slice,                     // lower?, upper?, step?; `has_second_colon`
  call,                      // callee, (expression | keyword | starred | double_starred)...
  keyword,                   // name, value
  starred,                   // value
  double_starred,            // value
  unary,                     // operand; `op`
  binary,                    // left, right; `op`
  boolean,                   // operand, operand...; `op`
  comparison,                // operand, (comparison_operator, operand)...
  comparison_operator,       // `op`
  conditional,               // body, condition, alternative
  lambda,                    // parameters, body
  named,                     // name, value
  tuple,                     // element...; `has_own_parentheses`
  list,                      // element...
  set,                       // element...
  dictionary,                // (pair | double_starred)...
  pair,                      // key, value
  list_comprehension,        // element, (for_clause | if_clause)...
  set_comprehension,         // the same
  dictionary_comprehension,  // pair, (for_clause | if_clause)...
  generator,                 // as a list comprehension; `has_own_parentheses` unless a call's serve
  for_clause,                // target, iterable; `is_async`
  if_clause,                 // condition
  await,                     // value
  yield,                     // value?
  yield_from,                // value

  // Parts of statements.
  parameters,       // parameter...
  parameter,        // name?, annotation?, default?; `op` is none, star, double_star or slash
  type_parameters,  // parameter...
  arguments,        // a class's bases, as the arguments of a call
  with_item,        // value, target?
  alias,            // name or attribute (or a name spelled `*`), name?
  module_path,      // a leaf: the `..a.b` of `from ..a.b import c`
  pattern_or,       // pattern...; other patterns are the expressions that they look like
  pattern_as,       // pattern, name

  // Simple statements.
  expression_statement,  // value
  assignment,            // target..., value
  annotated_assignment,  // target, annotation, value?
  augmented_assignment,  // target, value; `op`
  return_statement,      // value?
  assert_statement,      // condition, message?
  raise_statement,       // exception?, cause?
  delete_statement,      // target...
  pass_statement,
  break_statement,
  continue_statement,
  global_statement,    // name...
  nonlocal_statement,  // name...
  import_statement,    // alias...; `is_lazy`
  import_from,         // module_path, alias...; `is_lazy`
  type_alias,          // name, type_parameters?, value

  // The header lines of compound statements. Their bodies are in `Statement`.
  decorator,            // value
  function_definition,  // name, type_parameters?, parameters, return annotation?; `is_async`
  class_definition,     // name, type_parameters?, arguments?
  if_header,            // condition
  elif_header,          // condition
  else_header,
  for_header,    // target, iterable; `is_async`
  while_header,  // condition
  with_header,   // with_item...; `is_async`, `has_own_parentheses`
  try_header,
  except_header,  // type?, name?; `op` is star for `except*`
  finally_header,
  match_header,  // subject
  case_header,   // pattern, guard?
};

enum class Operator : uint8_t {
  none,
  add,
  subtract,
  multiply,
  matrix_multiply,
  divide,
  floor_divide,
  modulo,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  plus,
  minus,
  invert,
  logical_not,
  logical_and,
  logical_or,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  is,
  is_not,
  in,
  not_in,
  star,
  double_star,
  slash,
};

// As Python writes it: "//", "not in".
std::string_view to_string(Operator op);

enum class Flag : uint8_t {
  has_trailing_comma = 1,
  has_own_parentheses = 2,
  is_async = 4,
  has_second_colon = 8,
  has_equals = 16,
  is_lazy = 32,
  is_normalized = 64,  // a name that Python reads differently from how it is written
};

// A node as it is stored. Its children are next to each other in the line's array.
struct NodeData {
  Kind kind = Kind::absent;
  Operator op = Operator::none;
  uint8_t parentheses = 0;  // pairs of grouping parentheses, which `begin` and `end` leave out
  uint8_t flags = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t first_child = 0;  // for a name that `is_normalized`, which of the line's such names
  uint32_t child_count = 0;
};

struct SyntaxError {
  Span span;
  std::string message;
};

class Node;

// One simple statement, or the header of a compound one, from its first token to its last. It does
// not know where it stands, so the versions of a document share the lines that an edit left alone.
class Line {
 public:
  // Parsed when first asked for, which any thread may do.
  Line(std::string text, Kind header);
  // For a document to fill in.
  Line() = default;
  // Syntax that was built, not parsed. Only the ranges of its leaves need mean anything.
  Line(std::string text, std::vector<NodeData> nodes, uint32_t root);

  std::string_view text() const { return text_; }

  // The kind of a decorator or of a compound statement's header, else `absent`. Needs no parse.
  Kind header() const { return header_; }

  // After a syntax error, this is what could be saved: an assignment's targets and annotation, or a
  // definition's name, with `error` nodes for the rest. If nothing could, it is an `error` node.
  Node root() const;

  // A line has at most one.
  std::optional<SyntaxError> error() const {
    parse();
    return extras_ != nullptr ? extras_->error : std::nullopt;
  }

  // Comments between the line's brackets, from `#` to the end of the physical line.
  std::span<const Range> comments() const;

  // The innermost node that covers the bytes from `begin` to `end`.
  Node node_at(uint32_t begin, uint32_t end) const;

 private:
  friend class Node;
  friend class Document;

  enum class State : uint8_t { unparsed, parsing, parsed };

  // What most lines of a document do not have.
  struct Extras {
    std::string own_text;
    std::vector<Range> comments;
    std::optional<SyntaxError> error;
    std::vector<std::string> normalized_names;
  };

  void parse() const {
    if (state_.load(std::memory_order_acquire) != State::parsed) parse_now();
  }
  void parse_now() const;
  void normalize_names() const;

  mutable std::unique_ptr<Extras> extras_;
  std::string_view text_;
  Kind header_ = Kind::absent;
  mutable std::atomic<State> state_ = State::unparsed;
  uint32_t id_ = 0;  // unique among the lines of each document that holds this one
  mutable uint32_t root_ = 0;
  mutable std::vector<NodeData> nodes_;
};

// A run of sibling nodes.
class Nodes;

// A handle that is passed by value. It is valid for as long as its line lives.
class Node {
 public:
  Node() = default;
  Node(const Line* line, const NodeData* data) : line_(line), data_(data) {}

  // False for a default handle and for a child that is absent.
  explicit operator bool() const { return kind() != Kind::absent; }
  friend bool operator==(Node, Node) = default;

  Kind kind() const { return data_ != nullptr ? data_->kind : Kind::absent; }
  bool is(Kind other) const { return kind() == other; }
  Operator op() const { return data_ != nullptr ? data_->op : Operator::none; }
  int parentheses() const { return data_ != nullptr ? data_->parentheses : 0; }
  bool has(Flag flag) const {
    return data_ != nullptr && (data_->flags & static_cast<uint8_t>(flag)) != 0;
  }

  const Line* line() const { return line_; }
  Span span() const { return data_ != nullptr ? Span{line_, data_->begin, data_->end} : Span{}; }
  // For a name, this is the form in which Python compares it (NFKC).
  std::string_view text() const {
    return has(Flag::is_normalized) ? line_->extras_->normalized_names[data_->first_child]
                                    : written_text();
  }
  // The author's own bytes.
  std::string_view written_text() const {
    if (data_ == nullptr) return {};
    return {line_->text_.data() + data_->begin, data_->end - data_->begin};
  }

  size_t size() const { return data_ != nullptr ? data_->child_count : 0; }
  // Past the last child, this gives an absent node.
  Node operator[](size_t index) const {
    return index < size() ? Node(line_, line_->nodes_.data() + data_->first_child + index) : Node();
  }
  Node back() const { return (*this)[size() - 1]; }
  // The children, without the first `skipped`.
  Nodes children(size_t skipped = 0) const;

  // The parts that `Kind` lists. An absent node or an error has every part, absent. A debug build
  // asserts that any other node is of a kind that has the part.
  Node alternative() const { return part({{Kind::conditional, 2}}); }
  Node annotation() const { return part({{Kind::parameter, 1}, {Kind::annotated_assignment, 1}}); }
  Node bases() const { return part({{Kind::class_definition, 2}}); }
  Node body() const { return part({{Kind::conditional, 0}, {Kind::lambda, 1}}); }
  Node callee() const { return part({{Kind::call, 0}}); }
  Node cause() const { return part({{Kind::raise_statement, 1}}); }
  Node condition() const;
  Node conversion() const { return part({{Kind::interpolation, 1}}); }
  Node default_value() const { return part({{Kind::parameter, 2}}); }
  Node element() const;
  Node exception() const { return part({{Kind::raise_statement, 0}, {Kind::except_header, 0}}); }
  Node format() const { return part({{Kind::interpolation, 2}}); }
  Node guard() const { return part({{Kind::case_header, 1}}); }
  Node index() const { return part({{Kind::subscript, 1}}); }
  Node iterable() const { return part({{Kind::for_clause, 1}, {Kind::for_header, 1}}); }
  Node key() const { return part({{Kind::pair, 0}}); }
  Node left() const { return part({{Kind::binary, 0}}); }
  Node lower() const { return part({{Kind::slice, 0}}); }
  Node message() const { return part({{Kind::assert_statement, 1}}); }
  Node module_path() const { return part({{Kind::import_from, 0}}); }
  Node name() const;
  Node operand() const { return part({{Kind::unary, 0}}); }
  Node parameters() const { return part({{Kind::function_definition, 2}, {Kind::lambda, 0}}); }
  Node pattern() const { return part({{Kind::case_header, 0}, {Kind::pattern_as, 0}}); }
  Node renaming() const { return part({{Kind::alias, 1}}); }  // the name after `as`
  Node return_annotation() const { return part({{Kind::function_definition, 3}}); }
  Node right() const { return part({{Kind::binary, 1}}); }
  Node step() const { return part({{Kind::slice, 2}}); }
  Node target() const;  // the first, of `a = b = value`
  Node type_parameters() const;
  Node upper() const { return part({{Kind::slice, 1}}); }
  Node value() const;
  Nodes aliases() const;
  Nodes arguments() const;
  Nodes clauses() const;
  Nodes targets() const;

 private:
  friend class Nodes;

  struct Position {
    Kind kind;
    uint8_t child;
  };

  Node part(std::initializer_list<Position> positions) const {
    for (const Position position : positions) {
      if (is(position.kind)) return (*this)[position.child];
    }
    assert(is(Kind::absent) || is(Kind::error));
    return {};
  }

  const Line* line_ = nullptr;
  const NodeData* data_ = nullptr;
};

class Nodes {
 public:
  struct Iterator {
    Node node;

    Node operator*() const { return node; }
    void operator++() { ++node.data_; }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Nodes() = default;
  Nodes(Node first, size_t size) : first_(first), size_(size) {}

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Node operator[](size_t index) const { return {first_.line_, first_.data_ + index}; }
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {(*this)[size_]}; }

 private:
  Node first_;
  size_t size_ = 0;
};

inline Nodes Node::children(size_t skipped) const {
  return skipped < size() ? Nodes((*this)[skipped], size() - skipped) : Nodes();
}

inline Node Line::root() const {
  parse();
  return {this, &nodes_[root_]};
}

}  // namespace tvmscript::grammar
