// Walks a statement's syntax for the names in it.
#include "server/features/mentions.h"

#include "analysis/python/words.h"
#include "grammar/characters.h"

namespace tvmscript::server {
namespace {

using analysis::python::is_one_of;
using grammar::Kind;
using grammar::Node;
using Role = Mention::Role;

class Walker {
 public:
  Walker(grammar::Statement statement, const MentionVisitor& visit)
      : statement_(statement), visit_(visit) {}

  void walk(Node node) {
    switch (node.kind()) {
      case Kind::name:
        return report(node, Role::read);
      case Kind::attribute:
        walk(node[0]);
        return report(node[1], Role::member, plain_name(node[0]));
      case Kind::subscript:
        report_string(node[1], Role::member, plain_name(node[0]));
        return walk_children(node);
      case Kind::call:
        return walk_call(node);
      case Kind::keyword:
        return walk(node[1]);
      case Kind::pair:
        return walk_pair(node);
      case Kind::interpolation:
        walk(node[0]);
        return walk(node[2]);
      case Kind::parameter:
        report(node[0], Role::parameter);
        return walk_children(node, 1);
      case Kind::assignment:
        for (size_t index = 0; index + 1 < node.size(); ++index) walk_target(node[index]);
        return walk(node.back());
      case Kind::annotated_assignment:
      case Kind::for_header:
      case Kind::for_clause:
      case Kind::named:
      case Kind::function_definition:
      case Kind::class_definition:
        walk_target(node[0]);
        return walk_children(node, 1);
      case Kind::with_item:
        walk(node[0]);
        return walk_target(node[1]);
      case Kind::alias:
        return walk_target(node[1] ? node[1] : node[0]);
      default:
        return walk_children(node);
    }
  }

 private:
  static std::string_view plain_name(Node node) { return node.is(Kind::name) ? node.text() : ""; }

  void walk_children(Node node, size_t skipped = 0) {
    for (const Node child : node.children(skipped)) walk(child);
  }

  void walk_target(Node node) {
    if (node.is(Kind::name)) return report(node, Role::write);
    if (!node.is(Kind::tuple) && !node.is(Kind::list) && !node.is(Kind::starred)) return walk(node);
    for (const Node child : node.children()) walk_target(child);
  }

  void walk_call(Node call) {
    walk(call[0]);
    const std::string_view callee = called_name(call);
    const bool takes_shape = is_one_of(callee, "Tensor DTensor Shape Buffer Prim");
    if (callee == "TypeVar") report_string(call[1], Role::symbol);
    for (const Node argument : call.children(1)) {
      const bool is_keyword = argument.is(Kind::keyword);
      const Node value = is_keyword ? argument[1] : argument;
      if (is_keyword) report(argument[0], Role::keyword, plain_name(call[0]));
      // A string that stands alone is a dtype or a device, except as a scalar's value.
      const bool is_value = is_keyword && is_one_of(argument[0].text(), "value elem_offset");
      if (takes_shape && (is_value || !value.is(Kind::string))) report_dimensions(value);
      walk(value);
    }
  }

  // Some attributes of a function name its symbols, or the function itself.
  void walk_pair(Node pair) {
    const std::optional<grammar::Range> key = string_contents(statement_, pair[0]);
    const std::string_view name = key ? text_at(statement_.document(), *key) : "";
    if (name == "global_symbol") report_string(pair[1], Role::member, "cls");
    if (is_one_of(name, "tir_var_upper_bound tir_var_lower_bound tir_non_negative_var")) {
      for (const Node item : pair[1].children()) {
        report_string(item.is(Kind::pair) ? item[0] : item, Role::symbol);
      }
    }
    walk_children(pair);
  }

  void report_dimensions(Node node) {
    if (node.is(Kind::tuple) || node.is(Kind::list)) {
      for (const Node item : node.children()) report_dimensions(item);
    }
    const std::optional<grammar::Range> contents = string_contents(statement_, node);
    if (!contents) return;
    const std::string_view text = statement_.document().text();
    for (uint32_t at = contents->begin; at < contents->end; ++at) {
      const grammar::Range word{at, grammar::end_of_name(text, at)};
      if (word.end == at) continue;
      // Not a number, nor a part of `T.min(...)` or of a string within the string.
      const char next = text[word.end];
      const bool is_quoted = grammar::is_quote(next) && word.end < contents->end;
      if (!grammar::is_digit(text[at]) && text[at - 1] != '.' && next != '.' && next != '(' &&
          !is_quoted) {
        report(word, Role::symbol);
      }
      at = word.end;
    }
  }

