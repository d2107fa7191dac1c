// A script as a list of entries, one for each statement and each comment on a line of its own.
#include "printer/layout/outline.h"

#include <algorithm>
#include <optional>

#include "printer/layout/white_space.h"

namespace tvmscript::printer {
namespace {

using grammar::Document;
using grammar::Kind;
using grammar::Range;
using grammar::Statement;

enum class Directive : uint8_t { none, off, on, skip };

std::string_view slice(std::string_view text, Range range) {
  return text.substr(range.begin, range.end - range.begin);
}

Directive directive_of(std::string_view comment) {
  std::string_view words = trim_start(trim_end(comment.substr(1)));
  size_t colon = words.find(':');
  if (colon == words.npos) return Directive::none;
  std::string_view tool = words.substr(0, colon);
  std::string_view order = trim_start(words.substr(colon + 1));
  if (tool == "yapf" && order == "disable") return Directive::off;
  if (tool == "yapf" && order == "enable") return Directive::on;
  if (tool != "fmt") return Directive::none;
  if (order == "off") return Directive::off;
  if (order == "on") return Directive::on;
  return order == "skip" ? Directive::skip : Directive::none;
}

// Beside a statement, `fmt: off` means `fmt: skip`, and that may follow another comment.
bool asks_to_skip(std::string_view comment) {
  if (!comment.empty() && directive_of(comment) == Directive::off) return true;
  while (!comment.empty()) {
    size_t end = std::min(comment.find('#', 1), comment.size());
    if (directive_of(comment.substr(0, end)) == Directive::skip) return true;
    comment.remove_prefix(end);
  }
  return false;
}

uint32_t count_line_ends(std::string_view gap) {
  uint32_t count = 0;
  for (size_t index = 0; index < gap.size(); ++index) {
    if (gap[index] == '\\') return 0;
    count += gap[index] == '\n' || (gap[index] == '\r' && gap.substr(index + 1, 1) != "\n");
  }
  return count;
}

bool starts_line(std::string_view text, uint32_t offset) {
  std::string_view margin = margin_at(text, offset);
  return margin.data() + margin.size() == text.data() + offset;
}

Statement following(Statement statement) {
  uint32_t next = statement.index() + 1;
  const Document& document = statement.document();
  return next < document.statement_count() ? Statement(&document, next) : Statement();
}

// The header of the block that a comment between two statements is in. It can close blocks by
// being indented less than they are, but cannot leave the block of the statement after it.
Statement block_of_comment(Statement previous, Statement next, size_t indentation) {
  std::string_view text = previous.document().text();
  Statement outermost = next ? next.parent() : Statement();
  if (outermost == previous) return previous;
  Statement inner = previous;
  for (; inner.parent() != outermost; inner = inner.parent()) {
    uint32_t first = inner.parent().body().front().range().begin;
    if (starts_line(text, first) && margin_at(text, first).size() <= indentation) break;
  }
  return inner.parent();
}

// Each comment that has a line to itself after `previous`, with the header of its block.
std::vector<std::pair<Range, Statement>> comments_after(Statement previous) {
  const Document& document = previous.document();
  Statement next = following(previous);
  uint32_t end = next ? next.range().begin : UINT32_MAX;
  std::span<const Range> all = document.comments();
  auto comment = std::partition_point(
      all.begin(), all.end(), [&](Range range) { return range.begin < previous.range().end; });
  std::vector<std::pair<Range, Statement>> found;
  size_t indentation = SIZE_MAX;
  for (; comment != all.end() && comment->begin < end; ++comment) {
    if (!starts_line(document.text(), comment->begin)) continue;
    indentation = std::min(indentation, margin_at(document.text(), comment->begin).size());
    found.emplace_back(*comment, block_of_comment(previous, next, indentation));
  }
  return found;
}

// A switch counts only between whole statements.
bool is_inside_statement(Statement previous, Statement block) {
  Statement next = following(previous);
  if (previous.header() == Kind::decorator) return true;
  return next && next.parent() == block && continues_statement(next.header());
}

// Where `statement` ends with its comment, or with a final semicolon or spaces.
uint32_t end_of_entry(Statement statement) {
  std::string_view text = statement.document().text();
  size_t end = std::min(text.find_first_not_of(" \t\f;", statement.range().end), text.size());
  if (end < text.size() && text[end] == '#') end = text.find_first_of("\r\n", end);
  if (end >= text.size()) return static_cast<uint32_t>(text.size());
  return text[end] == '\r' || text[end] == '\n' ? static_cast<uint32_t>(end)
                                                : statement.range().end;
}

class Outliner {
 public:
  explicit Outliner(Statement definition)
      : definition_(definition), text_(definition.document().text()) {}

  std::vector<Entry> run() {
    Statement statement = definition_.first_decorator();
    uint32_t end = definition_.range_with_body().end;
    for (; statement && statement.range().begin < end; statement = following(statement)) {
      add_statement(statement);
      if (!add_comments_after(statement)) break;
    }
    return std::move(entries_);
  }

