// Tells which Relax values surely have the type in TVM that they have here.
#include "printer/respelling/certainty.h"

#include <algorithm>

namespace tvmscript::printer {

using ExpressionKind = ir::Expression::Kind;

namespace {

// The parts of the dimensions of `type` that choose between values: `min`, `max` and conditions.
void add_choices(const ir::Type* type, std::unordered_set<const ir::Scalar*>& choices) {
  if (!type->is_symbolic) return;
  ir::for_each_scalar(type, [&](const ir::Scalar* dimension) {
    ir::for_each_node(dimension, [&](const ir::Scalar* part) {
      using enum ir::Scalar::Kind;
      if (part->is(min) || part->is(max) || part->is(select) || part->is(call)) {
        choices.insert(part);
      }
    });
  });
}

// An operator that clamps a symbolic bound gets a dimension that TVM may simplify in another way.
bool clamps_symbol(const ir::Expression* value) {
  if (!value->is(ExpressionKind::operator_call)) return false;
  std::unordered_set<const ir::Scalar*> choices;
  for (const ir::Expression* operand : value->operands) add_choices(operand->type, choices);
  for (const ir::Type* type : value->type_arguments) add_choices(type, choices);
  const size_t given = choices.size();
  add_choices(value->type, choices);
  return choices.size() > given;
}

}  // namespace

void Certainty::add(const ir::RelaxFunction& function) {
  add(function.body);
  if (function.body.result != nullptr) note_uses(function.body.result);
  if (function.type->is_opaque || !is_certain(function.body.result)) doubted_.insert(&function);
  finished_.insert(function.name);
}

void Certainty::add(const ir::Body& body) {
  for (const ir::BindingBlock& block : body.blocks) {
    for (const ir::Binding& binding : block.bindings) {
      const ir::Expression* value = binding.value;
      if (value->is(ExpressionKind::branch)) {
        add(*value->then_body);
        add(*value->else_body);
      } else if (value->is(ExpressionKind::function) &&
                 value->function->kind == ir::Function::Kind::relax) {
        add(*static_cast<const ir::RelaxFunction*>(value->function));
      }
      note_uses(value);
      const bool may_differ =
          binding.annotated != nullptr ? binding.wrong_type != nullptr : clamps_symbol(value);
      if (!may_differ && is_certain(value)) continue;
      doubted_.insert(binding.variable);
      if (binding.variable->scalar != nullptr) doubted_.insert(binding.variable->scalar);
    }
  }
}

void Certainty::note_uses(const ir::Expression* value) {
  if (value->is(ExpressionKind::global) && !finished_.contains(value->text))
    early_.insert(value->text);
  if (value->callee != nullptr) note_uses(value->callee);
  for (const ir::Expression* operand : value->operands) note_uses(operand);
}

bool Certainty::is_certain(const ir::Attribute& attribute) const {
  if (attribute.is(ir::Attribute::Kind::opaque) || attribute.dtype.is_opaque()) return false;
  if (attribute.scalar != nullptr && attribute.scalar->is_opaque) return false;
  if (attribute.type != nullptr && attribute.type->is_opaque) return false;
  return std::ranges::all_of(attribute.items, [&](const auto& item) { return is_certain(item); }) &&
         std::ranges::all_of(attribute.entries,
                             [&](const auto& entry) { return is_certain(entry.value); });
}

bool Certainty::is_certain(const ir::Expression* value) const {
  if (value == nullptr || value->is(ExpressionKind::opaque) || value->type->is_opaque) return false;
  if (doubted_.contains(value) || doubted_.contains(value->function)) return false;
  if (value->scalar != nullptr && (value->scalar->is_opaque || doubted_.contains(value->scalar))) {
    return false;
  }
  if (value->callee != nullptr && !is_certain(value->callee)) return false;
  if (value->is(ExpressionKind::branch) &&
      !(is_certain(value->then_body->result) && is_certain(value->else_body->result))) {
    return false;
  }
  return std::ranges::all_of(value->operands, [&](auto* operand) { return is_certain(operand); }) &&
         std::ranges::none_of(value->type_arguments, &ir::Type::is_opaque) &&
         std::ranges::all_of(value->attributes,
                             [&](const auto& entry) { return is_certain(entry.value); });
}

}  // namespace tvmscript::printer
