// Constant data on calls, functions, modules, loops and blocks.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ir/arena.h"
#include "ir/dtype.h"

namespace tvmscript::ir {

struct Expression;
struct NamedAttribute;
struct Scalar;
struct Type;

// Copied by value; whatever it points to lives in the arena.
struct Attribute {
  enum class Kind : uint8_t {
    opaque,
    none,
    boolean,  // `integer`
    integer,
    floating,
    string,  // `text`
    dtype,   // prints as a string
    scalar,
    type,
    expression,   // of Relax; also a function of the module
    list,         // `items`
    tuple,        // `items`, printed in parentheses
    dictionary,   // `entries`
    lambda,       // `items`: a list of variables, then the body
    constructor,  // prints as a call of `text`, such as "T.target", on `items` and `entries`
  };

  Kind kind = Kind::none;
  DType dtype;
  int64_t integer = 0;
  double floating = 0;
  std::string_view text;
  const Scalar* scalar = nullptr;
  const Type* type = nullptr;
  const Expression* expression = nullptr;
  std::span<const Attribute> items;
  std::span<const NamedAttribute> entries;

  bool is(Kind other) const { return kind == other; }

  // None of these copies its text or items.
  static Attribute opaque() { return {.kind = Kind::opaque}; }
  static Attribute of_boolean(bool value) { return {.kind = Kind::boolean, .integer = value}; }
  static Attribute of_integer(int64_t value) { return {.kind = Kind::integer, .integer = value}; }
  static Attribute of_floating(double value) { return {.kind = Kind::floating, .floating = value}; }
  static Attribute of_string(std::string_view value) {
    return {.kind = Kind::string, .text = value};
  }
  static Attribute of_dtype(DType value) { return {.kind = Kind::dtype, .dtype = value}; }
  static Attribute of_scalar(const Scalar* value) {
    return {.kind = Kind::scalar, .scalar = value};
  }
  static Attribute of_list(std::span<const Attribute> values) {
    return {.kind = Kind::list, .items = values};
  }
};

struct NamedAttribute {
  std::string_view name;
  Attribute value;
};

// Null if there is none of that name.
const Attribute* find_attribute(std::span<const NamedAttribute> attributes, std::string_view name);

}  // namespace tvmscript::ir