  void report_string(Node node, Role role, std::string_view owner = {}) {
    if (const auto contents = string_contents(statement_, node)) report(*contents, role, owner);
  }

  void report(Node node, Role role, std::string_view owner = {}) {
    if (node.is(Kind::name)) report(range_of(statement_, node), role, owner);
  }

  void report(grammar::Range range, Role role, std::string_view owner = {}) {
    visit_({text_at(statement_.document(), range), range, role, statement_, owner});
  }

  grammar::Statement statement_;
  const MentionVisitor& visit_;
};

}  // namespace

void for_each_mention(grammar::Statement statement, const MentionVisitor& visit) {
  Walker(statement, visit).walk(statement.node());
}

std::vector<Mention> mentions_of(std::string_view name, const grammar::Document& document,
                                 grammar::Range range) {
  std::vector<Mention> mentions;
  if (name.empty()) return mentions;
  // Only the statements that hold the word are parsed and walked.
  const std::string_view text = document.text().substr(0, range.end);
  for (size_t at = analysis::python::find_word(text, name, range.begin);
       at != std::string_view::npos;) {
    const grammar::Statement statement = document.statement_at(at);
    size_t next = at + 1;
    if (statement && at < statement.range().end) {
      for_each_mention(statement, [&](const Mention& mention) {
        if (mention.name == name) mentions.push_back(mention);
      });
      next = statement.range().end;
    }
    at = analysis::python::find_word(text, name, next);
  }
  std::sort(mentions.begin(), mentions.end(),
            [](const Mention& a, const Mention& b) { return a.range.begin < b.range.begin; });
  return mentions;
}

std::optional<Mention> mention_at(const grammar::Document& document, uint32_t offset) {
  const grammar::Statement statement = document.statement_at(offset);
  std::optional<Mention> found;
  if (!statement) return found;
  for_each_mention(statement, [&](const Mention& mention) {
    if (mention.range.begin <= offset && offset <= mention.range.end) found = mention;
  });
  return found;
}

std::vector<grammar::Statement> statements_in(const grammar::Document& document,
                                              grammar::Range range) {
  std::vector<grammar::Statement> statements;
  const grammar::Statement first = document.statement_at(range.begin);
  for (uint32_t index = first ? first.index() : 0; index < document.statement_count(); ++index) {
    const grammar::Statement statement(&document, index);
    if (statement.range().begin > range.end) break;
    if (statement.range().end >= range.begin) statements.push_back(statement);
  }
  return statements;
}

grammar::Range range_of(grammar::Statement statement, Node node) {
  const uint32_t begin = statement.range().begin;
  return {begin + node.span().begin, begin + node.span().end};
}

std::string_view called_name(Node call) {
  if (!call.is(Kind::call)) return {};
  const Node name = call[0].is(Kind::attribute) ? call[0][1] : call[0];
  return name.is(Kind::name) ? name.text() : "";
}

std::optional<grammar::Range> string_contents(grammar::Statement statement, Node string) {
  if (!string.is(Kind::string)) return std::nullopt;
  const std::string_view text = string.text();
  const bool is_triple = text.size() >= 6 && text[0] == text[1];
  if (!grammar::is_quote(text[0]) || is_triple || text.find('\\') != std::string_view::npos) {
    return std::nullopt;
  }
  const grammar::Range range = range_of(statement, string);
  return {{range.begin + 1, range.end - 1}};
}

bool is_function(grammar::Statement statement) {
  return statement && statement.header() == Kind::function_definition;
}

bool is_class(grammar::Statement statement) {
  return statement && statement.header() == Kind::class_definition;
}

grammar::Statement enclosing_definition(grammar::Statement statement) {
  do {
    statement = statement.parent();
  } while (statement && !is_function(statement) && !is_class(statement));
  return statement;
}

}  // namespace tvmscript::server
