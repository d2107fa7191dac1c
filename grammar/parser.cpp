// Parses a line, or reuses the tree of an earlier line with the same kinds of tokens.
#include "grammar/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "grammar/limits.h"

namespace tvmscript::grammar {
namespace {

constexpr size_t memory_for_shapes = size_t{4} << 20;
constexpr size_t longest_remembered_line = 400;  // tokens; longer lines hardly repeat

char shape_of(const Token& token) {
  if (token.op == Operator::none) return static_cast<char>(token.kind);
  return static_cast<char>((token.kind == TokenKind::sign ? 128 : 192) +
                           static_cast<int>(token.op));
}

}  // namespace

ParsedLine Parser::parse(std::string_view text, Kind header) {
  text_ = text;
  tokenize(text, tokens_);
  if (remembered_bytes_ > memory_for_shapes) {
    expression_shapes_.clear();
    line_shapes_.clear();
    remembered_bytes_ = 0;
  }
  if (tokens_.mistake || tokens_.list.size() > longest_remembered_line) {
    build(header);
    return place(nodes_);
  }
  line_shape_.resize(tokens_.list.size());
  std::transform(tokens_.list.begin(), tokens_.list.end(), line_shape_.begin(), shape_of);
  line_shape_.back() = static_cast<char>(header);
  if (const auto known = line_shapes_.find(line_shape_); known != line_shapes_.end()) {
    return place(known->second);
  }
  build(header);
  // Only in these two does the spelling of a name matter: `type` and `_`.
  if (!tokens_.mistake && nodes_.back().kind != Kind::type_alias && header != Kind::case_header) {
    line_shapes_.emplace(line_shape_, nodes_);
    remembered_bytes_ += line_shape_.size() + nodes_.size() * sizeof(NodeData);
  }
  return place(nodes_);
}

void Parser::build(Kind kind) {
  nodes_.clear();
  pending_.clear();
  starts_.clear();
  const Run line{0, static_cast<uint32_t>(tokens_.list.size() - 1)};
  try {
    const NodeData root = kind == Kind::absent ? simple_statement(line) : header(kind, line);
    nodes_.push_back(root);
    if (nodes_.size() > depth_limit) check_depth();
  } catch (Mistake& mistake) {
    if (!tokens_.mistake) tokens_.mistake = std::move(mistake);
    nodes_.assign(1, make(Kind::error, line));
  }
}

void Parser::check_depth() {
  struct Depth {
    uint32_t nesting = 0;
    uint32_t chain = 0;
  };
  std::vector<Depth> depths(nodes_.size());
  std::vector<uint32_t> unvisited{static_cast<uint32_t>(nodes_.size() - 1)};
  while (!unvisited.empty()) {
    const NodeData& node = nodes_[unvisited.back()];
    const Depth depth = depths[unvisited.back()];
    unvisited.pop_back();
    if (depth.nesting > depth_limit) {
      fail(node, fmt::format("this expression nests deeper than the limit of {}", depth_limit));
    }
    if (depth.chain > chain_limit) {
      fail(node,
           fmt::format("this chain of operators is longer than the limit of {}", chain_limit));
    }
    for (uint32_t index = 0; index < node.child_count; ++index) {
      const bool continues_chain = node.kind == Kind::binary && index == 0;
      depths[node.first_child + index] = {depth.nesting + (continues_chain ? 0 : 1),
                                          depth.chain + 1};
      unvisited.push_back(node.first_child + index);
    }
  }
}

// Turns ranges of tokens into ranges of bytes.
ParsedLine Parser::place(const std::vector<NodeData>& nodes) {
  ParsedLine line{nodes, tokens_.comments, std::move(tokens_.mistake)};
  for (NodeData& node : line.nodes) {
    const uint32_t begin = token(node.begin).begin;
    node.end = node.begin < node.end ? token(node.end - 1).end : begin;
    node.begin = begin;
  }
  return line;
}

void Parser::fail(Run run, std::string message) const {
  // Something is missing there: point at what it should follow.
  if (run.begin >= run.end) run = {std::max(run.begin, 1U) - 1, std::max(run.begin, 1U)};
  throw Mistake{{token(run.begin).begin, token(run.end - 1).end}, std::move(message)};
}

void Parser::fail(const NodeData& node, std::string message) const {
  fail(Run{node.begin, node.end}, std::move(message));
}

void Parser::fail_unexpected(uint32_t index) const {
  fail(Run{index, index + 1}, fmt::format("unexpected {}", text_of(index)));
}

void Parser::fail_expected(uint32_t index, std::string_view wanted) const {
  if (token(index).kind != TokenKind::end) {
    fail(Run{index, index + 1}, fmt::format("expected {}, found {}", wanted, text_of(index)));
  }
  fail(Run{index, index}, index == 0
                              ? fmt::format("expected {}", wanted)
                              : fmt::format("expected {} after {}", wanted, text_of(index - 1)));
}

// A token, as a message names it.
std::string Parser::text_of(uint32_t index) const {
  const Token& named = token(index);
  if (named.kind == TokenKind::string || named.kind == TokenKind::bytes ||
      named.kind == TokenKind::open_string || named.kind == TokenKind::string_text) {
    return "a string";
  }
  return fmt::format("`{}`", text_.substr(named.begin, named.end - named.begin));
}

// A part of a statement that may fail without taking the other parts with it.
NodeData Parser::attempt(Rule rule, Run run) {
  const size_t mark = pending_.size();
  const size_t open_symbols = starts_.size();
  try {
    return (this->*rule)(run);
  } catch (Mistake& mistake) {
    if (!tokens_.mistake) tokens_.mistake = std::move(mistake);
    pending_.resize(mark);
    starts_.resize(open_symbols);
    return make(Kind::error, run);
  }
}

// A node whose children are those pending since `mark`.
NodeData Parser::finish(Kind kind, Run run, size_t mark) {
  const NodeData node{.kind = kind,
                      .begin = run.begin,
                      .end = run.end,
                      .first_child = static_cast<uint32_t>(nodes_.size()),
                      .child_count = static_cast<uint32_t>(pending_.size() - mark)};
  for (size_t index = mark; index < pending_.size(); ++index) nodes_.push_back(pending_[index]);
  pending_.resize(mark);
  return node;
}

NodeData Parser::make(Kind kind, Run run, std::initializer_list<NodeData> children) {
  const NodeData node{.kind = kind,
                      .begin = run.begin,
                      .end = run.end,
                      .first_child = static_cast<uint32_t>(nodes_.size()),
                      .child_count = static_cast<uint32_t>(children.size())};
  for (const NodeData& child : children) nodes_.push_back(child);
  return node;
}

// Returns whether a comma follows the last item.
bool Parser::push_items(Run items, Rule rule) {
  while (!items.empty()) {
    const uint32_t comma = find(items, TokenKind::comma);
    const NodeData item = (this->*rule)(items.until(comma));
    pending_.push_back(item);
    if (comma == items.end) return false;
    items.begin = comma + 1;
    if (items.empty()) return true;
  }
  return false;
}

NodeData Parser::list_of(Kind kind, Run run, Run items, Rule rule) {
  const size_t mark = pending_.size();
  const bool has_trailing_comma = push_items(items, rule);
  NodeData list = finish(kind, run, mark);
  set(list, Flag::has_trailing_comma, has_trailing_comma);
  return list;
}

// What follows a separator; absent if `find` found none.
NodeData Parser::optional(Rule rule, Run run, uint32_t separator) {
  return separator < run.end ? (this->*rule)(run.from(separator + 1)) : NodeData();
}

NodeData Parser::name(Run run) {
  if (!starts(run, TokenKind::name)) fail_expected(run.begin, "a name");
  if (!run.rest().empty()) fail_unexpected(run.begin + 1);
  return make(Kind::name, run);
}

}  // namespace tvmscript::grammar
