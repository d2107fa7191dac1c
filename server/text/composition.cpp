// Relates places and edits in an edited text to the text before.
#include "server/text/composition.h"

#include <algorithm>

namespace tvmscript::server {
namespace {

using grammar::Edit;
using grammar::Range;

// `from` and `to` are the same edits' ranges on the two sides. Edits that touch `range` are taken
// in.
Range translate(Range range, std::span<const Range> from, std::span<const Range> to) {
  const auto first = static_cast<size_t>(
      std::ranges::partition_point(from, [&](Range edit) { return edit.end < range.begin; }) -
      from.begin());
  const auto end = static_cast<size_t>(
      std::ranges::partition_point(from, [&](Range edit) { return edit.begin <= range.end; }) -
      from.begin());
  const auto past = [&](size_t count, uint32_t offset) {
    if (count == 0) return offset;
    return to[count - 1].end + (offset - std::min(offset, from[count - 1].end));
  };
  const bool starts_in_edit = first < end && from[first].begin <= range.begin;
  return {starts_in_edit ? to[first].begin : past(first, range.begin), past(end, range.end)};
}

}  // namespace

EditMap::EditMap(std::span<const Edit> edits) {
  for (const Edit& edit : edits) {
    const uint32_t begin = written_.empty()
                               ? edit.range.begin
                               : written_.back().end + (edit.range.begin - replaced_.back().end);
    replaced_.push_back(edit.range);
    written_.push_back({begin, begin + static_cast<uint32_t>(edit.text.size())});
  }
}

Range EditMap::forward(Range range) const { return translate(range, replaced_, written_); }

Range EditMap::back(Range range) const { return translate(range, written_, replaced_); }

std::vector<Edit> EditMap::followed_by(std::span<const Edit> later, std::string_view edited) const {
  std::vector<Range> touched = written_;
  for (const Edit& edit : later) touched.push_back(edit.range);
  std::ranges::sort(touched, {}, &Range::begin);

  std::vector<Edit> combined;
  auto next = later.begin();
  for (size_t index = 0; index < touched.size();) {
    Range run = touched[index];
    for (; index < touched.size() && touched[index].begin <= run.end; ++index) {
      run.end = std::max(run.end, touched[index].end);
    }
    std::string text;
    uint32_t copied = run.begin;
    for (; next != later.end() && next->range.begin <= run.end; ++next) {
      text.append(edited.substr(copied, next->range.begin - copied)).append(next->text);
      copied = next->range.end;
    }
    combined.push_back({back(run), text.append(edited.substr(copied, run.end - copied))});
  }
  return combined;
}

}  // namespace tvmscript::server
