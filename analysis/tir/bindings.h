// What it means to bind a name in a kernel.
#pragma once

#include "analysis/tir/builder.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {

// `T.meta_var(value)`: assigning it makes a name for the value, and no statement.
class Alias : public ScalarLike {
 public:
  explicit Alias(const Value& value) : value(value) {}

  const Value value;

  std::string describe() const override { return "a `meta_var`"; }
  const ir::Scalar* as_scalar(Context& context) override { return try_scalar(context, value); }
};

inline Operand operand_of(Context& context, grammar::Node node) {
  return {context.evaluate(node), node};
}

Value make_alias(Context& context, const Value& value);

// The annotations `T.let[type]` and `T.float32[4]`.
Value let_annotation(Context& context, const Operand& type);
Value vector_annotation(Context& context, ir::DType dtype, const Operand& shape);

// Puts `name` in the current scope, where TVM lets it be bound only once.
void define_name(Context& context, grammar::Node name, const Value& value);

// For the targets of `for` and `as`.
void bind_entered(Context& context, grammar::Node target, const Operand& source);

void lower_assignment(Context& context, grammar::Node statement);
void lower_annotated_assignment(Context& context, grammar::Node statement);
void lower_augmented_assignment(Context& context, grammar::Node statement);

ir::Bind* make_binding(Context& context, const ir::Scalar* variable, const Operand& value,
                       grammar::Span span);
Frame assertion_frame(Context& context, const Operand& condition, const Operand& message,
                      grammar::Span span);

}  // namespace tvmscript::analysis::tir
