// An expression: finds its shape, and fills tree-sitter's tree of that shape with its operands.
#include <fmt/core.h>

#include "grammar/parser.h"

namespace tvmscript::grammar {
namespace {

using enum TokenKind;

bool is_string(TokenKind kind) { return kind == string || kind == bytes || kind == open_string; }

// `absent` for a token that is not a whole operand.
Kind leaf_kind(TokenKind kind) {
  switch (kind) {
    case name:
      return Kind::name;
    case integer:
      return Kind::integer;
    case floating:
      return Kind::floating;
    case imaginary:
      return Kind::imaginary;
    case string:
    case bytes:
      return Kind::string;
    case ellipsis:
      return Kind::ellipsis;
    case true_keyword:
      return Kind::true_literal;
    case false_keyword:
      return Kind::false_literal;
    case none_keyword:
      return Kind::none_literal;
    default:
      return Kind::absent;
  }
}

bool starts_operand(TokenKind kind) {
  return leaf_kind(kind) != Kind::absent || kind == open_parenthesis || kind == open_bracket ||
         kind == open_brace || kind == open_string;
}

Symbol binary_symbol(Operator op) {
  switch (op) {
    case Operator::power:
      return Symbol::power;
    case Operator::multiply:
    case Operator::matrix_multiply:
    case Operator::divide:
    case Operator::floor_divide:
    case Operator::modulo:
      return Symbol::product;
    case Operator::add:
    case Operator::subtract:
      return Symbol::sum;
    case Operator::shift_left:
    case Operator::shift_right:
      return Symbol::shift;
    case Operator::bit_and:
      return Symbol::bit_and;
    case Operator::bit_xor:
      return Symbol::bit_xor;
    case Operator::bit_or:
      return Symbol::bit_or;
    default:
      return Symbol::comparison;
  }
}

bool ends_operand(Symbol symbol) { return symbol <= Symbol::subscript; }

}  // namespace

NodeData Parser::expression(Run run) {
  if (run.end == run.begin + 1 && leaf_kind(token(run.begin).kind) != Kind::absent) {
    return make(leaf_kind(token(run.begin).kind), run);
  }
  const size_t first_start = starts_.size();
  shape_.clear();
  bool has_operand = false;
  for (uint32_t index = run.begin; index < run.end || !has_operand;) {
    starts_.push_back(index);
    const Symbol symbol = has_operand ? read_suffix(index, run) : read_prefix(index, run);
    shape_.push_back(static_cast<char>(symbol));
    has_operand = ends_operand(symbol);
  }
  starts_.push_back(run.end);
  const std::vector<Step>& steps = steps_of(shape_);
  if (steps.empty()) {
    const bool lacks_else = holds(run, if_keyword) && !holds(run, else_keyword);
    fail(run, lacks_else ? "a conditional expression needs `else`"
                         : "these operators cannot be combined without parentheses");
  }
  for (const Step& step : steps) {
    const NodeData node = perform(step, first_start);
    pending_.push_back(node);
  }
  starts_.resize(first_start);
  const NodeData result = pending_.back();
  pending_.pop_back();
  return result;
}

// Steps over an operand, or an operator that stands before one.
Symbol Parser::read_prefix(uint32_t& index, Run run) const {
  if (index >= run.end) fail_expected(run.end, "an expression");
  const uint32_t first = std::exchange(index, token(index).next);
  const Token& read = token(first);
  if (starts_operand(read.kind)) {
    while (is_string(read.kind) && index < run.end && is_string(token(index).kind)) {
      index = token(index).next;
    }
    return Symbol::operand;
  }
  if (read.kind == not_keyword) return Symbol::logical_not;
  if (read.kind == lambda_keyword) return Symbol::lambda;
  if (read.kind == await_keyword) {
    if (!starts_operand(token(index).kind)) fail_expected(index, "a value");
    return Symbol::await;
  }
  if (read.kind == sign &&
      (read.op == Operator::add || read.op == Operator::subtract || read.op == Operator::invert)) {
    return Symbol::unary;
  }
  fail_expected(first, "an expression");
}

// Steps over what follows an operand.
Symbol Parser::read_suffix(uint32_t& index, Run run) const {
  const uint32_t first = std::exchange(index, token(index).next);
  const auto takes = [&](TokenKind kind) {
    const bool is_there = starts(run.from(index), kind);
    if (is_there) ++index;
    return is_there;
  };
  switch (token(first).kind) {
    case dot:
      if (!takes(TokenKind::name)) fail_expected(index, "a name");
      return Symbol::attribute;
    case open_parenthesis:
      return Symbol::call;
    case open_bracket:
      return Symbol::subscript;
    case and_keyword:
      return Symbol::logical_and;
    case or_keyword:
      return Symbol::logical_or;
    case if_keyword:
      return Symbol::condition;
    case else_keyword:
      return Symbol::alternative;
    case in_keyword:
      return Symbol::comparison;
    case is_keyword:
      takes(not_keyword);
      return Symbol::comparison;
    case not_keyword:
      if (!takes(in_keyword)) fail_expected(index, "`in`");
      return Symbol::comparison;
    case sign:
      if (token(first).op != Operator::invert) return binary_symbol(token(first).op);
      break;
    default:
      if (starts_operand(token(first).kind)) fail_expected(first, "a comma or an operator");
  }
  fail_unexpected(first);
}

const std::vector<Step>& Parser::steps_of(const std::string& shape) {
  const auto [entry, is_new] = expression_shapes_.try_emplace(shape);
  if (is_new) {
    entry->second = parse_shape(shape);
    remembered_bytes_ += shape.size() + entry->second.size() * sizeof(Step);
  }
  return entry->second;
}

// Builds a step's node from its children, which are pending.
NodeData Parser::perform(const Step& step, size_t first_start) {
  const Run run{starts_[first_start + step.begin], starts_[first_start + step.end]};
  const Run symbol{starts_[first_start + step.symbol], starts_[first_start + step.symbol + 1]};
  const size_t mark = pending_.size() - step.child_count;
  NodeData part;
  switch (step.kind) {
    case Kind::name:
      return operand(run);
    case Kind::call:
      return with_arguments(Kind::call, run, symbol, mark);
    case Kind::attribute:
      pending_.push_back(make(Kind::name, symbol.rest()));
      break;
    case Kind::subscript:
      part = one_or_tuple(inside(symbol), &Parser::slice);
      pending_.push_back(part);
      break;
    case Kind::lambda:
      part = parameters(inside(symbol), inside(symbol));
      pending_.insert(pending_.end() - 1, part);
      break;
    case Kind::await:
      part = pending_.back();
      pending_.pop_back();
      return awaited(run, part);
    case Kind::conditional:
      require_tighter_than_conditional(pending_[mark]);
      require_tighter_than_conditional(pending_[mark + 1]);
      break;
    case Kind::unary:
    case Kind::boolean:
      for (size_t index = mark; index < pending_.size(); ++index) {
        require_tighter_than_conditional(pending_[index]);
      }
      break;
    default:
      break;
  }
  NodeData node = finish(step.kind, run, mark);
  node.op = operator_of(symbol, step.kind);
  return node;
}

// tree-sitter reads `await a ** b` as `await (a ** b)`; Python awaits `a`.
NodeData Parser::awaited(Run run, NodeData value) {
  if (value.kind != Kind::binary || value.parentheses > 0) return make(Kind::await, run, {value});
  const NodeData base = children(value)[0];
  const NodeData left = make(Kind::await, run.until(base.end + base.parentheses), {base});
  children(value)[0] = left;
  value.begin = run.begin;
  return value;
}

// tree-sitter takes any expression where Python wants one that binds like `or` or tighter.
void Parser::require_tighter_than_conditional(const NodeData& node) const {
  if (node.parentheses == 0 && (node.kind == Kind::lambda || node.kind == Kind::conditional)) {
    fail(node, "this expression needs parentheses here");
  }
}

Operator Parser::operator_of(Run run, Kind kind) const {
  if (kind != Kind::unary && kind != Kind::binary && kind != Kind::boolean &&
      kind != Kind::comparison_operator) {
    return Operator::none;
  }
  const Token& first = token(run.begin);
  switch (first.kind) {
    case and_keyword:
      return Operator::logical_and;
    case or_keyword:
      return Operator::logical_or;
    case in_keyword:
      return Operator::in;
    case is_keyword:
      return run.rest().empty() ? Operator::is : Operator::is_not;
    case not_keyword:
      return run.rest().empty() ? Operator::logical_not : Operator::not_in;
    default:
      if (kind != Kind::unary || first.op == Operator::invert) return first.op;
      return first.op == Operator::add ? Operator::plus : Operator::minus;
  }
}

NodeData Parser::operand(Run run) {
  const TokenKind kind = token(run.begin).kind;
  if (kind == open_parenthesis) return parenthesized(run);
  if (kind == open_bracket) return bracketed(run);
  if (kind == open_brace) return braced(run);
  return run.rest().empty() ? make(leaf_kind(kind), run) : strings(run);
}

NodeData Parser::strings(Run run) {
  if (token(run.begin).next == run.end) return formatted_string(run, inside(run));
  const size_t mark = pending_.size();
  for (uint32_t index = run.begin; index < run.end; index = token(index).next) {
    if ((token(index).kind == bytes) != starts(run, bytes)) {
      fail(run, "bytes and text cannot be joined into one literal");
    }
    const NodeData part = operand(group_at(index));
    pending_.push_back(part);
  }
  return finish(Kind::concatenation, run, mark);
}

NodeData Parser::formatted_string(Run run, Run parts) {
  const size_t mark = pending_.size();
  for (uint32_t index = parts.begin; index < parts.end; index = token(index).next) {
    const NodeData part = token(index).kind == string_text
                              ? make(Kind::string_text, group_at(index))
                              : interpolation(group_at(index));
    pending_.push_back(part);
  }
  return finish(Kind::formatted_string, run, mark);
}

NodeData Parser::interpolation(Run group) {
  const Run field = inside(group);
  const uint32_t colon = find(field, format_colon);
  const uint32_t mark = find(field.until(colon), exclamation);
  const bool has_equals = mark > field.begin && token(mark - 1).kind == equals;
  const NodeData value = yield_or_expressions(field.until(has_equals ? mark - 1 : mark));
  const NodeData conversion = optional(&Parser::name, field.until(colon), mark);
  const Run parts = field.from(colon + 1);
  const NodeData format = colon < field.end ? formatted_string(parts, parts) : NodeData();
  NodeData node = make(Kind::interpolation, group, {value, conversion, format});
  set(node, Flag::has_equals, has_equals);
  return node;
}

}  // namespace tvmscript::grammar
