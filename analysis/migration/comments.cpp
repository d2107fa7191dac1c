// Keeps the comments of text that a rule has replaced, so that no rule has to.
#include "analysis/migration/rules.h"

namespace tvmscript::analysis::migration {
namespace {

using grammar::Document;

constexpr std::string_view indentation = " \t\f";

uint32_t start_of_line(const Document& document, uint32_t offset) {
  const uint32_t line = document.position(offset, grammar::Encoding::utf8).line;
  return document.offset({line, 0}, grammar::Encoding::utf8);
}

// The nearest start of a line, at or before `offset`, that is not inside a statement.
uint32_t start_of_statement_line(const Document& document, uint32_t offset) {
  uint32_t start = start_of_line(document, offset);
  while (const Statement statement = document.statement_at(start)) {
    const Range range = statement.range();
    if (start <= range.begin || start > range.end) break;
    start = start_of_line(document, range.begin);
  }
  return start;
}

std::span<const Range> comments_within(const Document& document, Range range) {
  const std::span<const Range> all = document.comments();
  const auto first = std::ranges::lower_bound(all, range.begin, {}, &Range::begin);
  return {first, std::ranges::upper_bound(first, all.end(), range.end, {}, &Range::end)};
}

// What the edits of one statement do to its comments. One edit may write what another removes.
struct Balance {
  std::map<uint32_t, std::string> removed;  // by their places
  std::multiset<std::string> written;
  Change* change = nullptr;
};

// The indentation that the line at `start` has once the blocks around it are moved out.
std::string margin_after(const Document& document, uint32_t start,
                         const std::map<uint32_t, uint32_t>& deletions) {
  const std::string_view text = document.text();
  const size_t end = std::min(text.find_first_not_of(indentation, start), text.size());
  size_t width = end - start;
  for (auto gone = deletions.lower_bound(start); gone != deletions.end() && gone->second <= end;
       ++gone) {
    width -= gone->second - gone->first;
  }
  return std::string(text.substr(start, width));
}

}  // namespace

void keep_comments(const Rewriter& rewriter, std::vector<Change>& changes) {
  const Document& document = rewriter.document;
  std::map<uint32_t, Balance> balances;
  std::map<uint32_t, uint32_t> deletions;
  for (Change& change : changes) {
    for (const grammar::Edit& edit : change.edits) {
      if (edit.text.empty()) deletions.emplace(edit.range.begin, edit.range.end);
      const std::span<const Range> removed = comments_within(document, edit.range);
      if (removed.empty() && edit.text.find('#') == std::string::npos) continue;
      Balance& balance = balances[start_of_statement_line(document, edit.range.begin)];
      for (const Range comment : removed) {
        balance.removed.emplace(comment.begin, document.slice(comment));
        balance.change = &change;
      }
      const auto text = Document::parse(edit.text);
      for (const Range comment : text->comments()) balance.written.insert(text->slice(comment));
    }
  }
  for (auto& [start, balance] : balances) {
    const std::string margin = margin_after(document, start, deletions);
    std::string lines;
    for (const auto& [offset, comment] : balance.removed) {
      if (balance.written.extract(comment)) continue;
      lines += fmt::format("{}{}{}", margin, comment, rewriter.line_end());
    }
    if (!lines.empty()) balance.change->edits.push_back({{start, start}, std::move(lines)});
  }
}

}  // namespace tvmscript::analysis::migration