 private:
  // The number of blocks from the script's own down to that of `header`.
  std::optional<uint32_t> depth_under(Statement header) const {
    uint32_t depth = 0;
    for (; header != definition_.parent(); header = header.parent(), ++depth) {
      if (!header || header.index() < definition_.index()) return std::nullopt;
    }
    return depth;
  }

  void add(Entry entry) {
    if (!entries_.empty()) {
      entry.line_ends_before =
          count_line_ends(slice(text_, {entries_.back().range.end, entry.range.begin}));
    }
    if (off_depth_ && entry.depth < *off_depth_) off_depth_.reset();
    entry.is_suppressed = entry.continues_suppression = off_depth_.has_value();
    entries_.push_back(entry);
  }

  void add_statement(Statement statement) {
    add({.statement = statement,
         .range = {statement.range().begin, end_of_entry(statement)},
         .comment = comment_beside(statement),
         .depth = depth_under(statement.parent()).value_or(0)});
    if (!asks_to_skip(entries_.back().comment)) return;
    // Everything on the physical line is skipped.
    for (size_t index = entries_.size(); index-- > 0;) {
      entries_[index].is_suppressed = true;
      if (entries_[index].line_ends_before > 0) break;
      entries_[index].continues_suppression = true;
    }
  }

  // Returns false at the first comment outside the script.
  bool add_comments_after(Statement statement) {
    for (auto [range, block] : comments_after(statement)) {
      std::optional<uint32_t> depth = depth_under(block);
      if (!depth || (*depth == 0 && statement.index() >= definition_.index())) return false;
      add({.range = range, .comment = slice(text_, range), .depth = *depth});
      if (is_inside_statement(statement, block)) continue;
      Directive directive = directive_of(entries_.back().comment);
      if (directive == Directive::off && !off_depth_) off_depth_ = depth;
      if (directive == Directive::on && off_depth_ == depth) {
        off_depth_.reset();
        entries_.back().is_suppressed = false;
      }
    }
    return true;
  }

  Statement definition_;
  std::string_view text_;
  std::vector<Entry> entries_;
  std::optional<uint32_t> off_depth_;
};

void select(std::vector<Entry>& entries, Range range) {
  auto first = std::ranges::partition_point(
      entries, [&](const Entry& entry) { return entry.range.end < range.begin; });
  auto end = std::ranges::partition_point(entries, [&](const Entry& entry) {
    return entry.range.begin < std::max(range.end, range.begin + 1);
  });
  if (first >= end) return;
  while (first != entries.begin() && first->line_ends_before == 0) --first;
  while (end != entries.end() && end->line_ends_before == 0) ++end;
  for (; first != end; ++first) first->is_selected = true;
}

}  // namespace

Switches::Switches(const Document& document) {
  if (document.statement_count() == 0) return;
  for (Range range : document.comments()) {
    Directive directive = directive_of(slice(document.text(), range));
    if (directive != Directive::off && directive != Directive::on) continue;
    Switch found{.offset = range.begin, .turns_off = directive == Directive::off};
    if (range.begin < Statement(&document, 0).range().begin) {
      switches_.push_back(found);
      continue;
    }
    Statement previous = document.statement_at(range.begin);
    for (auto [comment, block] : comments_after(previous)) {
      found.owner = block;
      if (comment == range && !is_inside_statement(previous, block)) switches_.push_back(found);
    }
  }
}

bool Switches::is_off(Statement statement) const {
  for (; statement; statement = statement.parent()) {
    auto last = std::find_if(switches_.rbegin(), switches_.rend(), [&](const Switch& candidate) {
      return candidate.offset < statement.range().begin && candidate.owner == statement.parent();
    });
    if (last != switches_.rend() && last->turns_off) return true;
  }
  return false;
}

std::vector<Entry> outline(Statement definition, const std::optional<std::vector<Range>>& ranges) {
  std::vector<Entry> entries = Outliner(definition).run();
  if (!ranges) return entries;
  for (Entry& entry : entries) entry.is_selected = false;
  for (Range range : *ranges) select(entries, range);
  return entries;
}

std::string_view comment_beside(Statement statement) {
  std::string_view rest = statement.document().text().substr(statement.range().end);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\f;"), rest.size()));
  return rest.starts_with('#') ? rest.substr(0, rest.find_first_of("\r\n")) : std::string_view();
}

std::string_view line_end_after(std::string_view text, uint32_t offset) {
  size_t end = text.find_first_of("\r\n", offset);
  if (end == text.npos) return "\n";
  return text.substr(end, text.substr(end, 2) == "\r\n" ? 2 : 1);
}

std::string_view margin_at(std::string_view text, uint32_t offset) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  size_t start = text.substr(0, offset).find_last_of("\r\n") + 1;
  if (start == 0 && text.starts_with(byte_order_mark)) start = byte_order_mark.size();
  return text.substr(start, text.find_first_not_of(" \t\f", start) - start);
}

bool continues_statement(Kind header) {
  return header == Kind::elif_header || header == Kind::else_header ||
         header == Kind::except_header || header == Kind::finally_header;
}

}  // namespace tvmscript::printer
