// Simple statements, and the targets of assignments.
#include <fmt/core.h>

#include "grammar/parser.h"

namespace tvmscript::grammar {

using enum TokenKind;

NodeData Parser::simple_statement(Run run) {
  if (run.empty()) fail_expected(0, "an expression");
  const Run rest = run.rest();
  const auto alone = [&](Kind kind) {
    if (!rest.empty()) fail_unexpected(rest.begin);
    return make(kind, run);
  };
  const auto one_or_two = [&](Kind kind, TokenKind separator) {
    const uint32_t index = find(rest, separator);
    return make(kind, run,
                {expression(rest.until(index)), optional(&Parser::expression, rest, index)});
  };
  switch (token(run.begin).kind) {
    case pass_keyword:
      return alone(Kind::pass_statement);
    case break_keyword:
      return alone(Kind::break_statement);
    case continue_keyword:
      return alone(Kind::continue_statement);
    case return_keyword:
      return make(Kind::return_statement, run,
                  {rest.empty() ? NodeData() : attempt(&Parser::star_expressions, rest)});
    case assert_keyword:
      return one_or_two(Kind::assert_statement, comma);
    case raise_keyword:
      return rest.empty() ? make(Kind::raise_statement, run, {{}, {}})
                          : one_or_two(Kind::raise_statement, from_keyword);
    case del_keyword: {
      if (rest.empty()) fail_expected(rest.begin, "a name");
      const NodeData node = list_of(Kind::delete_statement, run, rest, &Parser::expression);
      for (const NodeData& deleted : children(node)) check_target(deleted, true);
      return node;
    }
    case global_keyword:
      return unbracketed_list(Kind::global_statement, run, &Parser::name);
    case nonlocal_keyword:
      return unbracketed_list(Kind::nonlocal_statement, run, &Parser::name);
    case import_keyword:
      return unbracketed_list(Kind::import_statement, run, &Parser::module_alias);
    case from_keyword:
      return import_from(run);
    case if_keyword:
    case for_keyword:
    case while_keyword:
    case with_keyword:
    case try_keyword:
    case def_keyword:
    case class_keyword:
      fail(run.until(rest.begin),
           fmt::format("{} must start a line of its own", text_of(run.begin)));
    default:
      if (starts(rest, TokenKind::name) && text_of(run.begin) == "`type`") return type_alias(run);
      return assignment_or_expression(run);
  }
}

NodeData Parser::assignment_or_expression(Run run) {
  uint32_t index = run.begin;
  while (index < run.end && token(index).kind != equals && token(index).kind != colon &&
         token(index).kind != augmented) {
    index = token(index).next;
  }
  if (index == run.end) return make(Kind::expression_statement, run, {yield_or_expressions(run)});
  if (token(index).kind == colon) return annotated_assignment(run, index);
  if (token(index).kind == augmented) {
    NodeData node = make(Kind::augmented_assignment, run,
                         {single_target(run.until(index)),
                          attempt(&Parser::yield_or_expressions, run.from(index + 1))});
    node.op = token(index).op;
    return node;
  }
  const size_t mark = pending_.size();
  NodeData part = targets(run.until(index));
  pending_.push_back(part);
  for (Run rest = run.from(index + 1);; rest.begin = index + 1) {
    index = find(rest, equals);
    part = attempt(index == rest.end ? &Parser::yield_or_expressions : &Parser::targets,
                   rest.until(index));
    pending_.push_back(part);
    if (index == rest.end || part.kind == Kind::error) return finish(Kind::assignment, run, mark);
  }
}

NodeData Parser::annotated_assignment(Run run, uint32_t separator) {
  const NodeData assigned = single_target(run.until(separator));
  const uint32_t index = find(run.from(separator), equals);
  const NodeData annotation = attempt(&Parser::expression, {separator + 1, index});
  NodeData value;
  if (index != run.end) {
    value = attempt(&Parser::yield_or_expressions, run.from(index + 1));
  } else if (annotation.kind == Kind::error) {
    value = make(Kind::error, run.from(run.end));  // an open bracket may have swallowed it
  }
  return make(Kind::annotated_assignment, run, {assigned, annotation, value});
}

NodeData Parser::single_target(Run run) {
  const NodeData node = star_expressions(run);
  if (node.kind != Kind::name && node.kind != Kind::attribute && node.kind != Kind::subscript) {
    fail(node, "only one name, attribute or item can be assigned here");
  }
  return node;
}

NodeData Parser::target(Run run) {
  const NodeData node = star_expression(run);
  check_target(node, false);
  return node;
}

NodeData Parser::targets(Run run) { return one_or_tuple(run, &Parser::target); }

void Parser::check_target(const NodeData& node, bool is_deleted) {
  if (node.kind == Kind::name || node.kind == Kind::attribute || node.kind == Kind::subscript)
    return;
  if (node.kind != Kind::tuple && node.kind != Kind::list &&
      (node.kind != Kind::starred || is_deleted)) {
    fail(node, fmt::format("only names, attributes and items can be {}",
                           is_deleted ? "deleted" : "assigned"));
  }
  for (const NodeData& element : children(node)) check_target(element, is_deleted);
}

// A keyword, and at least one item, with no comma after the last.
NodeData Parser::unbracketed_list(Kind kind, Run run, Rule rule) {
  const NodeData node = list_of(kind, run, run.rest(), rule);
  if (node.child_count == 0 || node.flags != 0) fail_expected(run.end, "a name");
  return node;
}

NodeData Parser::dotted_name(Run run) {
  uint32_t index = find(run, dot);
  NodeData node = name(run.until(index));
  while (index < run.end) {
    const Run part{index + 1, find(run.from(index + 1), dot)};
    index = part.end;
    node = make(Kind::attribute, run.until(index), {node, name(part)});
  }
  return node;
}

NodeData Parser::module_alias(Run run) {
  const uint32_t as = find(run, as_keyword);
  return make(Kind::alias, run, {dotted_name(run.until(as)), optional(&Parser::name, run, as)});
}

NodeData Parser::name_alias(Run run) {
  const uint32_t as = find(run, as_keyword);
  return make(Kind::alias, run, {name(run.until(as)), optional(&Parser::name, run, as)});
}

NodeData Parser::import_from(Run run) {
  const Run path{run.begin + 1, find(run, import_keyword)};
  Run module = path;
  while (starts(module, dot) || starts(module, ellipsis)) ++module.begin;
  if (path.empty() || !module.empty()) dotted_name(module);
  if (path.end == run.end) fail_expected(run.end, "`import`");
  const size_t mark = pending_.size();
  pending_.push_back(make(Kind::module_path, path));
  Run names = run.from(path.end + 1);
  if (starts(names, Operator::multiply) && names.rest().empty()) {
    pending_.push_back(make(Kind::alias, names, {make(Kind::name, names), {}}));
    return finish(Kind::import_from, run, mark);
  }
  const bool has_parentheses =
      starts(names, open_parenthesis) && token(names.begin).next == run.end;
  if (has_parentheses) names = inside(names);
  const bool has_trailing_comma = push_items(names, &Parser::name_alias);
  if (names.empty() || (has_trailing_comma && !has_parentheses)) fail_expected(names.end, "a name");
  NodeData node = finish(Kind::import_from, run, mark);
  set(node, Flag::has_own_parentheses, has_parentheses);
  set(node, Flag::has_trailing_comma, has_trailing_comma);
  return node;
}

NodeData Parser::type_alias(Run run) {
  Run rest = run.from(run.begin + 2);
  const NodeData alias = name({run.begin + 1, rest.begin});
  NodeData generics;
  if (starts(rest, open_bracket)) {
    generics = type_parameters(group_at(rest.begin));
    rest.begin = generics.end;
  }
  if (!starts(rest, equals)) fail_expected(rest.begin, "`=`");
  return make(Kind::type_alias, run, {alias, generics, attempt(&Parser::expression, rest.rest())});
}

}  // namespace tvmscript::grammar
