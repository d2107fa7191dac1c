// The tokens of string literals, with the replacement fields of f-strings.
#include <fmt/core.h>

#include <algorithm>

#include "grammar/lexer.h"

namespace tvmscript::grammar {
namespace {

StringExtent plain_extent(std::string_view text, uint32_t quote) {
  const std::string_view quotes = opening_quotes(text, quote);
  uint32_t offset = quote + quotes.size();
  while ((offset = find_any_byte(text, offset, quotes[0], '\\', '\n', '\r')) < text.size()) {
    const char c = text[offset];
    if (c == quotes[0] && (quotes.size() == 1 || text.substr(offset, 3) == quotes)) {
      const uint32_t end = offset + quotes.size();
      return {end, end + 1, true};
    }
    if (is_line_end(c) && quotes.size() == 1) break;
    offset = c == '\\' ? after_byte(text, offset + 1) : offset + 1;
  }
  return {offset, offset + 1, false};
}

// `escape` starts after the backslash.
bool is_valid_escape(std::string_view escape, bool is_bytes) {
  const char letter = byte_at(escape, 0);
  if (is_bytes && letter != 'x') return true;
  if (letter == 'N') {
    const size_t close = escape.find('}');
    return byte_at(escape, 1) == '{' && close != std::string_view::npos && close > 2;
  }
  const size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
  uint32_t value = 0;
  for (size_t index = 1; index <= digits; ++index) {
    const int digit = digit_value(byte_at(escape, index));
    if (digit == 16) return false;
    value = value * 16 + digit;
  }
  return value <= 0x10FFFF;
}

}  // namespace

std::optional<StringPrefix> string_prefix(std::string_view word) {
  if (word.size() > 2) return std::nullopt;
  StringPrefix prefix;
  for (const char c : word) {
    prefix.is_raw |= to_lower(c) == 'r';
    prefix.is_bytes |= to_lower(c) == 'b';
    prefix.is_formatted |= to_lower(c) == 'f' || to_lower(c) == 't';
    prefix.is_template |= to_lower(c) == 't';
  }
  const size_t letters = (prefix.is_raw ? 1 : 0) + (prefix.is_bytes || prefix.is_formatted ? 1 : 0);
  if (letters == word.size() || word == "u" || word == "U") return prefix;
  return std::nullopt;
}

std::string_view opening_quotes(std::string_view text, uint32_t quote) {
  const char c = text[quote];
  return text.substr(quote, byte_at(text, quote + 1) == c && byte_at(text, quote + 2) == c ? 3 : 1);
}

StringExtent string_extent(std::string_view text, uint32_t quote, StringPrefix prefix) {
  if (!prefix.is_formatted) return plain_extent(text, quote);
  Tokens unused;
  return Lexer(text, quote, unused).read_string(quote, prefix);
}

StringExtent Lexer::read_string(uint32_t begin, StringPrefix prefix) {
  const uint32_t quote = offset_;
  const Quoting quoting{opening_quotes(text_, quote), prefix, begin};
  const uint32_t token_count = tokens_.list.size();
  const uint32_t outer_innermost = innermost_;
  const uint32_t outer_depth = depth_;
  if (field_depth_ == 0) has_failed_ = false;
  if (prefix.is_formatted) {
    read_formatted_string(quoting);
    if (!has_failed_ || field_depth_ > 0) return {offset_, offset_ + 1, true};
    // A broken f-string most likely ends where a plain one would.
    tokens_.list.resize(token_count);
    innermost_ = outer_innermost;
    depth_ = outer_depth;
  }
  StringExtent extent = plain_extent(text_, quote);
  if (prefix.is_formatted) extent.reach = std::max(extent.reach, next_line(text_, offset_) + 1);
  offset_ = extent.end;
  if (extent.is_closed) {
    check_contents({quote, offset_}, prefix);
  } else {
    report_unclosed(quoting);
  }
  add(has_failed_       ? TokenKind::invalid
      : prefix.is_bytes ? TokenKind::bytes
                        : TokenKind::string,
      begin);
  return extent;
}

void Lexer::report_unclosed(const Quoting& quoting) {
  report({quoting.begin, end_of_line(text_, quoting.begin)},
         fmt::format("this string is never closed with {}", quoting.quotes));
}

void Lexer::check_contents(Range contents, StringPrefix prefix) {
  if (!prefix.is_bytes && part_of(text_, contents).find('\\') == std::string_view::npos) return;
  for (uint32_t offset = contents.begin; offset < contents.end; ++offset) {
    if (prefix.is_bytes && !is_ascii(text_[offset])) {
      return report(contents, "a bytes literal can only hold ASCII characters");
    }
    if (text_[offset] != '\\' || prefix.is_raw) continue;
    if (!is_valid_escape(text_.substr(offset + 1, contents.end - offset - 1), prefix.is_bytes)) {
      return report({offset, offset + 2},
                    fmt::format("malformed `{}` escape", text_.substr(offset, 2)));
    }
    if (byte_at(text_, offset + 1) == '\\') ++offset;
  }
}

void Lexer::read_formatted_string(const Quoting& quoting) {
  const uint32_t length = offset_ + quoting.quotes.size() - quoting.begin;
  offset_ = quoting.begin;
  open(quoting.prefix.is_template ? TokenKind::open_template : TokenKind::open_string, length);
  read_formatted_text(quoting, 0);
  if (has_failed_) return;
  if (!text_.substr(offset_).starts_with(quoting.quotes)) return report_unclosed(quoting);
  take(TokenKind::close, quoting.quotes.size());
  tie_to_last_token();
}

// Reads text and fields up to the closing quotes, or to the `}` that ends a format.
void Lexer::read_formatted_text(const Quoting& quoting, int open_formats) {
  const bool is_format = open_formats > 0;
  uint32_t begin = offset_;
  const auto add_text = [&] {
    if (offset_ == begin) return;
    check_contents({begin, offset_}, quoting.prefix);
    add(TokenKind::string_text, begin);
  };
  while (!has_failed_ && !is_at_end() && !text_.substr(offset_).starts_with(quoting.quotes)) {
    const char c = peek();
    if ((is_line_end(c) && quoting.quotes.size() == 1) || (c == '}' && is_format)) break;
    if (c == '\\') {
      skip_formatted_escape(quoting);
    } else if (c != '{' && c != '}') {
      ++offset_;
    } else if (peek(1) == c && !is_format) {
      offset_ += 2;
    } else if (c == '}') {
      report({offset_, offset_ + 1}, "a `}` in the text of an f-string is written `}}`");
    } else {
      add_text();
      read_field(quoting, open_formats);
      begin = offset_;
    }
  }
  add_text();
}

void Lexer::skip_formatted_escape(const Quoting& quoting) {
  ++offset_;
  if (!quoting.prefix.is_raw && peek() == 'N' && peek(1) == '{') {
    offset_ += 2;
    while (is_name_part(peek()) || peek() == ' ' || peek() == '-') ++offset_;
    if (peek() == '}') ++offset_;
  } else if (peek() != '{' && peek() != '}') {
    offset_ = after_byte(text_, offset_);
  }
}

void Lexer::read_field(const Quoting& quoting, int open_formats) {
  const Range brace{offset_, offset_ + 1};
  if (open_formats > 2) return report(brace, "the formats of an f-string nest at most 2 deep");
  open(TokenKind::open_field, 1);
  const uint32_t field = innermost_;
  ++field_depth_;
  for (skip_space(); !has_failed_ && !is_at_end(); skip_space()) {
    if (peek() == ':' && innermost_ != field && tokens_.list[innermost_].next == field) {
      drop_open_lambdas();
    }
    if (innermost_ == field && (peek() == '}' || peek() == ':')) break;
    // No string can follow a value, so these quotes were meant to end the f-string.
    if (peek() == quoting.quotes[0] && tokens_.list.back().kind == TokenKind::name) break;
    if (innermost_ == field && peek() == '!' && peek(1) != '=' &&
        (std::string_view("sra").find(peek(1)) == std::string_view::npos ||
         is_name_part(peek(2)))) {
      report({offset_, offset_ + 1}, "`!` in an f-string must be followed by `s`, `r` or `a`");
    }
    read_token();
  }
  if (!has_failed_ && peek() == ':') {
    take(TokenKind::format_colon, 1);
    read_formatted_text(quoting, open_formats + 1);
    skip_space();
  }
  --field_depth_;
  if (!has_failed_ && peek() == '}') return close();
  report(brace, "this `{` of an f-string is never closed");
}

}  // namespace tvmscript::grammar
