// Python's tokens, with each bracket tied to its partner.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grammar/syntax.h"

namespace tvmscript::grammar {

enum class TokenKind : uint8_t {
  end,
  invalid,
  name,
  integer,
  floating,
  imaginary,
  string,
  bytes,
  ellipsis,
  open_parenthesis,
  open_bracket,
  open_brace,
  close,  // of any bracket, f-string or replacement field
  comma,
  colon,
  dot,
  arrow,
  equals,
  walrus,
  exclamation,
  sign,       // an operator written in symbols
  augmented,  // the same, followed by `=`
  open_string,
  string_text,
  open_field,
  format_colon,

  false_keyword,
  none_keyword,
  true_keyword,
  and_keyword,
  as_keyword,
  assert_keyword,
  async_keyword,
  await_keyword,
  break_keyword,
  class_keyword,
  continue_keyword,
  def_keyword,
  del_keyword,
  elif_keyword,
  else_keyword,
  except_keyword,
  finally_keyword,
  for_keyword,
  from_keyword,
  global_keyword,
  if_keyword,
  import_keyword,
  in_keyword,
  is_keyword,
  lambda_keyword,
  nonlocal_keyword,
  not_keyword,
  or_keyword,
  pass_keyword,
  raise_keyword,
  return_keyword,
  try_keyword,
  while_keyword,
  with_keyword,
  yield_keyword,
};

struct Token {
  TokenKind kind = TokenKind::end;
  Operator op = Operator::none;
  uint32_t begin = 0;
  uint32_t end = 0;
  // The next token at this depth: past the partner of a bracket, and past the colon of a `lambda`.
  uint32_t next = 0;
};

struct Mistake {
  Range range;
  std::string message;
};

struct Tokens {
  std::vector<Token> list;  // the last is of kind `end`
  std::vector<Range> comments;
  std::optional<Mistake> mistake;  // the first; an `invalid` token stands in its place
};

// Reuses the memory of `tokens`.
void tokenize(std::string_view text, Tokens& tokens);

// A keyword's kind, else `name`.
TokenKind word_kind(std::string_view word);

struct StringPrefix {
  bool is_raw = false;
  bool is_bytes = false;
  bool is_formatted = false;
};

// Nothing when `word` is an ordinary name.
std::optional<StringPrefix> string_prefix(std::string_view word);

// One or three quotes.
std::string_view opening_quotes(std::string_view text, uint32_t quote);

struct StringExtent {
  uint32_t end = 0;
  uint32_t reach = 0;  // no byte from here on was looked at
  bool is_closed = false;
};

// Of the literal whose first quote is at `quote`.
StringExtent string_extent(std::string_view text, uint32_t quote, StringPrefix prefix);

}  // namespace tvmscript::grammar
