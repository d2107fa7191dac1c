// Follows brackets and strings to the end of each logical line, and cuts it into statements.
#include "grammar/scanner.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/limits.h"

namespace tvmscript::grammar {
namespace {

// By how much each byte changes the depth of brackets, or `special`.
constexpr int8_t special = 2;
constexpr auto depth_changes = [] {
  std::array<int8_t, 256> table{};
  for (const char c : std::string_view("([{")) table[static_cast<uint8_t>(c)] = 1;
  for (const char c : std::string_view(")]}")) table[static_cast<uint8_t>(c)] = -1;
  for (const char c : std::string_view("\"'#\\;:\r\n")) table[static_cast<uint8_t>(c)] = special;
  return table;
}();

std::string_view word_at(std::string_view text, uint32_t offset) {
  return text.substr(offset, end_of_name(text, offset) - offset);
}

// The word that ends at `end`. No keyword or string prefix is longer than what this looks at.
std::string_view word_before(std::string_view text, uint32_t end) {
  uint32_t begin = end;
  while (begin > 0 && end - begin < 10 && is_name_part(text[begin - 1])) --begin;
  return text.substr(begin, end - begin);
}

// Skips blanks and the backslashes that join lines.
uint32_t end_of_space(std::string_view text, uint32_t offset) {
  offset = end_of_blanks(text, offset);
  while (byte_at(text, offset) == '\\' && is_line_end(byte_at(text, offset + 1)) &&
         after_byte(text, offset + 1) < text.size()) {
    offset = end_of_blanks(text, after_byte(text, offset + 1));
  }
  return offset;
}

uint32_t end_of_indentation(std::string_view text, uint32_t offset) {
  return end_of_blanks(text, end_of_spaces(text, offset));
}

Indentation indentation_at(std::string_view text, uint32_t offset) {
  Indentation indentation;
  indentation.columns = indentation.characters = end_of_spaces(text, offset) - offset;
  for (offset += indentation.columns; is_blank(byte_at(text, offset)); ++offset) {
    indentation.columns =
        text[offset] == '\t' ? indentation.columns / 8 * 8 + 8 : indentation.columns + 1;
    ++indentation.characters;
    if (text[offset] == '\f') indentation = {};
  }
  return indentation;
}

// `match` and `case` are names too; `Scanner::add_header` decides.
Kind header_at(std::string_view text, uint32_t offset) {
  if (text[offset] == '@') return byte_at(text, offset + 1) == '=' ? Kind::absent : Kind::decorator;
  std::string_view word = word_at(text, offset);
  if (word == "async") {
    word = word_at(text, end_of_space(text, offset + word.size()));
    if (word != "def" && word != "for" && word != "with") return Kind::absent;
  }
  switch (word_kind(word)) {
    case TokenKind::def_keyword:
      return Kind::function_definition;
    case TokenKind::class_keyword:
      return Kind::class_definition;
    case TokenKind::if_keyword:
      return Kind::if_header;
    case TokenKind::elif_keyword:
      return Kind::elif_header;
    case TokenKind::else_keyword:
      return Kind::else_header;
    case TokenKind::for_keyword:
      return Kind::for_header;
    case TokenKind::while_keyword:
      return Kind::while_header;
    case TokenKind::with_keyword:
      return Kind::with_header;
    case TokenKind::try_keyword:
      return Kind::try_header;
    case TokenKind::except_keyword:
      return Kind::except_header;
    case TokenKind::finally_keyword:
      return Kind::finally_header;
    default:
      return word == "match"  ? Kind::match_header
             : word == "case" ? Kind::case_header
                              : Kind::absent;
  }
}

// Of a line that starts with `case`: no pattern starts with a dot, or has one after its brackets.
bool is_target(const std::vector<Token>& tokens) {
  const bool has_brackets = tokens[1].next > 2;
  return tokens[has_brackets ? tokens[1].next : 1].kind == TokenKind::dot;
}

bool only_starts_statements(TokenKind kind) {
  using enum TokenKind;
  constexpr std::array kinds = {assert_keyword,  break_keyword,  class_keyword,    continue_keyword,
                                def_keyword,     del_keyword,    elif_keyword,     except_keyword,
                                finally_keyword, global_keyword, nonlocal_keyword, import_keyword,
                                pass_keyword,    raise_keyword,  return_keyword,   try_keyword,
                                while_keyword,   with_keyword};
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

}  // namespace

Scanner::Scanner(std::string_view text, uint32_t offset, std::vector<ScannedStatement>& statements,
                 std::vector<Range>& comments)
    : text_(text), offset_(offset), statements_(statements), comments_(comments) {
  if (offset == 0 && text.starts_with(byte_order_mark)) offset_ = byte_order_mark.size();
}

bool Scanner::scan_line() {
  if (!skip_to_code()) return false;
  const uint32_t begin = offset_;
  header_ = header_at(text_, begin);
  depth_ = 0;
  last_ = begin;
  reach_ = 0;
  fallback_.reset();
  is_fallback_final_ = false;
  separators_.clear();
  scan_code();
  offset_ = after_byte(text_, offset_);
  reach_ = std::max(reach_, offset_ + 1);
  split(begin);
  return true;
}

bool Scanner::skip_to_code() {
  while (offset_ < text_.size()) {
    indentation_ = indentation_at(text_, offset_);
    const uint32_t first = end_of_indentation(text_, offset_);
    offset_ = end_of_space(text_, first);
    if (offset_ > first && indentation_.columns == 0) {
      indentation_ = indentation_at(text_, after_byte(text_, first + 1));
    }
    if (byte_at(text_, offset_) == '#') {
      comments_.push_back({offset_, end_of_line(text_, offset_)});
      offset_ = comments_.back().end;
    } else if (offset_ < text_.size() && !is_line_end(text_[offset_])) {
      return true;
    }
    offset_ = next_line(text_, offset_);
  }
  return false;
}

// Most bytes pass through this loop, so it branches only to stop.
void Scanner::skip_ordinary_bytes() {
  uint32_t end = offset_;
  int depth = static_cast<int>(depth_);
  for (; end < text_.size() && depth_changes[static_cast<uint8_t>(text_[end])] != special; ++end) {
    depth = std::max(depth + depth_changes[static_cast<uint8_t>(text_[end])], 0);
  }
  depth_ = depth;
  uint32_t last = end;
  while (last > offset_ && is_blank(text_[last - 1])) --last;
  if (last > offset_) last_ = last;
  offset_ = end;
}

// Stops at the line end that finishes the logical line.
void Scanner::scan_code() {
  for (skip_ordinary_bytes(); offset_ < text_.size(); skip_ordinary_bytes()) {
    switch (text_[offset_]) {
      case '\n':
      case '\r':
        if (depth_ == 0) return;
        if (!continues_after_line_end()) return fall_back();
        continue;
      case '#':
        comments_.push_back({offset_, end_of_line(text_, offset_)});
        offset_ = comments_.back().end;
        continue;
      case '"':
      case '\'':
        if (!scan_string()) return fall_back();
        continue;
      case '\\':
        if (const uint32_t next = end_of_space(text_, offset_); next > offset_) {
          offset_ = next;
          continue;
        }
        // A stray one must not let the quotes that it would escape in a string open another.
        if (is_quote(byte_at(text_, offset_ + 1))) ++offset_;
        break;
      default:
        if (depth_ == 0) separators_.push_back({last_, offset_});
    }
    last_ = ++offset_;
  }
  if (depth_ > 0) fall_back();
}

// False when triple quotes never close. The string is then taken to be the lines indented under it.
bool Scanner::scan_string() {
  const StringPrefix prefix = string_prefix(word_before(text_, offset_)).value_or(StringPrefix());
  const StringExtent extent = string_extent(text_, offset_, prefix);
  reach_ = std::max(reach_, extent.reach);
  if (extent.is_closed || opening_quotes(text_, offset_).size() == 1) {
    last_ = offset_ = extent.end;
    return true;
  }
  last_ = offset_ = end_of_line(text_, offset_);
  for (uint32_t line = next_line(text_, offset_); line < text_.size();
       line = next_line(text_, line)) {
    const uint32_t end = end_of_line(text_, line);
    if (end_of_blanks(text_, line) == end) continue;
    if (indentation_at(text_, line).columns <= indentation_.columns) break;
    last_ = offset_ = end;
  }
  return false;
}

// Steps over a line end inside brackets, unless what follows proves that they were left open.
bool Scanner::continues_after_line_end() {
  const uint32_t line = after_byte(text_, offset_);
  const uint32_t first = end_of_indentation(text_, line);
  const char c = byte_at(text_, first);
  reach_ = std::max(reach_, end_of_name(text_, end_of_space(text_, end_of_name(text_, first))) + 4);
  if (first < text_.size() && c != '#' && !is_line_end(c)) {
    const uint32_t columns = indentation_at(text_, line).columns;
    const bool is_indented =
        columns > indentation_.columns || (columns == indentation_.columns && is_closer(c));
    const bool is_proved = depth_ > bracket_limit || starts_statement(first, is_indented);
    if (!is_fallback_final_) move_fallback(first, is_indented && !is_proved);
    if (is_proved) return false;
  }
  offset_ = first;
  return true;
}

// At a line end inside brackets; the next line starts at `next`. A statement keeps the lines that
// are indented under it. A header, whose block is indented too, keeps those that look like its own.
void Scanner::move_fallback(uint32_t next, bool may_continue) {
  const bool is_header = opens_block(header_);
  const char last = text_[last_ - 1];
  if (!fallback_ || !is_header || last == ',' || last == ':') fallback_ = Fallback{offset_, last_};
  is_fallback_final_ =
      !may_continue || (is_header && (last == ':' || opens_block(header_at(text_, next))));
}

// Whether no expression can go on with the word at `offset`. On an indented line, two values in a
// row more likely lack a comma.
bool Scanner::starts_statement(uint32_t offset, bool is_indented) const {
  const std::string_view word = word_at(text_, offset);
  const TokenKind kind = word_kind(word);
  if (kind != TokenKind::name) return only_starts_statements(kind);
  if (is_indented || word.empty() || is_quote(byte_at(text_, offset + word.size()))) return false;
  const char before = text_[last_ - 1];
  return is_closer(before) || is_quote(before) ||
         (is_name_part(before) && word_kind(word_before(text_, last_)) == TokenKind::name);
}

void Scanner::fall_back() {
  reach_ = std::max(reach_, after_byte(text_, offset_) + 1);
  if (!is_fallback_final_) return;
  offset_ = fallback_->line_end;
  last_ = fallback_->last;
  while (!comments_.empty() && comments_.back().begin > offset_) comments_.pop_back();
  while (!separators_.empty() && separators_.back().end > offset_) separators_.pop_back();
}

void Scanner::split(uint32_t begin) {
  Placement placement = Placement::starts_line;
  if (const uint32_t end = header_ == Kind::absent ? begin : add_header(begin); end > begin) {
    begin = end_of_space(text_, end);
    placement = Placement::after_colon;
  }
  for (const Range separator : separators_) {
    // A semicolon that follows no statement stays in the next one, which then fails to parse.
    if (text_[separator.end] != ';' || separator.begin <= begin) continue;
    add({begin, separator.begin}, Kind::absent, placement);
    begin = end_of_space(text_, separator.end + 1);
    placement = Placement::after_semicolon;
  }
  if (begin < last_) add({begin, last_}, Kind::absent, placement);
}

// Returns the header's end, or `begin` when the line turns out to have none.
uint32_t Scanner::add_header(uint32_t begin) {
  const bool is_soft = header_ == Kind::match_header || header_ == Kind::case_header;
  uint32_t end = last_;
  const bool ends_at_only_colon = separators_.size() == 1 && separators_[0].end + 1 == last_;
  if (is_soft || (header_ != Kind::decorator && !separators_.empty() && !ends_at_only_colon)) {
    tokenize(text_.substr(begin, last_ - begin), tokens_);
    const std::vector<Token>& tokens = tokens_.list;
    const auto ends_search = [&](TokenKind kind) {
      return kind == TokenKind::end || kind == TokenKind::colon ||
             (is_soft && kind == TokenKind::equals);
    };
    uint32_t index = 0;
    while (!ends_search(tokens[index].kind)) index = tokens[index].next;
    const bool has_colon = tokens[index].kind == TokenKind::colon;
    if (has_colon) end = begin + tokens[index].end;
    if (is_soft && (!has_colon || index == 1)) return begin;
    if (header_ == Kind::match_header ? end != last_ : is_soft && is_target(tokens)) return begin;
  }
  add({begin, end}, header_, Placement::starts_line);
  return end;
}

void Scanner::add(Range range, Kind header, Placement placement) {
  statements_.push_back({range, offset_, reach_, indentation_, header, placement});
}

}  // namespace tvmscript::grammar
