// The patterns of `case`, built as the expressions that they look like.
#include "grammar/parser.h"

namespace tvmscript::grammar {

using enum TokenKind;

NodeData Parser::pattern(Run run) {
  const Run choices = run.until(find(run, as_keyword));
  const size_t mark = pending_.size();
  uint32_t begin = choices.begin;
  for (uint32_t index = begin;; index = token(index).next) {
    if (index < choices.end && !starts(choices.from(index), Operator::bit_or)) continue;
    const NodeData choice = closed_pattern({begin, index});
    pending_.push_back(choice);
    if (index >= choices.end) break;
    begin = index + 1;
  }
  const NodeData node =
      pending_.size() > mark + 1 ? finish(Kind::pattern_or, choices, mark) : pending_.back();
  pending_.resize(mark);
  if (choices.end == run.end) return node;
  return make(Kind::pattern_as, run, {node, capture(run.from(choices.end + 1))});
}

NodeData Parser::capture(Run run) {
  if (text_of(run.begin) == "`_`") fail(run, "`_` cannot capture a value");
  return name(run);
}

NodeData Parser::star_pattern(Run run) {
  return starts(run, Operator::multiply) ? make(Kind::starred, run, {name(run.rest())})
                                         : pattern(run);
}

NodeData Parser::closed_pattern(Run run) {
  if (run.empty()) fail_expected(run.begin, "a pattern");
  if (!run.rest().empty() && text_of(run.begin) == "`_`") fail_unexpected(run.begin + 1);
  const uint32_t opener = find(run, open_parenthesis);
  if (starts(run, TokenKind::name) && opener != run.end) {
    require_parentheses(run.from(opener));
    const size_t mark = pending_.size();
    pending_.push_back(dotted_name(run.until(opener)));
    const bool has_trailing_comma = push_items(inside(run.from(opener)), &Parser::argument_pattern);
    for (size_t index = mark + 1; index < pending_.size(); ++index) {
      if (pending_[index - 1].kind == Kind::keyword && pending_[index].kind != Kind::keyword) {
        fail(pending_[index], "a positional pattern cannot follow a keyword pattern");
      }
    }
    NodeData node = finish(Kind::call, run, mark);
    set(node, Flag::has_trailing_comma, has_trailing_comma);
    return node;
  }
  if (token(run.begin).next != run.end) return literal_pattern(run);
  const Run contents = inside(run);
  if (starts(run, open_bracket)) return list_of(Kind::list, run, contents, &Parser::star_pattern);
  if (starts(run, open_brace))
    return list_of(Kind::dictionary, run, contents, &Parser::entry_pattern);
  if (!starts(run, open_parenthesis)) return literal_pattern(run);
  if (contents.empty() || holds(contents, comma)) {
    NodeData node = list_of(Kind::tuple, run, contents, &Parser::star_pattern);
    set(node, Flag::has_own_parentheses);
    return node;
  }
  NodeData node = pattern(contents);
  ++node.parentheses;
  return node;
}

// A literal, or a name with or without dots.
NodeData Parser::literal_pattern(Run run) {
  if (starts(run, TokenKind::name)) return dotted_name(run);
  const NodeData node = expression(run);
  const auto number_kind = [&](const NodeData& number) {
    return number.op == Operator::minus ? children(number)[0].kind : number.kind;
  };
  const auto is_real = [](Kind kind) { return kind == Kind::integer || kind == Kind::floating; };
  const bool is_complex = (node.op == Operator::add || node.op == Operator::subtract) &&
                          is_real(number_kind(children(node)[0])) &&
                          children(node)[1].kind == Kind::imaginary;
  const bool is_literal = is_complex || is_real(number_kind(node)) ||
                          number_kind(node) == Kind::imaginary || node.kind == Kind::string ||
                          node.kind == Kind::formatted_string || node.kind == Kind::concatenation ||
                          node.kind == Kind::none_literal || node.kind == Kind::true_literal ||
                          node.kind == Kind::false_literal;
  if (!is_literal || holds(run, open_parenthesis)) fail(run, "this expression is not a pattern");
  return node;
}

NodeData Parser::argument_pattern(Run run) {
  const uint32_t index = find(run, equals);
  if (index == run.end) return pattern(run);
  return make(Kind::keyword, run, {name(run.until(index)), pattern(run.from(index + 1))});
}

NodeData Parser::entry_pattern(Run run) {
  if (starts(run, Operator::power)) {
    if (token(run.end).kind == comma && token(run.end + 1).kind != close) {
      fail(run, "the `**` pattern must be the last");
    }
    return make(Kind::double_starred, run, {capture(run.rest())});
  }
  const uint32_t index = find(run, colon);
  const NodeData key = literal_pattern(run.until(index));
  if (key.kind == Kind::name) fail(key, "the key of a pattern is a literal or a dotted name");
  if (index == run.end) fail_expected(index, "`:` and a pattern");
  return make(Kind::pair, run, {key, pattern(run.from(index + 1))});
}

}  // namespace tvmscript::grammar
