// Short text of scalar expressions, for messages.
#include <fmt/core.h>

#include "ir/buffer.h"
#include "ir/scalar.h"

namespace tvmscript::ir {
namespace {

using ScalarKind = Scalar::Kind;

constexpr size_t longest_text = 160;
constexpr int atom_precedence = 9;

struct Spelling {
  std::string_view text;
  int precedence = atom_precedence;  // an atom is written as a call of `text`
};

Spelling spelling_of(const Scalar& scalar) {
  switch (scalar.kind) {
    case ScalarKind::logical_or:
      return {"or", 1};
    case ScalarKind::logical_and:
      return {"and", 2};
    case ScalarKind::logical_not:
      return {"not", 3};
    case ScalarKind::equal:
      return {"==", 4};
    case ScalarKind::not_equal:
      return {"!=", 4};
    case ScalarKind::less:
      return {"<", 4};
    case ScalarKind::less_equal:
      return {"<=", 4};
    case ScalarKind::greater:
      return {">", 4};
    case ScalarKind::greater_equal:
      return {">=", 4};
    case ScalarKind::add:
      return {"+", 5};
    case ScalarKind::subtract:
      return {"-", 5};
    case ScalarKind::multiply:
      return {"*", 6};
    case ScalarKind::divide:
      return {"/", 6};
    case ScalarKind::floor_divide:
      return {"//", 6};
    case ScalarKind::floor_modulo:
      return {"%", 6};
    case ScalarKind::modulo:
      return {"truncmod"};
    case ScalarKind::min:
      return {"min"};
    case ScalarKind::max:
      return {"max"};
    case ScalarKind::select:
      return {"Select"};
    case ScalarKind::ramp:
      return {"Ramp"};
    case ScalarKind::broadcast:
      return {"Broadcast"};
    case ScalarKind::let:
      return {"Let"};
    case ScalarKind::shuffle:
      return {"Shuffle"};
    case ScalarKind::reduce:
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
    case ScalarKind::integer:
      out += integer_text(scalar);
      break;
    case ScalarKind::floating:
      out += fmt::format("{}", scalar.floating);
      break;
    case ScalarKind::string:
      out += fmt::format("\"{}\"", scalar.text);
      break;
    case ScalarKind::variable:
    case ScalarKind::opaque:
      out += scalar.text.empty() ? "?" : scalar.text;
      break;
    case ScalarKind::reference:
      out += scalar.buffer ? scalar.buffer->name : "...";
      break;
    case ScalarKind::cast:
      write_list(to_string(scalar.dtype), "()", scalar.operands, out);
      break;
    case ScalarKind::load:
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
