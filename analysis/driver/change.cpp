#include "analysis/driver/change.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"

namespace tvmscript::analysis {
namespace {

using grammar::Document;
using grammar::Range;
using grammar::Statement;

constexpr size_t most_changed_statements = 2000;

// The comments that the analysis reads, commented imports and example values, each with its place.
auto meaningful_comments(const Document& document) {
  std::vector<std::tuple<std::string, const grammar::Line*, uint32_t>> found;
  for (const std::string_view mark : {"from tvm.", "assume"}) {
    for (const Range comment : document.comments_with(mark)) {
      const Statement before = document.statement_at(comment.begin);
      const uint32_t column = document.position(comment.begin, grammar::Encoding::utf8).column;
      found.emplace_back(document.slice(comment), before ? &before.line() : nullptr, column);
    }
  }
  return found;
}

void add_replaced_lines(const Document& earlier, const Document& later, Change& change) {
  const uint32_t end = later.statement_count() - change.shared.tail;
  for (uint32_t index = change.shared.head; index < end; ++index) {
    if (&Statement(&earlier, index).line() == &Statement(&later, index).line()) continue;
    change.gone.emplace_back(&earlier, index);
    change.fresh.emplace_back(&later, index);
  }
}

// Lines do not hold their indentation, so only the bytes tell which statements have moved sideways.
Document::Shared ends_with_same_bytes(const Document& earlier, const Document& later,
                                      Document::Shared shared) {
  const std::string_view old_text = earlier.text();
  const std::string_view text = later.text();
  const auto head = static_cast<uint32_t>(std::ranges::mismatch(text, old_text).in1 - text.begin());
  const auto tail = static_cast<uint32_t>(
      std::mismatch(text.rbegin(), text.rend() - head, old_text.rbegin(), old_text.rend() - head)
          .first -
      text.rbegin());
  while (shared.head > 0 && Statement(&later, shared.head - 1).range().begin >= head) --shared.head;
  const auto starts_in_tail = [&](const Document& document) {
    const Statement first(&document, document.statement_count() - shared.tail);
    const uint32_t line = document.position(first.range().begin, grammar::Encoding::utf8).line;
    return document.line_range(line).begin > document.size() - tail;
  };
  while (shared.tail > 0 && !(starts_in_tail(earlier) && starts_in_tail(later))) --shared.tail;
  return shared;
}

// The lines that give a statement its place: its parent, and the decorator or clause before it.
auto anchors_of(Statement statement) {
  const Statement parent = statement.parent();
  const Statement previous = statement.previous_sibling();
  const bool follows_on =
      previous && previous.header() != grammar::Kind::absent && !python::is_definition(previous);
  return std::pair(parent ? &parent.line() : nullptr, follows_on ? &previous.line() : nullptr);
}

void add_moved_statements(const Document& earlier, const Document& later, Change& change) {
  const Document::Shared same = ends_with_same_bytes(earlier, later, change.shared);
  const uint32_t old_end = earlier.statement_count() - same.tail;
  const uint32_t end = later.statement_count() - same.tail;
  const auto indentation = [](Statement statement) {
    const Document& document = statement.document();
    const uint32_t begin = statement.range().begin;
    const uint32_t line = document.position(begin, grammar::Encoding::utf8).line;
    return document.slice({document.line_range(line).begin, begin});
  };
  const auto add_unless_kept = [&](Statement statement, const Document& other, auto& changed) {
    const Statement twin = other.statement_of(&statement.line());
    if (!twin || anchors_of(twin) != anchors_of(statement) ||
        indentation(twin) != indentation(statement)) {
      changed.push_back(statement);
    }
  };
  for (uint32_t index = same.head; index < old_end; ++index) {
    add_unless_kept({&earlier, index}, later, change.gone);
  }
  for (uint32_t index = same.head; index < end; ++index) {
    add_unless_kept({&later, index}, earlier, change.fresh);
  }
  for (uint32_t offset = 0; offset < same.tail; ++offset) {
    const Statement old(&earlier, old_end + offset);
    const Statement now(&later, end + offset);
    if (anchors_of(old) != anchors_of(now)) {
      change.gone.push_back(old);
      change.fresh.push_back(now);
    } else if (!now.parent()) {
      break;  // nothing after a top-level statement hangs on what came before it
    }
  }
}

}  // namespace

bool Change::may_reindent(Statement definition) const {
  const uint32_t first = definition.first_decorator().index();
  // A broken line excuses the fault of the next one.
  return !shared.has_same_nesting ||
         std::ranges::binary_search(fresh, first - 1, {}, &Statement::index);
}

std::optional<Change> find_change(const Document& earlier, const Document& later) {
  Change change{.shared = later.shared_with(earlier)};
  const size_t kept = size_t{change.shared.head} + change.shared.tail;
  if (later.statement_count() > kept + most_changed_statements && kept == 0) return std::nullopt;
  (change.shared.has_same_nesting ? add_replaced_lines : add_moved_statements)(earlier, later,
                                                                               change);
  if (change.gone.size() + change.fresh.size() > most_changed_statements ||
      meaningful_comments(earlier) != meaningful_comments(later)) {
    return std::nullopt;
  }
  for (const auto* statements : {&change.gone, &change.fresh}) {
    for (const Statement statement : *statements) {
      if (python::has_file_wide_effect(statement)) return std::nullopt;
      change.parts.add_change(statement);
    }
  }
  change.parts.sort();
  return change;
}

}  // namespace tvmscript::analysis
