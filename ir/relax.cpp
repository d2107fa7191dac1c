// Making Relax expressions.
#include "ir/relax.h"

namespace tvmscript::ir {

Expression* make_expression(Arena& arena, const Expression& expression) {
  Expression* made = arena.make<Expression>(expression);
  if (!made->operands.empty()) made->operands = arena.copy(made->operands);
  if (!made->attributes.empty()) made->attributes = arena.copy(made->attributes);
  if (!made->type_arguments.empty()) made->type_arguments = arena.copy(made->type_arguments);
  return made;
}

const Scalar* scalar_value(const Expression* expression) {
  if (!expression->type->is(Type::Kind::scalar)) return nullptr;
  return expression->scalar != nullptr ? expression->scalar : expression->type->value;
}

}  // namespace tvmscript::ir
