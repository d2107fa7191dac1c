// The functions that build one node as it is given: `T.Cast`, `T.Ramp`, `T.comm_reducer`.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/core/rules.h"
#include "analysis/python/functions.h"
#include "analysis/python/session.h"
#include "analysis/tir/intrinsics.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/scalars.h"
#include "ir/attribute.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Attribute;
using ir::DType;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

template <ScalarKind kind>
const Scalar* exact(const IntrinsicCall& call) {
  const Scalar* left = call.scalar(0);
  const Scalar* right = call.scalar(1);
  // In Relax, TVM prints an int64 without its dtype.
  if (call.context.session.is_dump && call.context.tir == nullptr) {
    if (call.arguments[0].value.integer()) left = ir::make_integer(call.arena(), left->integer);
    if (call.arguments[1].value.integer()) right = ir::make_integer(call.arena(), right->integer);
  }
  return exact_binary(call, kind, left, right);
}

const Scalar* negation(const IntrinsicCall& call) { return logical_not(call, call.scalar(0)); }
const Scalar* inversion(const IntrinsicCall& call) { return bitwise_not(call, call.scalar(0)); }

// Its `result` names the intrinsic that it stands for.
const Scalar* bit_node(const IntrinsicCall& call) {
  const Scalar* pair = exact<ScalarKind::add>(call);
  if (!pair->is(ScalarKind::add)) return pair;
  return ir::make_call(call.arena(), call.intrinsic.result, pair->dtype,
                       {pair->operands[0], pair->operands[1]});
}

const Scalar* exact_cast(const IntrinsicCall& call) {
  DType dtype = call.dtype(0);
  const Scalar* value = call.scalar(1);
  if (dtype.is_known() && value->dtype.is_known() && dtype.lanes != value->dtype.lanes) {
    return call.refuse(rules::operand_dtype,
                       fmt::format("cannot change the lanes, from {} to {}",
                                   ir::to_string(value->dtype), ir::to_string(dtype)));
  }
  return ir::make_operation(call.arena(), ScalarKind::cast, dtype, {value});
}

const Scalar* folded_cast(const IntrinsicCall& call) {
  const Scalar* value = call.scalar(0);
  return checked_cast(call.context, call.span, call.dtype(1), value);
}

const Scalar* number(const IntrinsicCall& call) {
  DType dtype = call.dtype(0);
  return checked_cast(call.context, call.span, dtype, call.scalar(1));
}

const Scalar* first_argument(const IntrinsicCall& call) { return call.scalar(0); }

const Scalar* variable(const IntrinsicCall& call) {
  size_t name_index = call.intrinsic.name == "var" ? 1 : 0;
  const Operand name = call.syntax.find("name_hint").value_or(call.arguments[name_index]);
  const bool has_dtype = !call.arguments[1 - name_index].value.is_none();
  Scalar* result =
      ir::make_variable(call.arena(), name.value.string().value_or(""),
                        has_dtype ? call.dtype(1 - name_index) : ir::dtypes::int32, call.span);
  if (result->dtype.is_handle()) result->type = call.arguments[1 - name_index].value.type();
  result->integer = call.intrinsic.name == "SizeVar" ? 1 : 0;
  return result;
}

const Scalar* select(const IntrinsicCall& call) {
  const Scalar* condition = call.scalar(0);
  if (condition->dtype.is_known() && !condition->dtype.is_bool())
    return call.refuse_dtype("a bool as its condition", condition);
  const Scalar* if_true = call.scalar(1);
  const Scalar* if_false = call.scalar(2);
  const Scalar* pair = exact_binary(call, ScalarKind::add, if_true, if_false);
  if (!pair->is(ScalarKind::add)) return pair;
  if (condition->dtype.is_vector() && pair->dtype.is_known() &&
      condition->dtype.lanes != pair->dtype.lanes) {
    return call.refuse_dtype(fmt::format("a condition of {}", counted(pair->dtype.lanes, "lane")),
                             condition);
  }
  return ir::make_operation(call.arena(), ScalarKind::select, pair->dtype,
                            {condition, if_true, if_false});
}

// `T.Ramp` and `T.Broadcast`, whose last argument is the lanes.
const Scalar* vector(const IntrinsicCall& call) {
  ir::ScalarList parts;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    parts.push_back(call.scalar(i));
    if (parts.back()->dtype.is_vector()) return call.refuse_dtype("single values", parts.back());
  }
  const Scalar* lanes = parts.back();
  if (lanes->constant().value_or(2) < 2)
    return call.refuse(rules::invalid_argument,
                       fmt::format("needs at least 2 lanes, not {}", lanes->integer));
  if (lanes->is(ScalarKind::variable))
    return call.refuse(
        rules::invalid_argument,
        fmt::format("needs a constant number of lanes, not {}", ir::describe(lanes)));
  return parts.size() == 3 ? arithmetic::ramp(call.arena(), parts[0], parts[1], lanes)
                           : arithmetic::broadcast(call.arena(), parts[0], lanes);
}

