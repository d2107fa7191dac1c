// Runs an operator's rule on one call, and builds the expression.
#include "analysis/relax/operators/call.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/builtins.h"
#include "analysis/relax/operators/binding.h"
#include "analysis/relax/operators/families.h"

namespace tvmscript::analysis::operators {
namespace {

using TypeKind = ir::Type::Kind;

bool holds_kind(const ir::Type* type, TypeKind kind) {
  if (!type->is(TypeKind::tuple)) return type->is(kind);
  return std::any_of(type->fields.begin(), type->fields.end(),
                     [&](const ir::Type* field) { return holds_kind(field, kind); });
}

bool has_operand_of_kind(const Inference& call, TypeKind kind) {
  return std::any_of(call.arguments.begin(), call.arguments.end(), [&](const Argument& argument) {
    return argument.expression != nullptr && holds_kind(argument.expression->type, kind);
  });
}

bool has_opaque_attribute(const Inference& call) {
  return std::any_of(call.arguments.begin(), call.arguments.end(), [](const Argument& argument) {
    return argument.attribute && argument.attribute->is(ir::Attribute::Kind::opaque);
  });
}

// What a rule could not tell from opaque operands, TVM may well know.
const ir::Type* unknown_as_opaque(ir::Arena& arena, const ir::Type* type) {
  ir::Type changed = *type;
  ir::TypeList fields;
  Shape dimensions;
  if (type->is(TypeKind::tuple)) {
    for (const ir::Type* field : type->fields) fields.push_back(unknown_as_opaque(arena, field));
    changed.fields = fields;
  } else if (type->is_any_tensor() || type->is(TypeKind::shape)) {
    if (!type->is(TypeKind::shape) && type->dtype.is_unknown()) changed.dtype = ir::dtypes::opaque;
    if (type->rank == ir::unknown_rank) {
      changed.has_opaque_shape = type->shape_variable == nullptr;
    } else if (!type->has_dimensions && type->shape_variable == nullptr) {
      constexpr int highest_rank = 64;
      if (type->rank > highest_rank) return ir::opaque_type(arena);
      dimensions.assign(type->rank, ir::make_opaque(arena, "", ir::dtypes::int64));
      changed.dimensions = dimensions;
      changed.has_dimensions = true;
    }
  }
  return ir::make_type(arena, changed);
}

bool is_from_tensor_operand(const Inference& call, const ir::Scalar* dimension) {
  return std::any_of(call.arguments.begin(), call.arguments.end(), [&](const Argument& argument) {
    if (argument.expression == nullptr || argument.expression->type->is(TypeKind::shape))
      return false;
    bool is_found = false;
    ir::for_each_scalar(argument.expression->type, [&](const ir::Scalar* given) {
      is_found = is_found || given == dimension || given->constant().value_or(0) < 0;
    });
    return is_found;
  });
}

void warn_of_negative_extent(Inference& call, const ir::Type* type) {
  if (call.op.name == "shape_to_tensor") return;
  if (type->is(TypeKind::tuple)) {
    for (const ir::Type* field : type->fields) warn_of_negative_extent(call, field);
  }
  for (size_t axis = 0; axis < type->dimensions.size() && type->is_any_tensor(); ++axis) {
    const Dimension length = call.dimension(type->dimensions[axis]);
    if (length->operands.empty() && length.constant().value_or(0) >= 0) continue;
    if (is_from_tensor_operand(call, length) || !length.is_less_than(0)) continue;
    call.warn(rules::negative_extent, {},
              fmt::format("the result has shape {}, whose dimension {} is negative",
                          ir::describe(type->dimensions), axis));
  }
}

const ir::Type* infer(Inference& call) {
  if (has_opaque_attribute(call) || has_operand_of_kind(call, TypeKind::opaque)) {
    return ir::opaque_type(call.arena);
  }
  const bool is_distributed = has_operand_of_kind(call, TypeKind::distributed_tensor);
  const ir::Type* type = is_distributed ? infer_distributed(call) : call.op.rule(call);
  // A result that the call declares is not computed from its operands.
  if (!call.type_arguments.empty()) return type;
  warn_of_negative_extent(call, type);
  return call.has_opaque_parts() ? unknown_as_opaque(call.arena, type) : type;
}

const ir::Expression* build_call(const Inference& call, const ir::Type* type) {
  ir::ExpressionList operands;
  std::vector<ir::NamedAttribute> attributes;
  for (const OperatorSignature::Slot& slot : call.signature.slots) {
    const Argument& argument = call.arguments[slot.argument];
    const Parameter* parameter = slot.argument < call.signature.parameters.size()
                                     ? &call.signature.parameters[slot.argument]
                                     : nullptr;
    if (parameter != nullptr && !parameter->exists_in(call.version)) continue;
    const bool is_spread = slot.printed_name.starts_with('*') ||
                           (parameter != nullptr && parameter->kind == Parameter::Kind::rest);
    if (argument.attribute) {
      attributes.push_back({slot.printed_name, *argument.attribute});
    } else if (argument.expression != nullptr && is_spread) {
      const ir::Expressions items = argument.expression->operands;
      operands.insert(operands.end(), items.begin(), items.end());
    } else if (argument.expression != nullptr) {
      operands.push_back(argument.expression);
    }
  }
  return ir::make_expression(call.arena, {.kind = ir::Expression::Kind::operator_call,
                                          .is_pure = call.is_pure,
                                          .type = type,
                                          .span = call.node.span(),
                                          .text = call.printed_name,
                                          .operands = operands,
                                          .attributes = attributes,
                                          .type_arguments = call.type_arguments});
}

Value run(Context& context, const Entry& entry, const Call& call, std::string_view spelling) {
  Inference inference(context, entry, call.node, spelling);
  const Operator& op = inference.op;
  try {
    bind_arguments(inference, call);
    if (op.expansion != nullptr) return op.expansion(inference);
    return build_call(inference, infer(inference));
  } catch (const Inference::Stop&) {
    if (op.expansion != nullptr) return {};
    return build_call(inference, ir::opaque_type(context.arena));
  }
}

}  // namespace

Value Operator::call(Context& context, const Entry& entry, std::string_view /*path*/,
                     const Call& call) const {
  return run(context, entry, call, call.spelling());
}

Value call_operator(Context& context, std::string_view name, const Call& call,
                    std::string_view spelling) {
  return run(context, *relax::catalog(Dialect::relax).named(name, context.version), call, spelling);
}

Operand Inference::apply(std::string_view path, std::vector<Operand> positional) {
  const Call call{.node = node, .positional = std::move(positional)};
  return {call_operator(context, path, call, spelling), node};
}

}  // namespace tvmscript::analysis::operators
