// Converts between byte offsets and the lines and columns of editors.
#include <algorithm>

#include "grammar/characters.h"
#include "grammar/contents.h"

namespace tvmscript::grammar {
namespace {

// The first byte of a character counts for all of it, except in UTF-8.
uint32_t width_of(char byte, Encoding encoding) {
  if (encoding == Encoding::utf8) return 1;
  if (continues_character(byte)) return 0;
  return encoding == Encoding::utf16 && static_cast<uint8_t>(byte) >= 0xF0 ? 2 : 1;
}

}  // namespace

void Document::Contents::add_line_starts(uint32_t begin, uint32_t end) {
  const std::string_view part = std::string_view(text).substr(0, end);
  // Two searches for one byte each are far quicker than one for either.
  size_t feed = part.find('\n', begin);
  size_t carriage = part.find('\r', begin);
  while (std::min(feed, carriage) != std::string_view::npos) {
    if (feed < carriage) {
      line_starts.push_back(feed + 1);
      feed = part.find('\n', feed + 1);
    } else {
      if (byte_at(text, carriage + 1) != '\n') line_starts.push_back(carriage + 1);
      carriage = part.find('\r', carriage + 1);
    }
  }
}

uint32_t Document::line_count() const { return contents_->line_starts.size(); }

Range Document::line_range(uint32_t line) const {
  const std::string_view whole = text();
  const auto size = static_cast<uint32_t>(whole.size());
  if (line >= line_count()) return {size, size};
  Range range{contents_->line_starts[line],
              line + 1 < line_count() ? contents_->line_starts[line + 1] : size};
  while (range.end > range.begin && is_line_end(whole[range.end - 1])) --range.end;
  if (line == 0 && whole.starts_with(byte_order_mark)) range.begin = byte_order_mark.size();
  return range;
}

Position Document::position(uint32_t offset, Encoding encoding) const {
  const auto& starts = contents_->line_starts;
  Position position{static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), offset) -
                                          starts.begin() - 1)};
  const Range line = line_range(position.line);
  for (const char byte :
       text().substr(line.begin, std::clamp(offset, line.begin, line.end) - line.begin)) {
    position.column += width_of(byte, encoding);
  }
  return position;
}

// A column inside a character gives that character's start.
uint32_t Document::offset(Position position, Encoding encoding) const {
  const std::string_view whole = text();
  const Range line = line_range(position.line);
  uint32_t offset = line.begin;
  for (uint32_t column = 0; offset < line.end; ++offset) {
    column += width_of(whole[offset], encoding);
    if (column > position.column) break;
  }
  while (offset > line.begin && continues_character(byte_at(whole, offset))) --offset;
  return offset;
}

}  // namespace tvmscript::grammar
