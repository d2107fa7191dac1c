// Relax: expressions, bindings and functions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "grammar/span.h"
#include "ir/attribute.h"
#include "ir/module.h"
#include "ir/type.h"

namespace tvmscript::ir {

struct Body;

using Expressions = std::span<const Expression* const>;
using ExpressionList = std::vector<const Expression*>;

// Every expression has its type from the moment that it is made.
struct Expression {
  // Each comment lists the fields in use.
  enum class Kind : uint8_t {
    opaque,
    variable,         // text (empty for a temporary), is_dataflow
    global,           // text, function
    extern_function,  // text
    constant,         // scalar for rank 0; else text and index, as in `metadata[text][index]`
    scalar,           // scalar
    string,           // text
    dtype,            // dtype
    shape,            // type->dimensions
    tuple,            // operands
    tuple_item,       // operands[0], index
    operator_call,    // text ("nn.conv2d"), operands, attributes, type_arguments
    call,             // callee, operands, attributes, type_arguments
    branch,           // operands[0], then_body, else_body
    function,         // function
  };

  Kind kind = Kind::opaque;
  bool is_dataflow = false;
  bool is_pure = true;  // of a call
  DType dtype;
  int index = 0;
  const Type* type = nullptr;
  grammar::Span span;
  std::string_view text;
  Expressions operands;
  std::span<const NamedAttribute> attributes;  // in the order that TVM prints them
  Types type_arguments;
  const Expression* callee = nullptr;
  const Scalar* scalar = nullptr;
  const Function* function = nullptr;
  const Body* then_body = nullptr;
  const Body* else_body = nullptr;

  bool is(Kind other) const { return kind == other; }
};

struct Binding {
  const Expression* variable = nullptr;
  const Expression* value = nullptr;  // its type is the inferred one, the variable's may be vaguer
  bool is_match_cast = false;
  grammar::Span statement;
  grammar::Span annotation;  // empty if the author wrote none
};

struct BindingBlock {
  bool is_dataflow = false;
  std::vector<Binding> bindings;
};

struct Body {
  std::vector<BindingBlock> blocks;
  const Expression* result = nullptr;
};

struct RelaxFunction : Function {
  ExpressionList parameters;
  Body body;
};

}  // namespace tvmscript::ir
