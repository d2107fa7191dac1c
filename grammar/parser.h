// Builds the tree of one line. It cuts the tokens at brackets, commas and the keywords of
// statements, and takes the tree of each expression between them from tree-sitter.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "grammar/syntax.h"
#include "grammar/tokens.h"
#include "grammar/tree_sitter.h"

namespace tvmscript::grammar {

struct ParsedLine {
  std::vector<NodeData> nodes;  // the root is the last
  std::vector<Range> comments;
  std::optional<Mistake> mistake;
};

// One for each thread. It remembers shapes, never text, so its results do not depend on its past.
class Parser {
 public:
  ParsedLine parse(std::string_view text, Kind header);

 private:
  // Tokens, by index. Until a line is finished, the ranges of its nodes count tokens too.
  struct Run {
    uint32_t begin = 0;
    uint32_t end = 0;

    bool empty() const { return begin == end; }
    Run from(uint32_t index) const { return {index, end}; }
    Run until(uint32_t index) const { return {begin, index}; }
    Run rest() const { return {begin + 1, end}; }
  };
  using Rule = NodeData (Parser::*)(Run);

  // parser.cpp: the line, and the means that all rules share.
  void build(Kind header);
  void check_depth();
  ParsedLine place(const std::vector<NodeData>& nodes);
  [[noreturn]] void fail(Run run, std::string message) const;
  [[noreturn]] void fail(const NodeData& node, std::string message) const;
  [[noreturn]] void fail_unexpected(uint32_t index) const;
  [[noreturn]] void fail_expected(uint32_t index, std::string_view wanted) const;
  NodeData attempt(Rule rule, Run run);
  std::string text_of(uint32_t index) const;
  NodeData finish(Kind kind, Run run, size_t mark);
  NodeData make(Kind kind, Run run, std::initializer_list<NodeData> children = {});
  NodeData list_of(Kind kind, Run run, Run items, Rule rule);
  bool push_items(Run items, Rule rule);
  NodeData optional(Rule rule, Run run, uint32_t separator);
  NodeData name(Run run);

  const Token& token(uint32_t index) const { return tokens_.list[index]; }
  bool starts(Run run, TokenKind kind) const {
    return !run.empty() && token(run.begin).kind == kind;
  }
  bool starts(Run run, Operator op) const {
    return starts(run, TokenKind::sign) && token(run.begin).op == op;
  }
  // The first such token outside brackets, else the end of the run.
  uint32_t find(Run run, TokenKind kind) const {
    uint32_t index = run.begin;
    while (index < run.end && token(index).kind != kind) index = token(index).next;
    return std::min(index, run.end);
  }
  bool holds(Run run, TokenKind kind) const { return find(run, kind) != run.end; }
  Run group_at(uint32_t opener) const { return {opener, token(opener).next}; }
  static Run inside(Run group) { return {group.begin + 1, group.end - 1}; }
  std::span<NodeData> children(const NodeData& node) {
    return {nodes_.data() + node.first_child, node.child_count};
  }
  static void set(NodeData& node, Flag flag, bool is_set = true) {
    if (is_set) node.flags |= static_cast<uint8_t>(flag);
  }

  // expressions.cpp: operators and operands.
  NodeData expression(Run run);
  Symbol read_prefix(uint32_t& index, Run run) const;
  Symbol read_suffix(uint32_t& index, Run run) const;
  const std::vector<Step>& steps_of(const std::string& shape);
  NodeData perform(const Step& step, size_t first_start);
  NodeData awaited(Run run, NodeData value);
  void require_tighter_than_conditional(const NodeData& node) const;
  Operator operator_of(Run run, Kind kind) const;
  NodeData operand(Run run);
  NodeData strings(Run run);
  NodeData formatted_string(Run run, Run parts);
  NodeData interpolation(Run group);

  // brackets.cpp: whatever commas separate.
  NodeData named_expression(Run run);
  NodeData starred(Run run);
  NodeData star_expression(Run run);
  NodeData star_named_expression(Run run);
  NodeData one_or_tuple(Run run, Rule rule);
  NodeData star_expressions(Run run);
  NodeData yield_or_expressions(Run run);
  NodeData parenthesized(Run group);
  NodeData bracketed(Run group);
  NodeData braced(Run group);
  NodeData dictionary_entry(Run run);
  NodeData comprehension(Kind kind, Run run, Run contents, Rule element);
  NodeData argument(Run run);
  NodeData with_arguments(Kind kind, Run run, Run group, size_t mark);
  NodeData slice(Run run);
  NodeData parameter(Run run);
  NodeData parameters(Run run, Run items);
  NodeData type_parameters(Run group);

  // statements.cpp
  NodeData simple_statement(Run run);
  NodeData assignment_or_expression(Run run);
  NodeData annotated_assignment(Run run, uint32_t colon);
  NodeData single_target(Run run);
  NodeData target(Run run);
  NodeData targets(Run run);
  void check_target(const NodeData& node, bool is_deleted);
  NodeData unbracketed_list(Kind kind, Run run, Rule rule);
  NodeData dotted_name(Run run);
  NodeData module_alias(Run run);
  NodeData name_alias(Run run);
  NodeData import_from(Run run);
  NodeData type_alias(Run run);

  // headers.cpp
  NodeData header(Kind kind, Run line);
  NodeData clause(Kind kind, Run line, Run run);
  NodeData definition(Kind kind, Run line, Run run);
  NodeData final_colon(Run run);
  void require_parentheses(Run run) const;
  NodeData signature(Run group);
  NodeData bases(Run group);
  NodeData with_header(Run line, Run run);
  NodeData with_item(Run run);
  NodeData except_header(Run line, Run run);

  // patterns.cpp
  NodeData pattern(Run run);
  NodeData star_pattern(Run run);
  NodeData closed_pattern(Run run);
  NodeData literal_pattern(Run run);
  NodeData argument_pattern(Run run);
  NodeData entry_pattern(Run run);
  NodeData capture(Run run);

  std::string_view text_;
  Tokens tokens_;
  std::vector<NodeData> nodes_;
  std::vector<NodeData> pending_;  // children of the nodes under construction
  std::vector<uint32_t> starts_;   // the first token of each symbol, for each open expression
  std::string shape_;
  std::string line_shape_;

  std::unordered_map<std::string, std::vector<Step>> expression_shapes_;
  std::unordered_map<std::string, std::vector<NodeData>> line_shapes_;
  size_t remembered_bytes_ = 0;
};

}  // namespace tvmscript::grammar
