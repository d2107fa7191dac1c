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

uint32_t width_of(std::string_view text, Encoding encoding) {
  if (has_only_ascii(text)) return text.size();
  uint32_t width = 0;
  for (const char byte : text) width += width_of(byte, encoding);
  return width;
}

}  // namespace

void add_line_starts(std::string_view text, Range range, std::vector<uint32_t>& starts) {
  const std::string_view part = text.substr(0, range.end);
  // Two searches for one byte each are far quicker than one for either.
  size_t feed = part.find('\n', range.begin);
  size_t carriage = part.find('\r', range.begin);
  while (std::min(feed, carriage) != std::string_view::npos) {
    if (feed < carriage) {
      starts.push_back(feed + 1);
      feed = part.find('\n', feed + 1);
    } else {
      if (byte_at(text, carriage + 1) != '\n') starts.push_back(carriage + 1);
      carriage = part.find('\r', carriage + 1);
    }
  }
}

uint32_t Document::line_count() const { return contents_->line_starts.size(); }

Range Document::line_range(uint32_t line) const {
  if (line >= line_count()) return {size(), size()};
  Range range{contents_->line_starts[line],
              line + 1 < line_count() ? contents_->line_starts[line + 1] : size()};
  while (range.end > range.begin && is_line_end(contents_->text.stored(range.end - 1))) --range.end;
  constexpr auto mark = static_cast<uint32_t>(byte_order_mark.size());
  if (line == 0 && slice({0, mark}) == byte_order_mark) range.begin = mark;
  return range;
}

Position Document::position(uint32_t offset, Encoding encoding) const {
  Position position{
      contents_->line_starts.count_before([&](uint32_t start) { return start <= offset; }) - 1};
  Range before{contents_->line_starts[position.line], offset};
  // Only a byte-order mark, the middle of a CRLF and the end of the text need a look at the text.
  if (position.line == 0 || position.line + 1 == line_count() ||
      contents_->line_starts[position.line + 1] == offset + 1) {
    const Range line = line_range(position.line);
    before = {line.begin, std::clamp(offset, line.begin, line.end)};
  }
  if (encoding == Encoding::utf8 || contents_->is_all_ascii) {
    return {position.line, before.end - before.begin};
  }
  constexpr uint32_t block = 1024;
  if (before.end - before.begin < 16 * block) {
    contents_->text.for_each_run(before, [&](const char* first, const char* end) {
      position.column += width_of(std::string_view(first, end), encoding);
    });
    return position;
  }

  // One line may hold thousands of places, and each must not count it from its start.
  auto& widths =
      encoding == Encoding::utf16 ? contents_->utf16_widths : contents_->code_point_widths;
  std::call_once(widths.is_counted, [&] {
    widths.before.push_back(0);
    for (std::string_view rest = text(); rest.size() >= block; rest.remove_prefix(block)) {
      widths.before.push_back(widths.before.back() + width_of(rest.substr(0, block), encoding));
    }
  });
  const auto width_before = [&](uint32_t end) {
    return widths.before[end / block] +
           width_of(text().substr(end - end % block, end % block), encoding);
  };
  return {position.line, width_before(before.end) - width_before(before.begin)};
}

// A column inside a character gives that character's start.
uint32_t Document::offset(Position position, Encoding encoding) const {
  const Range line = line_range(position.line);
  if (contents_->is_all_ascii) return line.begin + std::min(position.column, line.end - line.begin);
  const std::string text = slice(line);
  uint32_t offset = 0;
  for (uint32_t column = 0; offset < text.size(); ++offset) {
    column += width_of(text[offset], encoding);
    if (column > position.column) break;
  }
  while (offset > 0 && continues_character(byte_at(text, offset))) --offset;
  return line.begin + offset;
}

}  // namespace tvmscript::grammar
