#include "analysis/tir/host_symbols.h"

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/control_flow.h"
#include "analysis/python/host_values.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/scalars.h"
#include "ir/folding.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;

// What its place says of an expression.
enum class SymbolRole : uint8_t {
  value,     // nothing
  compared,  // it is compared as an integer here, but may be a float
  integer,
};

bool is_bit_operation(const Scalar* call) {
  return call->text.starts_with("bitwise_") || call->text.starts_with("shift_");
}

class Substitution {
 public:
  explicit Substitution(Context& context) : arena_(context.arena), builder_(*context.tir) {}

  const Scalar* value(const Scalar* scalar, SymbolRole role) {
    if (!scalar->is_opaque || scalar->is(ScalarKind::load)) return scalar;
    if (scalar->is(ScalarKind::opaque)) return symbol(scalar, role);
    if (ir::is_comparison(scalar->kind)) return comparison(scalar);
    const ir::Scalars operands = scalar->operands;
    switch (scalar->kind) {
      case ScalarKind::logical_and:
      case ScalarKind::logical_or:
      case ScalarKind::logical_not:
        // Of Python's values, `a or b` is one of the two.
        return scalar->is_symbolic ? condition(scalar) : scalar;
      case ScalarKind::floor_divide:
      case ScalarKind::floor_modulo:
        return operation(scalar, scalar->is_symbolic ? SymbolRole::integer : role);
      case ScalarKind::add:
      case ScalarKind::subtract:
      case ScalarKind::multiply:
      case ScalarKind::modulo:
      case ScalarKind::min:
      case ScalarKind::max:
        return operation(scalar, role);
      case ScalarKind::divide:
        return operation(scalar, SymbolRole::value);
      case ScalarKind::cast:
        return arithmetic::cast(arena_, scalar->dtype, value(operands[0], SymbolRole::value));
      case ScalarKind::select:
        return choice(scalar, role);
      case ScalarKind::ramp:
        return arithmetic::ramp(arena_, value(operands[0], role), value(operands[1], role),
                                operands[2]);
      case ScalarKind::call:
        return call(scalar, role);
      default:
        return scalar;
    }
  }

  const Scalar* condition(const Scalar* scalar) {
    if (!scalar->is_opaque) return scalar;
    if (scalar->is(ScalarKind::logical_not) || scalar->is_call("likely"))
      return copy(scalar, ir::dtypes::boolean, {condition(scalar->operands[0])});
    if (scalar->is(ScalarKind::logical_and) || scalar->is(ScalarKind::logical_or)) {
      return copy(scalar, ir::dtypes::boolean,
                  {condition(scalar->operands[0]), condition(scalar->operands[1])});
    }
    const Scalar* number = value(scalar, SymbolRole::compared);
    if (number->is_opaque || !number->dtype.is_integral()) return number;
    return arithmetic::combine(arena_, ScalarKind::not_equal, number, int64_t{0});
  }

 private:
  const Scalar* symbol(const Scalar* leaf, SymbolRole role) {
    const Scalar* variable = python::host_variable(leaf);
    if (variable == nullptr || (role == SymbolRole::integer && python::is_quotient(leaf)))
      return leaf;
    // A cast keeps the leaf, so one with a dtype has been given it by `T.int64(n)` or the like.
    const bool is_integer = python::is_declared_integer(leaf) ||
                            builder_.host_integers.contains(variable) ||
                            (role == SymbolRole::integer && !leaf->dtype.is_any_float());
    if (!is_integer && (role == SymbolRole::value || leaf->dtype.is_any_float())) return leaf;
    if (is_integer) builder_.host_integers.insert(variable);
    if (builder_.host_leaves.emplace(variable, leaf).second)
      builder_.function.host_symbols.push_back(variable);
    return leaf->dtype == ir::dtypes::opaque ? variable
                                             : arithmetic::cast(arena_, leaf->dtype, variable);
  }

