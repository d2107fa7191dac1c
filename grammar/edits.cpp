// Edits text, and derives the next version of a document by rescanning only around an edit.
#include "grammar/edits.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/contents.h"

namespace tvmscript::grammar {
namespace {

// How many of the first elements satisfy `is_before`.
template <typename Element, typename Predicate>
uint32_t count_before(const std::vector<Element>& elements, Predicate is_before) {
  return std::partition_point(elements.begin(), elements.end(), is_before) - elements.begin();
}

// Sizes are unsigned, so `growth` wraps around when the text shrinks, and sums come out right.
Range moved(Range range, uint32_t growth) { return {range.begin + growth, range.end + growth}; }

bool is_boundary(std::string_view text, size_t offset) {
  return offset == 0 ||
         (!continues_character(byte_at(text, offset)) && text.substr(offset - 1, 2) != "\r\n");
}

}  // namespace

Edit narrowed_edit(std::string_view before, std::string_view after) {
  size_t head = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
                before.begin();
  while (!is_boundary(before, head) || !is_boundary(after, head)) --head;
  size_t tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
          .first -
      before.rbegin();
  while (!is_boundary(before, before.size() - tail) || !is_boundary(after, after.size() - tail))
    --tail;
  return {{static_cast<uint32_t>(head), static_cast<uint32_t>(before.size() - tail)},
          std::string(after.substr(head, after.size() - tail - head))};
}

std::string apply_edits(std::string_view text, std::vector<Edit> edits) {
  std::stable_sort(edits.begin(), edits.end(), [](const Edit& left, const Edit& right) {
    return std::pair(left.range.begin, left.range.end) <
           std::pair(right.range.begin, right.range.end);
  });
  size_t capacity = text.size();
  for (const Edit& edit : edits) capacity += edit.text.size();
  std::string result;
  result.reserve(capacity);
  size_t copied = 0;
  for (const Edit& edit : edits) {
    const size_t begin = std::clamp<size_t>(edit.range.begin, copied, text.size());
    result.append(text.substr(copied, begin - copied)).append(edit.text);
    copied = std::clamp<size_t>(edit.range.end, begin, text.size());
  }
  result.append(text.substr(copied));
  return result;
}

std::shared_ptr<const Document> Document::edited(const Edit& edit) const {
  const Contents& old = *contents_;
  const auto size = static_cast<uint32_t>(old.text.size());
  const uint32_t begin = std::min(edit.range.begin, size);
  const Range replaced{begin, std::clamp(edit.range.end, begin, size)};
  auto contents = std::make_unique<Contents>();
  contents->text = apply_edits(old.text, {edit});
  const uint32_t growth = contents->text.size() - size;
  contents->move_line_starts(old, replaced, growth);
  const Range rescanned = contents->rescan(old, replaced, growth);
  contents->share_lines(old, rescanned, replaced, growth);
  contents->complete();
  return std::shared_ptr<const Document>(new Document(std::move(contents)));
}

// A line start depends on the bytes on both sides of it, since "\r\n" is one line end.
void Document::Contents::move_line_starts(const Contents& old, Range replaced, uint32_t growth) {
  const uint32_t last_kept = std::max(replaced.begin, 1U) - 1;
  const uint32_t kept =
      count_before(old.line_starts, [&](uint32_t start) { return start <= last_kept; });
  const uint32_t resumed =
      count_before(old.line_starts, [&](uint32_t start) { return start <= replaced.end; });
  line_starts.reserve(old.line_starts.size() + 1);
  line_starts.assign(old.line_starts.begin(), old.line_starts.begin() + kept);
  add_line_starts(last_kept, replaced.end + growth);
  for (const uint32_t start : std::span(old.line_starts).subspan(resumed))
    line_starts.push_back(start + growth);
}

// Scans from the first logical line that saw the replaced text, until a line after the edit ends
// where an old one did. Returns the indices of the old statements that were read again.
Range Document::Contents::rescan(const Contents& old, Range replaced, uint32_t growth) {
  const auto first = std::find_if(
      old.statements.begin(), old.statements.end(),
      [&](const ScannedStatement& statement) { return statement.reach > replaced.begin; });
  const uint32_t start = first == old.statements.begin() ? 0 : first[-1].line_end;
  const auto comments_before = [&](uint32_t offset) {
    return count_before(old.comments, [&](Range comment) { return comment.begin < offset; });
  };
  statements.reserve(old.statements.size() + 1);
  statements.assign(old.statements.begin(), first);
  comments.assign(old.comments.begin(), old.comments.begin() + comments_before(start));
  const auto kept = static_cast<uint32_t>(statements.size());
  for (Scanner scanner(text, start, statements, comments); scanner.scan_line();) {
    if (scanner.offset() <= replaced.end + growth) continue;
    const uint32_t old_offset = scanner.offset() - growth;
    const uint32_t resumed = count_before(old.statements, [&](const ScannedStatement& statement) {
      return statement.line_end <= old_offset;
    });
    if (resumed == 0 || old.statements[resumed - 1].line_end != old_offset) continue;
    for (ScannedStatement statement : std::span(old.statements).subspan(resumed)) {
      statement.range = moved(statement.range, growth);
      statement.line_end += growth;
      statement.reach += growth;
      statements.push_back(statement);
    }
    for (const Range comment : std::span(old.comments).subspan(comments_before(old_offset))) {
      comments.push_back(moved(comment, growth));
    }
    return {kept, resumed};
  }
  return {kept, static_cast<uint32_t>(old.statements.size())};
}

void Document::Contents::share_lines(const Contents& old, Range rescanned, Range replaced,
                                     uint32_t growth) {
  const uint32_t added = statements.size() - old.statements.size();
  lines.reserve(statements.size());
  lines.assign(old.lines.begin(), old.lines.begin() + rescanned.begin);
  lines.resize(rescanned.end + added);
  lines.insert(lines.end(), old.lines.begin() + rescanned.end, old.lines.end());
  statement_by_line_id = old.statement_by_line_id;
  for (uint32_t& index : statement_by_line_id) {
    if (index == no_statement || index < rescanned.begin) continue;
    index = index < rescanned.end ? no_statement : index + added;
  }
  for (uint32_t index = rescanned.begin; index < rescanned.end; ++index) {
    const ScannedStatement& before = old.statements[index];
    if (before.range.end > replaced.begin && before.range.begin < replaced.end) continue;
    const Range range =
        before.range.end <= replaced.begin ? before.range : moved(before.range, growth);
    const uint32_t now = count_before(statements, [&](const ScannedStatement& statement) {
      return statement.range.begin < range.begin;
    });
    if (now < statements.size() && statements[now].range == range &&
        statements[now].header == before.header) {
      lines[now] = old.lines[index];
      statement_by_line_id[lines[now]->id_] = now;
    }
  }
}

}  // namespace tvmscript::grammar