const Scalar* shuffle(const IntrinsicCall& call) {
  std::optional<ir::ScalarList> operands = call.scalars(0);
  std::optional<ir::ScalarList> indices = call.scalars(1);
  if (!operands || !indices) return ir::make_opaque(call.arena(), {});
  if (operands->empty() || indices->empty())
    return call.refuse(rules::invalid_argument, "needs a vector and an index");
  auto count = static_cast<int64_t>(operands->size());
  DType dtype = operands->front()->dtype;
  operands->insert(operands->end(), indices->begin(), indices->end());
  return ir::make_scalar(
      call.arena(),
      {.kind = ScalarKind::shuffle,
       .dtype = dtype.is_known() ? dtype.with_lanes(static_cast<int>(indices->size())) : dtype,
       .integer = count,
       .operands = *operands});
}

const Scalar* let(const IntrinsicCall& call) {
  const auto& [where, node] = call.arguments[1];
  if (!where.is(Value::Kind::dictionary)) return call.unknown();
  if (where.items().size() != 2)
    return call.refuse(rules::invalid_argument, "binds exactly one variable");
  const Scalar* body = call.scalar(0);
  return ir::make_operation(call.arena(), ScalarKind::let, body->dtype,
                            {to_scalar(call.context, {where.items()[0], node}),
                             to_scalar(call.context, {where.items()[1], node}), body});
}

Attribute sequence(ir::Arena& arena, Attribute::Kind kind, const ir::ScalarList& scalars) {
  std::vector<Attribute> items;
  for (const Scalar* scalar : scalars) items.push_back(Attribute::of_scalar(scalar));
  return {.kind = kind, .items = arena.copy(items)};
}

// What prints as `T.<name>(items, entries)` and has no value of its own.
const Scalar* constructed(const IntrinsicCall& call, const std::vector<Attribute>& items,
                          const std::vector<ir::NamedAttribute>& entries = {}) {
  ir::Arena& arena = call.arena();
  const Attribute* detail =
      arena.make<Attribute>(Attribute{.kind = Attribute::Kind::constructor,
                                      .text = arena.copy(fmt::format("T.{}", call.intrinsic.name)),
                                      .items = arena.copy(items),
                                      .entries = arena.copy(entries)});
  return ir::make_scalar(
      arena, {.kind = ScalarKind::reference, .dtype = ir::dtypes::handle, .detail = detail});
}

// Calls `function` on new variables, whose dtypes repeat those of `models`.
std::optional<Attribute> trace(const IntrinsicCall& call, const Operand& function,
                               const std::vector<DType>& models, bool is_always_tuple) {
  std::optional<std::vector<std::string_view>> names = python::parameter_names(function.value);
  if (!names || models.empty()) return std::nullopt;
  ir::ScalarList variables;
  Call application{call.syntax.node};
  for (std::string_view name : *names) {
    variables.push_back(ir::make_variable(
        call.arena(), name, models[variables.size() % models.size()], function.node.span()));
    application.positional.push_back({variables.back(), function.node});
  }
  Value result = call.context.call(function.value, application);
  ir::ScalarList results;
  for (const Value& item : result.is_sequence() ? result.items() : Values(&result, 1)) {
    if (is_always_tuple && result.is_sequence() && item.number()) {
      call.context.report(rules::invalid_argument, function.node.span(),
                          fmt::format("an index map cannot return {}; write a constant index as "
                                      "T.int64(...)",
                                      describe(item)));
      return std::nullopt;
    }
    results.push_back(try_scalar(call.context, item));
    if (!results.back() || results.back()->is_opaque) return std::nullopt;
  }
  Attribute body = results.size() == 1 && !is_always_tuple
                       ? Attribute::of_scalar(results[0])
                       : sequence(call.arena(), Attribute::Kind::tuple, results);
  return Attribute{.kind = Attribute::Kind::lambda,
                   .items = call.arena().copy(std::vector{
                       sequence(call.arena(), Attribute::Kind::list, variables), body})};
}

const Scalar* reducer(const IntrinsicCall& call) {
  std::optional<ir::ScalarList> identities = call.scalars(1);
  if (!identities) return ir::make_opaque(call.arena(), {});
  std::vector<DType> dtypes;
  for (const Scalar* identity : *identities) dtypes.push_back(identity->dtype);
  std::optional<Attribute> combiner = trace(call, call.arguments[0], dtypes, false);
  return combiner ? constructed(call, {*combiner,
                                       sequence(call.arena(), Attribute::Kind::list, *identities)})
                  : call.unknown();
}

const Scalar* index_map(const IntrinsicCall& call) {
  std::vector<DType> dtypes{call.dtype(2)};
  std::optional<Attribute> mapping = trace(call, call.arguments[0], dtypes, true);
  if (!mapping) return call.unknown();
  if (call.arguments[1].value.is_none()) return constructed(call, {*mapping});
  std::optional<Attribute> inverse = trace(call, call.arguments[1], dtypes, true);
  return inverse ? constructed(call, {*mapping}, {{"inverse_index_map", *inverse}})
                 : call.unknown();
}