  const Scalar* operation(const Scalar* node, SymbolRole role) {
    const Scalar* left = value(node->operands[0], role);
    const Scalar* right = value(node->operands[1], role);
    if (node->is(ScalarKind::divide) && !left->dtype.is_any_float() && !right->dtype.is_any_float())
      return node;
    const Scalar* result = arithmetic::binary(arena_, node->kind, left, right);
    if (result == nullptr) return node;
    if ((!result->is(ScalarKind::min) && !result->is(ScalarKind::max)) || !result->dtype.is_int())
      return result;
    // A size that is clamped from both sides may be left with one value.
    const auto [lower, upper] = arithmetic::bounds(arena_, result, arithmetic::Variables::any);
    return lower && lower == upper ? arithmetic::constant(arena_, *lower, result->dtype) : result;
  }

  const Scalar* comparison(const Scalar* node) {
    const auto is_float = [](const Scalar* side) { return side->dtype.is_any_float(); };
    const SymbolRole role =
        std::ranges::any_of(node->operands, is_float) ? SymbolRole::value : SymbolRole::compared;
    const Scalar* result = arithmetic::binary(arena_, node->kind, value(node->operands[0], role),
                                              value(node->operands[1], role));
    return result != nullptr ? result : node;
  }

  // A node whose dtype is the common one of its last two operands.
  const Scalar* promoted(const Scalar* node, ir::ScalarList operands) {
    const Scalar*& first = operands[operands.size() - 2];
    const Scalar*& second = operands.back();
    const std::optional<ir::DType> dtype = arithmetic::common_dtype(first->dtype, second->dtype);
    if (!dtype || !dtype->is_known()) return copy(node, node->dtype, operands);
    first = arithmetic::cast(arena_, *dtype, first);
    second = arithmetic::cast(arena_, *dtype, second);
    return copy(node, *dtype, operands);
  }

  const Scalar* choice(const Scalar* node, SymbolRole role) {
    const ir::Scalars parts = node->operands;
    return promoted(node, {condition(parts[0]), value(parts[1], role), value(parts[2], role)});
  }

  const Scalar* call(const Scalar* node, SymbolRole role) {
    if (node->is_call("if_then_else") && node->operands.size() == 3) return choice(node, role);
    if (node->is_call("likely")) return condition(node);
    if (is_bit_operation(node) && node->operands.size() == 2) return bit_operation(node);
    ir::ScalarList operands;
    for (const Scalar* part : node->operands) operands.push_back(value(part, SymbolRole::value));
    return copy(node, node->dtype, operands);
  }

  const Scalar* bit_operation(const Scalar* node) {
    ir::ScalarList operands;
    for (const Scalar* part : node->operands) operands.push_back(value(part, SymbolRole::integer));
    // A bare number takes the dtype of the other operand, even if that is narrower.
    for (const size_t side : {0, 1}) {
      const Scalar* written = node->operands[side];
      const ir::DType other = operands[1 - side]->dtype;
      if (!written->is_symbolic && written->dtype.is_opaque() && other.is_integral())
        operands[side] = arithmetic::cast(arena_, other, operands[side]);
    }
    return promoted(node, operands);
  }

  const Scalar* copy(const Scalar* node, ir::DType dtype, const ir::ScalarList& operands) {
    Scalar changed = *node;
    if (!node->dtype.is_known()) changed.dtype = dtype;
    changed.operands = operands;
    return ir::make_scalar(arena_, changed);
  }

  ir::Arena& arena_;
  FunctionBuilder& builder_;
};

void add_fact(Context& context, const Scalar* fact) {
  if (fact->is(ScalarKind::logical_and)) {
    for (const Scalar* part : fact->operands) add_fact(context, part);
    return;
  }
  // `if a or b: raise` leaves neither.
  if (fact->is(ScalarKind::logical_not) && fact->operands[0]->is(ScalarKind::logical_or)) {
    for (const Scalar* part : fact->operands[0]->operands)
      add_fact(context, python::negation(context, Value::named_opaque(part)).stand_in());
    return;
  }
  bool is_relevant = false;
  ir::for_each_node(fact, [&](const Scalar* node) {
    is_relevant |= context.tir->host_leaves.contains(python::host_variable(node));
  });
  if (!is_relevant) return;
  fact = condition_with_symbols(context, fact);
  if (!fact->is_opaque && fact->is_symbolic) context.tir->function.host_facts.push_back(fact);
}

}  // namespace

