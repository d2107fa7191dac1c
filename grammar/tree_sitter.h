// Parses the shape of an expression with tree-sitter, once for all expressions of that shape.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/syntax.h"

namespace tvmscript::grammar {

// A shape is a string of these. It leaves out names, values and the contents of brackets, and has
// one symbol for all operators that bind alike.
enum class Symbol : char {
  operand,
  attribute,
  call,
  subscript,
  await,
  power,
  unary,
  product,
  sum,
  shift,
  bit_and,
  bit_xor,
  bit_or,
  comparison,
  logical_not,
  logical_and,
  logical_or,
  condition,
  alternative,
  lambda,
};

// One node of a tree, listed after its children. Positions count the symbols of the shape.
struct Step {
  Kind kind = Kind::absent;  // `name` stands for any operand
  uint32_t child_count = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t symbol = 0;  // the operator's
};

// Empty when the shape is not an expression.
std::vector<Step> parse_shape(std::string_view shape);

// Whether Unicode allows these characters in a name.
bool is_identifier(std::string_view word);

}  // namespace tvmscript::grammar
