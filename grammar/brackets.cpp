// What commas separate: tuples, lists, dictionaries, comprehensions, arguments and parameters.
#include "grammar/parser.h"

namespace tvmscript::grammar {

using enum TokenKind;

NodeData Parser::named_expression(Run run) {
  if (!starts(run, TokenKind::name) || !starts(run.rest(), walrus)) return expression(run);
  return make(Kind::named, run,
              {name(run.until(run.begin + 1)), expression(run.from(run.begin + 2))});
}

// Outside calls and subscripts, `*` and `**` take only what binds tighter than a comparison.
NodeData Parser::starred(Run run) {
  const NodeData value = expression(run.rest());
  require_tighter_than_conditional(value);
  if (value.parentheses == 0 && (value.kind == Kind::boolean || value.kind == Kind::comparison ||
                                 value.op == Operator::logical_not)) {
    fail(value, "this expression needs parentheses to be unpacked");
  }
  return make(starts(run, Operator::power) ? Kind::double_starred : Kind::starred, run, {value});
}

NodeData Parser::star_expression(Run run) {
  return starts(run, Operator::multiply) ? starred(run) : expression(run);
}

NodeData Parser::star_named_expression(Run run) {
  return starts(run, Operator::multiply) ? starred(run) : named_expression(run);
}

NodeData Parser::one_or_tuple(Run run, Rule rule) {
  return holds(run, comma) ? list_of(Kind::tuple, run, run, rule) : (this->*rule)(run);
}

NodeData Parser::star_expressions(Run run) { return one_or_tuple(run, &Parser::star_expression); }

NodeData Parser::yield_or_expressions(Run run) {
  if (!starts(run, yield_keyword)) return star_expressions(run);
  const Run value = run.rest();
  if (starts(value, from_keyword)) return make(Kind::yield_from, run, {expression(value.rest())});
  return make(Kind::yield, run, {value.empty() ? NodeData() : star_expressions(value)});
}

NodeData Parser::parenthesized(Run group) {
  const Run contents = inside(group);
  NodeData node;
  if (starts(contents, yield_keyword)) {
    node = yield_or_expressions(contents);
    ++node.parentheses;
  } else if (holds(contents, for_keyword)) {
    node = comprehension(Kind::generator, group, contents, &Parser::named_expression);
    set(node, Flag::has_own_parentheses);
  } else if (contents.empty() || holds(contents, comma)) {
    node = list_of(Kind::tuple, group, contents, &Parser::star_named_expression);
    set(node, Flag::has_own_parentheses);
  } else {
    node = named_expression(contents);
    ++node.parentheses;
  }
  return node;
}

NodeData Parser::bracketed(Run group) {
  const Run contents = inside(group);
  return holds(contents, for_keyword)
             ? comprehension(Kind::list_comprehension, group, contents, &Parser::named_expression)
             : list_of(Kind::list, group, contents, &Parser::star_named_expression);
}

NodeData Parser::braced(Run group) {
  const Run contents = inside(group);
  const bool has_pairs = holds(contents, colon);
  if (holds(contents, for_keyword)) {
    if (starts(contents, Operator::power)) fail_expected(contents.begin, "a key");
    return has_pairs
               ? comprehension(Kind::dictionary_comprehension, group, contents,
                               &Parser::dictionary_entry)
               : comprehension(Kind::set_comprehension, group, contents, &Parser::named_expression);
  }
  return has_pairs || contents.empty() || starts(contents, Operator::power)
             ? list_of(Kind::dictionary, group, contents, &Parser::dictionary_entry)
             : list_of(Kind::set, group, contents, &Parser::star_named_expression);
}

NodeData Parser::dictionary_entry(Run run) {
  if (starts(run, Operator::power)) return starred(run);
  const uint32_t separator = find(run, colon);
  const NodeData key = expression(run.until(separator));
  if (separator == run.end) fail_expected(separator, "`:` and a value");
  return make(Kind::pair, run, {key, expression(run.from(separator + 1))});
}

NodeData Parser::comprehension(Kind kind, Run run, Run contents, Rule element) {
  const auto end_of_clause = [&](uint32_t index) {
    while (index < contents.end && token(index).kind != for_keyword &&
           token(index).kind != if_keyword && token(index).kind != async_keyword) {
      index = token(index).next;
    }
    return index;
  };
  const auto disjunction = [&](Run part) {
    const NodeData node = expression(part);
    require_tighter_than_conditional(node);
    return node;
  };
  uint32_t index = find(contents.until(find(contents, for_keyword)), async_keyword);
  const size_t mark = pending_.size();
  NodeData part = (this->*element)(contents.until(index));
  for (pending_.push_back(part); index < contents.end; pending_.push_back(part)) {
    const bool is_async = token(index).kind == async_keyword;
    const uint32_t keyword = is_async ? index + 1 : index;
    if (is_async && token(keyword).kind != for_keyword) fail_expected(keyword, "`for`");
    const Run clause{index, end_of_clause(keyword + 1)};
    const Run rest = clause.from(keyword + 1);
    if (token(keyword).kind == if_keyword) {
      part = make(Kind::if_clause, clause, {disjunction(rest)});
    } else {
      const uint32_t in = find(rest, in_keyword);
      if (in == rest.end) fail_expected(in, "`in`");
      part =
          make(Kind::for_clause, clause, {targets(rest.until(in)), disjunction(rest.from(in + 1))});
      set(part, Flag::is_async, is_async);
    }
    index = clause.end;
  }
  return finish(kind, run, mark);
}

NodeData Parser::argument(Run run) {
  if (starts(run, Operator::multiply)) return make(Kind::starred, run, {expression(run.rest())});
  if (starts(run, Operator::power))
    return make(Kind::double_starred, run, {expression(run.rest())});
  if (!starts(run, TokenKind::name) || !starts(run.rest(), equals)) return named_expression(run);
  return make(Kind::keyword, run,
              {name(run.until(run.begin + 1)), expression(run.from(run.begin + 2))});
}

// Finishes a call or a list of bases, with the arguments in `group`.
NodeData Parser::with_arguments(Kind kind, Run run, Run group, size_t mark) {
  const Run contents = inside(group);
  if (const uint32_t keyword = find(contents, for_keyword); keyword != contents.end) {
    if (kind != Kind::call || holds(contents.until(keyword), comma)) {
      fail(contents, "a generator needs its own parentheses here");
    }
    const NodeData generator =
        comprehension(Kind::generator, contents, contents, &Parser::named_expression);
    pending_.push_back(generator);
    return finish(kind, run, mark);
  }
  const size_t first = pending_.size();
  const bool has_trailing_comma = push_items(contents, &Parser::argument);
  bool follows_keyword = false;
  bool follows_double_star = false;
  for (const NodeData& given : std::span(pending_).subspan(first)) {
    if (given.kind == Kind::keyword || given.kind == Kind::double_starred) {
      follows_keyword = true;
      follows_double_star |= given.kind == Kind::double_starred;
    } else if (given.kind == Kind::starred ? follows_double_star : follows_keyword) {
      fail(given, "a positional argument cannot follow a keyword argument");
    }
  }
  NodeData node = finish(kind, run, mark);
  set(node, Flag::has_trailing_comma, has_trailing_comma);
  return node;
}

NodeData Parser::slice(Run run) {
  if (starts(run, Operator::multiply)) return make(Kind::starred, run, {expression(run.rest())});
  const uint32_t first = find(run, colon);
  if (first == run.end) return named_expression(run);
  const uint32_t second = find(run.from(first + 1), colon);
  const auto bound = [&](Run part) {
    return part.begin < part.end ? expression(part) : NodeData();
  };
  NodeData node =
      make(Kind::slice, run,
           {bound(run.until(first)), bound({first + 1, second}), bound(run.from(second + 1))});
  set(node, Flag::has_second_colon, second != run.end);
  return node;
}

NodeData Parser::parameter(Run run) {
  const Operator op = starts(run, Operator::multiply) ? Operator::star
                      : starts(run, Operator::power)  ? Operator::double_star
                      : starts(run, Operator::divide) ? Operator::slash
                                                      : Operator::none;
  const Run rest = op == Operator::none ? run : run.rest();
  NodeData node;
  if (op == Operator::slash || (op == Operator::star && rest.empty())) {
    if (!rest.empty()) fail_unexpected(rest.begin);
    node = make(Kind::parameter, run, {{}, {}, {}});
  } else {
    const uint32_t before_default = find(rest, equals);
    const uint32_t before_annotation = find(rest.until(before_default), colon);
    const Rule value = op == Operator::star ? &Parser::star_expression : &Parser::expression;
    node = make(Kind::parameter, run,
                {name(rest.until(before_annotation)),
                 optional(value, rest.until(before_default), before_annotation),
                 optional(value, rest, before_default)});
  }
  node.op = op;
  return node;
}

NodeData Parser::parameters(Run run, Run items) {
  const NodeData list = list_of(Kind::parameters, run, items, &Parser::parameter);
  const std::span<NodeData> all = children(list);
  bool follows_default = false;
  bool follows_slash = false;
  bool follows_star = false;
  for (size_t index = 0; index < all.size(); ++index) {
    const NodeData& given = all[index];
    const bool is_last = index + 1 == all.size();
    const bool has_default = children(given)[2].kind != Kind::absent;
    if (given.op != Operator::none && has_default)
      fail(given, "this parameter cannot have a default");
    if (given.op == Operator::none && !has_default && follows_default && !follows_star) {
      fail(given, "a parameter without a default cannot follow one with a default");
    }
    if (given.op == Operator::slash && (index == 0 || follows_slash || follows_star)) {
      fail(given, "`/` stands once, after a parameter and before `*`");
    }
    if (given.op == Operator::star && follows_star) fail(given, "only one parameter can have `*`");
    if (given.op == Operator::star && children(given)[0].kind == Kind::absent &&
        (is_last || all[index + 1].op != Operator::none)) {
      fail(given, "a named parameter must follow a bare `*`");
    }
    if (given.op == Operator::double_star && !is_last)
      fail(given, "the `**` parameter must be the last");
    follows_default |= has_default;
    follows_slash |= given.op == Operator::slash;
    follows_star |= given.op == Operator::star;
  }
  return list;
}

NodeData Parser::type_parameters(Run group) {
  if (inside(group).empty()) fail_expected(group.begin + 1, "a type parameter");
  const NodeData list = list_of(Kind::type_parameters, group, inside(group), &Parser::parameter);
  for (const NodeData& given : children(list)) {
    if (children(given)[0].kind == Kind::absent) fail(given, "a type parameter needs a name");
    if (given.op != Operator::none && children(given)[1].kind != Kind::absent) {
      fail(given, "a type parameter with `*` or `**` cannot have a bound");
    }
  }
  return list;
}

}  // namespace tvmscript::grammar