const Scalar* scalar_of_stand_in(ir::Arena& arena, const Scalar* stand_in) {
  if (stand_in->constant() && stand_in->integer == static_cast<int32_t>(stand_in->integer))
    return ir::make_integer(arena, stand_in->integer, ir::dtypes::int32);
  if (stand_in->operands.empty()) return stand_in;
  ir::ScalarList operands;
  for (const Scalar* part : stand_in->operands) operands.push_back(scalar_of_stand_in(arena, part));
  Scalar node = *stand_in;
  node.operands = operands;
  return ir::make_scalar(arena, node);
}

const Scalar* to_index(Context& context, const Operand& operand) {
  const Scalar* index = to_scalar(context, operand);
  return context.tir != nullptr ? Substitution(context).value(index, SymbolRole::integer) : index;
}

const Scalar* value_with_symbols(Context& context, const Scalar* value) {
  return context.tir != nullptr ? Substitution(context).value(value, SymbolRole::value) : value;
}

const Scalar* condition_with_symbols(Context& context, const Scalar* condition) {
  return context.tir != nullptr ? Substitution(context).condition(condition) : condition;
}

bool is_host_integer(Context& context, const Value& value) {
  return python::is_host_value(value) &&
         value_with_symbols(context, try_scalar(context, value))->dtype.is_int();
}

ir::DType evident_dtype(const Scalar* scalar) {
  if (scalar->dtype.is_known()) return scalar->dtype;
  const auto is_float = [](const Scalar* part) { return evident_dtype(part).is_any_float(); };
  switch (scalar->kind) {
    case ScalarKind::add:
    case ScalarKind::subtract:
    case ScalarKind::multiply:
    case ScalarKind::floor_divide:
    case ScalarKind::floor_modulo:
      return std::ranges::any_of(scalar->operands, is_float) ? ir::dtypes::float32 : scalar->dtype;
    case ScalarKind::divide:
      return ir::dtypes::float32;
    default:
      return python::is_quotient(scalar) ? ir::dtypes::float32 : scalar->dtype;
  }
}

const Scalar* without_symbols(Context& context, const Scalar* scalar) {
  if (context.tir == nullptr || context.tir->host_leaves.empty()) return scalar;
  return arithmetic::substitute(context.arena, scalar, [&](const Scalar* variable) {
    const auto found = context.tir->host_leaves.find(variable);
    if (found == context.tir->host_leaves.end()) return variable;
    return arithmetic::cast(context.arena, ir::dtypes::opaque, found->second);
  });
}

ir::DType host_dtype(Context& context, const Value& value) {
  const Scalar* leaf = value.stand_in();
  if (context.tir == nullptr || leaf == nullptr || python::host_variable(leaf) == nullptr)
    return ir::dtypes::opaque;
  const ir::DType dtype = ir::named_dtype(leaf->text);
  // A macro from another module may have a dtype of its own under the same name.
  const Scalar* owner = context.tir->host_dtypes.emplace(dtype.name, leaf).first->second;
  return owner == leaf ? dtype : ir::dtypes::opaque;
}

Value host_value_of(Context& context, ir::DType dtype) {
  if (context.tir == nullptr || dtype.name == 0) return {};
  const auto found = context.tir->host_dtypes.find(dtype.name);
  return found != context.tir->host_dtypes.end() ? Value::named_opaque(found->second) : Value();
}

void add_host_facts(Context& context) {
  if (context.tir->function.host_symbols.empty()) return;
  for (const Value& fact : python::facts_at(context, context.tir->definition))
    add_fact(context, scalar_of_stand_in(context.arena, fact.stand_in()));
}

}  // namespace tvmscript::analysis::tir
