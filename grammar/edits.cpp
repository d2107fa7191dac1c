// Applies edits to text, and finds the edit between two texts.
#include "grammar/edits.h"

#include <algorithm>

#include "grammar/characters.h"

namespace tvmscript::grammar {
namespace {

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

}  // namespace tvmscript::grammar
