// Decorators, and the header lines of compound statements.
#include "grammar/parser.h"

namespace tvmscript::grammar {

using enum TokenKind;

NodeData Parser::header(Kind kind, Run line) {
  if (kind == Kind::expression_statement) return make(kind, line, {star_expressions(line)});
  if (kind == Kind::decorator)
    return make(kind, line, {attempt(&Parser::named_expression, line.rest())});
  const bool is_async = starts(line, async_keyword);
  const Run after_keyword = line.from(line.begin + (is_async ? 2 : 1));
  const uint32_t end = find(after_keyword, colon);
  NodeData node = clause(kind, line, after_keyword.until(end));
  set(node, Flag::is_async, is_async);
  attempt(&Parser::final_colon, line.from(end));
  return node;
}

NodeData Parser::final_colon(Run run) {
  if (run.empty()) fail_expected(run.end, "`:`");
  if (!run.rest().empty()) fail_unexpected(run.begin + 1);
  return {};
}

// `run` lies between the keyword and the colon.
NodeData Parser::clause(Kind kind, Run line, Run run) {
  switch (kind) {
    case Kind::function_definition:
    case Kind::class_definition:
      return definition(kind, line, run);
    case Kind::if_header:
    case Kind::elif_header:
    case Kind::while_header:
      return make(kind, line, {attempt(&Parser::named_expression, run)});
    case Kind::for_header: {
      const uint32_t in = find(run, in_keyword);
      if (in == run.end) fail_expected(in, run.empty() ? "a name" : "`in`");
      return make(kind, line,
                  {targets(run.until(in)), attempt(&Parser::star_expressions, run.from(in + 1))});
    }
    case Kind::with_header:
      return with_header(line, run);
    case Kind::except_header:
      return except_header(line, run);
    case Kind::match_header: {
      const NodeData subject = one_or_tuple(run, &Parser::star_named_expression);
      if (subject.kind == Kind::starred) fail_expected(run.end, "a comma");
      return make(kind, line, {subject});
    }
    case Kind::case_header: {
      const Run patterns = run.until(find(run, if_keyword));
      const NodeData matched = holds(patterns, comma)
                                   ? one_or_tuple(patterns, &Parser::star_pattern)
                                   : pattern(patterns);
      return make(kind, line, {matched, optional(&Parser::named_expression, run, patterns.end)});
    }
    default:
      if (!run.empty()) fail_expected(run.begin, "`:`");
      return make(kind, line);
  }
}

NodeData Parser::definition(Kind kind, Run line, Run run) {
  const NodeData defined = name(run.until(std::min(run.begin + 1, run.end)));
  Run rest = run.rest();
  NodeData generics;
  if (starts(rest, open_bracket)) {
    generics = attempt(&Parser::type_parameters, group_at(rest.begin));
    rest.begin = generics.end;
  }
  if (kind == Kind::class_definition) {
    return make(kind, line,
                {defined, generics, rest.empty() ? NodeData() : attempt(&Parser::bases, rest)});
  }
  const uint32_t index = find(rest, arrow);
  return make(
      kind, line,
      {defined, generics, attempt(&Parser::signature, rest.until(index)),
       index == rest.end ? NodeData() : attempt(&Parser::expression, rest.from(index + 1))});
}

void Parser::require_parentheses(Run run) const {
  if (!starts(run, open_parenthesis)) fail_expected(run.begin, "`(`");
  if (token(run.begin).next != run.end) fail_expected(token(run.begin).next, "`:`");
}

NodeData Parser::signature(Run group) {
  require_parentheses(group);
  return parameters(group, inside(group));
}

NodeData Parser::bases(Run group) {
  require_parentheses(group);
  return with_arguments(Kind::arguments, group, group, pending_.size());
}

NodeData Parser::with_header(Run line, Run run) {
  if (starts(run, open_parenthesis) && token(run.begin).next == run.end) {
    const Run contents = inside(run);
    // These can only stand in an expression, so the parentheses are that expression's.
    bool is_expression = contents.empty() || starts(contents, yield_keyword) ||
                         holds(contents, for_keyword) || holds(contents, walrus);
    for (uint32_t index = run.begin; index < contents.end;
         index = find(contents.from(index + 1), comma)) {
      is_expression |= starts(contents.from(index + 1), Operator::multiply);
    }
    if (!is_expression) {
      NodeData node = list_of(Kind::with_header, line, contents, &Parser::with_item);
      set(node, Flag::has_own_parentheses);
      return node;
    }
  }
  const NodeData node = list_of(Kind::with_header, line, run, &Parser::with_item);
  if (node.child_count == 0 || node.flags != 0) fail_expected(run.end, "an expression");
  return node;
}

NodeData Parser::with_item(Run run) {
  const uint32_t as = find(run, as_keyword);
  return make(Kind::with_item, run,
              {attempt(&Parser::expression, run.until(as)), optional(&Parser::target, run, as)});
}

NodeData Parser::except_header(Run line, Run run) {
  if (run.empty()) return make(Kind::except_header, line, {{}, {}});
  const bool is_group = starts(run, Operator::multiply);
  if (is_group) run = run.rest();
  const uint32_t as = find(run, as_keyword);
  NodeData node = make(Kind::except_header, line,
                       {expression(run.until(as)), optional(&Parser::name, run, as)});
  if (is_group) node.op = Operator::star;
  return node;
}

}  // namespace tvmscript::grammar
