// `R.const(...)`, `R.shape(...)` and the other values that are no operator's result.
#include <fmt/format.h>

#include "analysis/python/words.h"
#include "analysis/relax/access.h"
#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/dialect.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/rules.h"
#include "analysis/tir/bindings.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Expression;
using ir::Version;

Value constant(Context& context, const Arguments& arguments) {
  const Operand dtype = arguments[1];
  Operand value = arguments[0];
  // TVM prints these as strings.
  if (const auto text = value.value.string();
      text && is_in_dump(context) && python::is_one_of(*text, "inf -inf nan"))
    value.value = Value::of_floating(std::stod(std::string(*text)));
  return constant_expression(
      context, value, dtype.value.is_none() ? ir::dtypes::unknown : tir::to_dtype(context, dtype));
}

Value distributed_constant(Context& context, const Arguments& arguments) {
  const ir::Type* type = to_type(context, arguments[1]);
  if (!type->is(ir::Type::Kind::distributed_tensor)) {
    return refuse_argument(context, {type, arguments[1].node}, "an R.DTensor");
  }
  Expression made = *constant_expression(context, arguments[0], type->dtype);
  made.type = type;
  return make_expression(context.arena, made);
}

Value shape_value(Context& context, const Arguments& arguments) {
  if (const auto dimensions = to_dimensions(context, arguments[0])) {
    return shape_expression(context, *dimensions, arguments.span());
  }
  const ir::Type* type =
      make_type(context.arena, {.kind = ir::Type::Kind::shape, .has_opaque_shape = true});
  return make_expression(context.arena, {.type = type, .span = arguments.span()});
}

Value tuple_value(Context& context, const Arguments& arguments) {
  if (arguments.call.is_open) return {};
  ir::ExpressionList fields;
  for (const Operand& field : arguments.call.positional) {
    if (field.value.type() != nullptr) {
      const grammar::Node callee = arguments.call.node.callee();
      context
          .report(rules::invalid_annotation, callee.span(),
                  fmt::format("{} makes a value, so it takes values", callee.text()))
          .suggest(callee.span(), "tuple", std::array<std::string_view, 1>{"Tuple"});
      return {};
    }
    if (field.value.is(Value::Kind::list))
      return refuse_argument(context, field, "each field as an argument of its own");
    fields.push_back(to_expression(context, field));
  }
  return tuple_expression(context, fields, arguments.span());
}

Value tuple_get_item(Context& context, const Arguments& arguments) {
  return tuple_item(context, arguments.call.node, to_expression(context, arguments[0]),
                    arguments[1]);
}

Value prim_value(Context& context, const Arguments& arguments) {
  const ir::Scalar* scalar = to_scalar_value(context, arguments[0]);
  if (context.version >= Version::v26) return scalar;
  return scalar_expression(context, scalar, arguments.span());
}

Value string_value(Context& context, const Arguments& arguments) {
  const auto text = arguments[0].value.string();
  if (!text) return refuse_argument(context, arguments[0], "a string");
  return string_expression(context, *text, arguments.span());
}

Value dtype(Context& context, const Arguments& arguments) {
  return dtype_expression(context, tir::to_dtype(context, arguments[0]), arguments.span());
}

Value extern_function(Context& context, const Arguments& arguments) {
  const auto symbol = arguments[0].value.string();
  if (!symbol) return refuse_argument(context, arguments[0], "the name of a function");
  Expression made = *extern_expression(context, *symbol, arguments.span());
  if (!arguments[1].value.is_none()) made.type = to_type(context, arguments[1]);
  return make_expression(context.arena, made);
}

Value match_cast(Context& context, const Arguments& arguments) {
  const Operand given = arguments[0];
  // Unlike an assignment, this converts nothing. TVM prints a tuple here all the same.
  const bool is_bare =
      given.value.is_sequence() || (given.value.number() && context.version < Version::v26);
  if (is_bare && !is_in_dump(context)) {
    context.report(rules::invalid_argument, given.node.span(),
                   fmt::format("{} takes a Relax value; bind this to a name first",
                               arguments.call.spelling()));
  }
  const bool is_int32 =
      given.value.integer() && context.version >= Version::v26 && !is_in_dump(context);
  const Expression* value =
      is_int32 ? scalar_expression(context, tir::to_scalar(context, given), given.node.span())
               : to_expression(context, given);
  return context.arena.make<Cast>(value, to_type(context, arguments[1]), arguments[0].node,
                                  arguments[1].node);
}

Value meta_var(Context& context, const Arguments& arguments) {
  return tir::make_alias(context, arguments[0].value);
}

constexpr Declaration relax_values[] = {
    {"const", "value, dtype=None", "A constant tensor.", constant},
    {"shape", "value", "A shape with these dimensions.", shape_value},
    {"ShapeExpr", "values", "A shape with these dimensions.", shape_value},
    {"tuple", "*fields", "A tuple of these values.", tuple_value},
    {"TupleGetItem", "tuple_value, index", "One field of a tuple.", tuple_get_item},
    {"prim_value", "value", "A scalar as a Relax value.", prim_value},
    {"str", "value", "A string as a Relax value.", string_value},
    {"dtype", "value", "A dtype as a Relax value.", dtype},
    {"match_cast", "value, ty {struct_info until 0.25}",
     "Checks a value against a type at run time, and gives that type's new symbols their values.",
     match_cast},
    {"ExternFunc", "global_symbol, ty=None {struct_info until 0.25}",
     "A function that is looked up by name at run time.", extern_function},
    {"dist.const", "value, ty {struct_info until 0.25}", "A constant tensor of a distributed type.",
     distributed_constant},
};

constexpr Declaration ir_values[] = {
    {"meta_var {since 0.26}", "value", "Makes an assignment an alias, with no binding.", meta_var},
    {"StringImm {since 0.27} {T.StringImm until 0.26}", "value", "A string constant.",
     string_value},
    {"GenericConst {since 0.27}", "value, ty", "A constant of any type."},
};

}  // namespace

const ir::Scalar* to_scalar_value(Context& context, const Operand& operand) {
  const Value& value = operand.value;
  const bool is_new = context.version >= Version::v26;
  if (const auto integer = value.integer()) return make_integer(context.arena, *integer);
  if (const auto boolean = value.boolean()) {
    return make_integer(context.arena, int64_t{*boolean},
                        is_new ? ir::dtypes::boolean : ir::dtypes::int64);
  }
  if (const auto floating = value.floating()) {
    return make_floating(context.arena, *floating,
                         is_new ? ir::dtypes::float64 : ir::dtypes::float32);
  }
  // From 0.26 a call or a field of a scalar type passes too, which no `Scalar` can hold.
  if (is_new && value.expression() != nullptr &&
      value.expression()->type->is(ir::Type::Kind::scalar)) {
    return make_opaque(context.arena, {}, value.expression()->type->dtype);
  }
  return tir::to_scalar(context, operand);
}

Builtins value_constructors() { return {relax_values, ir_values}; }

}  // namespace tvmscript::analysis::relax