const Scalar* as_given(const IntrinsicCall& call) {
  std::vector<Attribute> items;
  for (const Operand& argument : call.arguments) {
    if (argument.value.is_sequence() || argument.value.holds_opaque()) return call.unknown();
    items.push_back(argument.value.is_none() ? Attribute()
                                             : Attribute::of_scalar(call.operand(argument)));
  }
  return constructed(call, items);
}

constexpr Intrinsic node_table[] = {
    {"Add", "a, b", "The sum, without promotion or folding.", exact<ScalarKind::add>},
    {"Sub", "a, b", "The difference, without promotion or folding.", exact<ScalarKind::subtract>},
    {"Mul", "a, b", "The product, without promotion or folding.", exact<ScalarKind::multiply>},
    {"Div", "a, b", "The quotient; that of integers is rounded toward zero.",
     exact<ScalarKind::divide>},
    {"Mod", "a, b", "The remainder that has the dividend's sign.", exact<ScalarKind::modulo>},
    {"FloorDiv", "a, b", "The quotient, rounded down.", exact<ScalarKind::floor_divide>},
    {"FloorMod", "a, b", "The remainder that has the divisor's sign.",
     exact<ScalarKind::floor_modulo>},
    {"Min", "a, b", "The smaller of the values.", exact<ScalarKind::min>},
    {"Max", "a, b", "The larger of the values.", exact<ScalarKind::max>},
    {"EQ", "a, b", "True if the values are equal.", exact<ScalarKind::equal>},
    {"NE", "a, b", "True if the values differ.", exact<ScalarKind::not_equal>},
    {"LT", "a, b", "True if a is less than b.", exact<ScalarKind::less>},
    {"LE", "a, b", "True if a is at most b.", exact<ScalarKind::less_equal>},
    {"GT", "a, b", "True if a is greater than b.", exact<ScalarKind::greater>},
    {"GE", "a, b", "True if a is at least b.", exact<ScalarKind::greater_equal>},
    {"And", "a, b", "True if both conditions are.", exact<ScalarKind::logical_and>},
    {"Or", "a, b", "True if either condition is.", exact<ScalarKind::logical_or>},
    {"Not", "a", "True if the condition is not.", negation},
    {"BitwiseNot {since 0.27}", "a", "The value with each bit flipped.", inversion},
    {"BitwiseAnd {since 0.27}", "a, b", "The bits that are set in both.", "bitwise_and", bit_node},
    {"BitwiseOr {since 0.27}", "a, b", "The bits that are set in either.", "bitwise_or", bit_node},
    {"BitwiseXor {since 0.27}", "a, b", "The bits that are set in only one of the two.",
     "bitwise_xor", bit_node},
    {"LShift {since 0.27}", "a, b", "Shifts the bits of an integer to the left.", "shift_left",
     bit_node},
    {"RShift {since 0.27}", "a, b", "Shifts the bits of an integer to the right.", "shift_right",
     bit_node},
    {"Cast", "dtype, value", "Converts a value to another dtype.", exact_cast},
    {"cast", "value {src until 0.25}, dtype", "Converts a value to another dtype.", folded_cast},
    {"IntImm", "dtype, value", "An integer constant of this dtype.", number},
    {"FloatImm", "dtype, value", "A floating-point constant of this dtype.", number},
    {"StringImm {until 0.26} {I.StringImm since 0.27}", "value", "A string constant.",
     first_argument},
    {"Var {until 0.25}", "name, dtype", "A new variable.", variable},
    {"Var {since 0.26}", "name=None, ty=None, *, name_hint=None", "A new variable.", variable},
    {"SizeVar {until 0.25}", "name, dtype", "A new variable that is never negative.", variable},
    {"var", "dtype, name=''", "A new variable.", variable},
    {"Select", "condition, true_value, false_value", "One of two values; both may be evaluated.",
     select},
    {"Ramp, ramp", "base, stride, lanes", "A vector of evenly spaced values.", vector},
    {"Broadcast, broadcast", "value, lanes", "A vector with the same value in each lane.", vector},
    {"Shuffle", "vectors, indices", "A vector of chosen lanes of other vectors.", shuffle},
    {"Let", "expr, where", "An expression in which a variable stands for a value.", let},
    {"comm_reducer", "combiner, identity",
     "A commutative reduction, from its combining function and identity.", reducer},
    {"index_map", "mapping, *, inverse_index_map=None, index_dtype='int64'",
     "A mapping of indices, from a function and perhaps its inverse.", index_map},
    {"iter_var", "v, dom, iter_type, thread_tag",
     "A variable with its domain, its kind and its thread.", as_given},
    {"Range", "begin, end", "The integers from begin up to end.", as_given},
};

}  // namespace

std::span<const Intrinsic> node_constructors() { return node_table; }

}  // namespace tvmscript::analysis::tir
