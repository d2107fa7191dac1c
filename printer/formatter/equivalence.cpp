// Checks that laying out a script has changed neither its syntax tree nor its comments.
#include "printer/formatter/equivalence.h"

#include <algorithm>
#include <atomic>
#include <cctype>

#include "grammar/literals.h"
#include "printer/ruff/blank_lines.h"
#include "printer/ruff/literals.h"

namespace tvmscript::printer {
namespace {

using grammar::Document;
using grammar::Flag;
using grammar::Kind;
using grammar::Node;
using grammar::Range;
using grammar::Statement;

using Pairs = std::vector<std::pair<Node, Node>>;

bool is_text(Node node) {
  return node.is(Kind::string) || node.is(Kind::formatted_string) || node.is(Kind::concatenation);
}

// For the few literals whose value the grammar does not work out: bytes, and `\N{...}`.
std::string rough_value(std::string_view content) {
  std::string value;
  for (char c : content) {
    if (c != '\\') value += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return value;
}

// The value of a string of any form, with a mark where each of `interpolations` stands.
struct Text {
  explicit Text(Node node) { add(node, node); }

  void add(Node node, Node owner) {
    if (node.is(Kind::string)) {
      ruff::Literal literal(node.text());
      is_bytes = literal.has_prefix('b');
      value += grammar::string_value(node).value_or(rough_value(literal.content));
    } else if (node.is(Kind::string_text)) {
      value += grammar::string_text_value(node, owner).value_or(rough_value(node.text()));
    } else if (node.is(Kind::interpolation)) {
      if (node.has(Flag::has_equals)) value += node.text();
      value += "\xFF";
      interpolations.insert(interpolations.end(), {node.value(), node.conversion()});
      if (node.format()) add(node.format(), owner);
      value += "\xFE";
    } else {
      is_template |= node == owner && node.is(Kind::formatted_string) && grammar::is_template(node);
      for (Node part : node.children()) add(part, node.is(Kind::concatenation) ? part : owner);
    }
  }

  std::string value;
  std::vector<Node> interpolations;
  bool is_bytes = false;
  bool is_template = false;
};

bool are_same_text(Node left, Node right, Pairs& pending) {
  Text first(left);
  Text second(right);
  if (first.value != second.value || first.is_bytes != second.is_bytes ||
      first.is_template != second.is_template)
    return false;
  for (size_t index = 0; index < first.interpolations.size(); ++index) {
    pending.emplace_back(first.interpolations[index], second.interpolations[index]);
  }
  return true;
}

bool are_same_leaf(Node left, Node right) {
  if (left.is(Kind::floating)) return floating_value(left) == floating_value(right);
  if (left.is(Kind::integer) || left.is(Kind::imaginary)) {
    return ruff::normalize_number(left.text()) == ruff::normalize_number(right.text());
  }
  return !left.is(Kind::name) && !left.is(Kind::module_path);
}

// What is left of a node when the forms that mean nothing are taken away.
Node essence(Node node) { return node.is(Kind::arguments) && node.size() == 0 ? Node() : node; }

// `del a, b` may become `del (a, b)`.
Node deleted(Node node) {
  return node.is(Kind::delete_statement) && node.size() == 1 && node[0].is(Kind::tuple) ? node[0]
                                                                                        : node;
}

bool are_same_node(Node left, Node right, Pairs& pending) {
  if (!left || !right) return !left && !right;
  if (is_text(left) && is_text(right)) {
    return left.text() == right.text() || are_same_text(left, right, pending);
  }
  if (left.kind() != right.kind() || left.op() != right.op()) return false;
  if (left.has(Flag::is_async) != right.has(Flag::is_async)) return false;
  left = deleted(left);
  right = deleted(right);
  if (left.size() != right.size()) return false;
  if (left.size() == 0)
    return left.written_text() == right.written_text() || are_same_leaf(left, right);
  for (size_t index = 0; index < left.size(); ++index) {
    pending.emplace_back(essence(left[index]), essence(right[index]));
  }
  return true;
}

std::string docstring_words(Statement statement) {
  std::string words = Text(statement.node().value()).value;
  std::erase_if(words, [](unsigned char c) { return std::isspace(c) != 0; });
  return words;
}

bool are_same_statement(Statement left, Statement right) {
  if (right.line().error()) return false;
  if (left.line().text() == right.line().text()) return true;
  if (ruff::is_docstring(left) && ruff::is_docstring(right)) {
    return docstring_words(left) == docstring_words(right);
  }
  return have_same_tree(left.node(), right.node());
}

}  // namespace

bool have_same_tree(Node left, Node right) {
  Pairs pending = {{left, right}};
  while (!pending.empty()) {
    auto [first, second] = pending.back();
    pending.pop_back();
    if (!are_same_node(first, second, pending)) return false;
  }
  return true;
}

std::vector<std::string_view> comment_words(const Document& document, Range range) {
  std::span<const Range> all = document.comments();
  auto comment = std::partition_point(all.begin(), all.end(),
                                      [&](Range other) { return other.begin < range.begin; });
  std::vector<std::string_view> words;
  for (; comment != all.end() && comment->begin < range.end; ++comment) {
    // Two comments that end up on one line read as one, so each `#` starts a new entry.
    std::string_view text = document.text().substr(comment->begin, comment->end - comment->begin);
    while (!text.empty()) {
      text.remove_prefix(std::min(text.find_first_not_of("# \t\xC2\xA0"), text.size()));
      size_t end = std::min(text.find('#'), text.size());
      if (end > 0) words.push_back(trim_end(text.substr(0, end)));
      text.remove_prefix(end);
    }
  }
  std::sort(words.begin(), words.end());
  return words;
}

bool keeps_meaning(std::span<const Entry> entries, std::vector<grammar::Edit> edits,
                   const grammar::Parallel& parallel) {
  const Document& before = entries[0].statement.document();
  Range range = {entries.front().range.begin, entries.back().range.end};
  for (grammar::Edit& edit : edits) {
    edit.range = {edit.range.begin - range.begin, edit.range.end - range.begin};
  }
  // An indented script needs a header above it in order to parse alone.
  std::string_view margin = margin_at(before.text(), range.begin);
  std::string opening = margin.empty() ? "" : "if 1:\n" + std::string(margin);
  auto after = Document::parse(
      opening +
      apply_edits(before.text().substr(range.begin, range.end - range.begin), std::move(edits)));

  const uint32_t opening_count = opening.empty() ? 0 : 1;
  std::vector<Statement> originals;
  for (const Entry& entry : entries) {
    if (!entry.statement) continue;
    const uint32_t index = opening_count + originals.size();
    if (index == after->statement_count()) return false;
    uint32_t depth = 0;
    for (Statement block = Statement(after.get(), index).parent(); block; block = block.parent()) {
      ++depth;
    }
    if (depth != entry.depth + opening_count) return false;
    originals.push_back(entry.statement);
  }
  if (opening_count + originals.size() != after->statement_count()) return false;

  std::atomic<bool> differs = false;
  grammar::spread_statements(
      parallel, Statement(after.get(), opening_count),
      Statement(after.get(), after->statement_count() - 1), [&](Statement statement) {
        if (!are_same_statement(originals[statement.index() - opening_count], statement)) {
          differs = true;
        }
      });
  if (differs) return false;
  for (Statement statement : after->body()) {
    if (!after->syntax_errors(statement).empty()) return false;
  }
  return comment_words(before, range) == comment_words(*after, {0, UINT32_MAX});
}

}  // namespace tvmscript::printer
