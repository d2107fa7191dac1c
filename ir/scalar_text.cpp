// Short text of scalar expressions, for messages.
#include <fmt/core.h>

#include "ir/buffer.h"
#include "ir/scalar.h"

namespace tvmscript::ir {
namespace {

using Kind = Scalar::Kind;

constexpr size_t longest_text = 160;
constexpr int atom_precedence = 9;

struct Spelling {
  std::string_view text;
  int precedence = atom_precedence;  // an atom is written as a call of `text`
};

Spelling spelling_of(const Scalar& scalar) {
  switch (scalar.kind) {
    case Kind::logical_or:
      return {"or", 1};
    case Kind::logical_and:
      return {"and", 2};
    case Kind::logical_not:
      return {"not", 3};
    case Kind::equal:
      return {"==", 4};
    case Kind::not_equal:
      return {"!=", 4};
    case Kind::less:
      return {"<", 4};
    case Kind::less_equal:
      return {"<=", 4};
    case Kind::greater:
      return {">", 4};
    case Kind::greater_equal:
      return {">=", 4};
    case Kind::add:
      return {"+", 5};
    case Kind::subtract:
      return {"-", 5};
    case Kind::multiply:
      return {"*", 6};
    case Kind::divide:
      return {"/", 6};
    case Kind::floor_divide:
      return {"//", 6};
    case Kind::floor_modulo:
      return {"%", 6};
    case Kind::modulo:
      return {"truncmod"};
    case Kind::min:
      return {"min"};
    case Kind::max:
      return {"max"};
    case Kind::select:
      return {"Select"};
    case Kind::ramp:
      return {"Ramp"};
    case Kind::broadcast:
      return {"Broadcast"};
    case Kind::let:
      return {"Let"};
    case Kind::shuffle:
      return {"Shuffle"};
    case Kind::reduce:
      return {"reduce"};
    default:
      return {scalar.text};
  }
}

void write(const Scalar& scalar, int outer_precedence, std::string& out);

void write_list(std::string_view head, std::string_view brackets, Scalars items, std::string& out) {
  out += head;
  out += brackets[0];
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) out += ", ";
    write(*items[i], 0, out);
  }
  out += brackets[1];
}

void write_operation(const Scalar& scalar, int outer_precedence, std::string& out) {
  auto [text, precedence] = spelling_of(scalar);
  if (precedence == atom_precedence) return write_list(text, "()", scalar.operands, out);
  bool is_enclosed = precedence < outer_precedence;
  if (is_enclosed) out += '(';
  if (scalar.operands.size() == 2) {
    write(*scalar.operands[0], precedence, out);
    out += ' ';
  }
  out += text;
  out += ' ';
  write(*scalar.operands.back(), precedence + 1, out);
  if (is_enclosed) out += ')';
}

std::string integer_text(const Scalar& scalar) {
  if (scalar.dtype.is_bool()) return scalar.integer != 0 ? "True" : "False";
  if (scalar.dtype.is_uint()) return std::to_string(static_cast<uint64_t>(scalar.integer));
  return std::to_string(scalar.integer);
}

void write(const Scalar& scalar, int outer_precedence, std::string& out) {
  if (out.size() > longest_text) return;
  switch (scalar.kind) {
    case Kind::integer:
      out += integer_text(scalar);
      break;
    case Kind::floating:
      out += fmt::format("{}", scalar.floating);
      break;
    case Kind::string:
      out += fmt::format("\"{}\"", scalar.text);
      break;
    case Kind::variable:
    case Kind::opaque:
      out += scalar.text.empty() ? "?" : scalar.text;
      break;
    case Kind::reference:
      out += scalar.buffer ? scalar.buffer->name : "...";
      break;
    case Kind::cast:
      write_list(to_string(scalar.dtype), "()", scalar.operands, out);
      break;
    case Kind::load:
      if (scalar.buffer && !scalar.span && is_scalar_buffer(*scalar.buffer)) {
        out += scalar.buffer->name;
      } else {
        write_list(scalar.buffer ? scalar.buffer->name : "?", "[]", scalar.operands, out);
      }
      break;
    default:
      write_operation(scalar, outer_precedence, out);
  }
}

}  // namespace

std::string describe(const Scalar* scalar) {
  std::string text;
  write(*scalar, 0, text);
  // Cutting at a space never splits a character.
  size_t cut = text.size() > longest_text ? text.rfind(' ', longest_text) : std::string::npos;
  return cut == std::string::npos ? text : text.substr(0, cut) + " ...";
}

}  // namespace tvmscript::ir
