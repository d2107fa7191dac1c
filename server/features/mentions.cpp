// Walks a statement's syntax for the names in it.
#include "server/features/mentions.h"

#include <algorithm>
#include <set>

#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "grammar/tokens.h"

namespace tvmscript::server {
namespace {

using analysis::python::is_one_of;
using grammar::Kind;
using grammar::Node;
using Role = Mention::Role;

class Walker {
 public:
  Walker(grammar::Statement statement, grammar::Range window, const MentionVisitor& visit)
      : statement_(statement), begin_(statement.range().begin), window_(window), visit_(visit) {}

  void walk(Node node) {
    // A sum nests once for each term, and may have more terms than the stack has room for.
    for (; node.is(Kind::binary); node = node[0]) walk(node[1]);
    if (!node || !is_in_window({begin_ + node.span().begin, begin_ + node.span().end})) return;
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

  // For a line that does not parse: its names, by their neighbours alone.
  void scan() {
    const std::string_view text = statement_.line().text();
    std::vector<std::string_view> callees;  // one for each open bracket
    for (uint32_t at = 0; at < text.size();) {
      const char byte = text[at];
      uint32_t end = std::max(grammar::end_of_name(text, at), at + 1);
      if (byte == '#') {
        end = grammar::end_of_line(text, at);
      } else if (grammar::is_quote(byte)) {
        end = std::max(end, grammar::string_extent(text, at, {}).end);
      } else if (byte == '(' || byte == '[' || byte == '{') {
        callees.push_back(trailing_name(text.substr(0, at), true));
      } else if (grammar::is_closer(byte) && !callees.empty()) {
        callees.pop_back();
      } else if (grammar::is_name_part(byte) && !grammar::is_digit(byte)) {
        report_word({at, end}, callees);
      }
      at = end;
    }
  }

 private:
  bool is_in_window(grammar::Range range) const {
    return range.begin <= window_.end && window_.begin <= range.end;
  }

  // `word` counts from the line's start.
  void report_word(grammar::Range word, const std::vector<std::string_view>& callees) {
    const std::string_view text = statement_.line().text();
    if (grammar::word_kind(grammar::part_of(text, word)) != grammar::TokenKind::name ||
        grammar::is_quote(grammar::byte_at(text, word.end))) {
      return;
    }
    const grammar::Range range{begin_ + word.begin, begin_ + word.end};
    const std::string_view before = analysis::python::trimmed(text.substr(0, word.begin));
    const std::string_view rest = text.substr(grammar::end_of_blanks(text, word.end));
    const auto plain = [](std::string_view dotted) {
      return dotted.find('.') == std::string_view::npos ? dotted : "";
    };
    if (before.ends_with('.')) {
      report(range, Role::member, plain(trailing_name(before.substr(0, before.size() - 1), true)));
    } else if (is_function(statement_) && callees.size() == 1 &&
               (before.ends_with('(') || before.ends_with(','))) {
      report(range, Role::parameter);
    } else if (!callees.empty() && rest.starts_with('=') && !rest.starts_with("==")) {
      report(range, Role::keyword, plain(callees.back()));
    } else {
      report(range, Role::read);
    }
  }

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
    const std::string_view name = key ? text_at(statement_, *key) : "";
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
    const std::string_view text = statement_.line().text();
    const uint32_t end = contents->end - begin_;
    for (uint32_t at = contents->begin - begin_; at < end; ++at) {
      const grammar::Range word{at, grammar::end_of_name(text, at)};
      if (word.end == at) continue;
      // Not a number, nor a part of `T.min(...)` or of a string within the string.
      const char next = text[word.end];
      const bool is_quoted = grammar::is_quote(next) && word.end < end;
      if (!grammar::is_digit(text[at]) && text[at - 1] != '.' && next != '.' && next != '(' &&
          !is_quoted) {
        report({begin_ + word.begin, begin_ + word.end}, Role::symbol);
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
    if (is_in_window(range)) visit_({text_at(statement_, range), range, role, statement_, owner});
  }

  grammar::Statement statement_;
  uint32_t begin_;
  grammar::Range window_;
  const MentionVisitor& visit_;
};

}  // namespace

void for_each_mention(grammar::Statement statement, const MentionVisitor& visit) {
  for_each_mention(statement, statement.range(), visit);
}

void for_each_mention(grammar::Statement statement, grammar::Range window,
                      const MentionVisitor& visit) {
  if (!statement.line().error()) return Walker(statement, window, visit).walk(statement.node());
  // What the parser could save knows its role best.
  std::set<uint32_t> seen;
  const MentionVisitor visit_once = [&](const Mention& mention) {
    if (seen.insert(mention.range.begin).second) visit(mention);
  };
  Walker walker(statement, window, visit_once);
  walker.walk(statement.node());
  walker.scan();
}

char Mention::preceding() const {
  return grammar::byte_at(statement.line().text(), range.begin - statement.range().begin - 1);
}

char Mention::following() const {
  return grammar::byte_at(statement.line().text(), range.end - statement.range().begin);
}

std::string_view text_at(grammar::Statement statement, grammar::Range range) {
  return statement.line().text().substr(range.begin - statement.range().begin,
                                        range.end - range.begin);
}

std::string_view dotted_name(const Mention& mention) {
  const grammar::Statement statement = mention.statement;
  return trailing_name(text_at(statement, {statement.range().begin, mention.range.end}), true);
}

std::string_view trailing_name(std::string_view text, bool with_dots) {
  size_t begin = text.size();
  while (begin > 0 &&
         (grammar::is_name_part(text[begin - 1]) || (with_dots && text[begin - 1] == '.'))) {
    --begin;
  }
  return text.substr(begin);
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
  for_each_mention(statement, {offset, offset}, [&](const Mention& mention) { found = mention; });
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
