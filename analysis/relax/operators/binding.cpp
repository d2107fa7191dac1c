#include "analysis/relax/operators/binding.h"

#include <fmt/core.h>

#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/dialect.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::operators {
namespace {

using ConversionKind = Conversion::Kind;

[[noreturn]] void refuse_value(Inference& call, const Subject& subject, const Value& value,
                               std::string_view wanted) {
  call.refuse_proved(
      rules::invalid_argument, subject,
      fmt::format("{} must be {}, not {}", subject.parameter, wanted, describe(value)));
}

// Operands.

const ir::Expression* to_operand(Inference& call, std::string_view parameter, const Operand& given,
                                 std::string_view wanted) {
  const Value& value = given.value;
  if (value.is_opaque()) return relax::opaque_expression(call.context, given.node.span());
  if (const ir::Expression* expression = relax::as_expression(call.context, given))
    return expression;
  // From 0.26 a plain number is an expression too, with the dtype that TensorIR gives it.
  if (call.version >= Version::v26 && value.number()) {
    if (const ir::Scalar* scalar = tir::try_scalar(call.context, value)) {
      return relax::scalar_expression(call.context, scalar, given.node.span());
    }
  }
  refuse_value(call, {given.node, parameter}, value, wanted);
}

// As `R.prim_value` does it.
const ir::Scalar* number_as_scalar(Inference& call, const Value& value) {
  const bool is_new = call.version >= Version::v26;
  if (const auto boolean = value.boolean()) {
    return ir::make_integer(call.arena, *boolean, is_new ? ir::dtypes::boolean : ir::dtypes::int64);
  }
  if (const auto integer = value.integer()) return ir::make_integer(call.arena, *integer);
  if (const auto number = value.floating()) {
    return ir::make_floating(call.arena, *number,
                             is_new ? ir::dtypes::float64 : ir::dtypes::float32);
  }
  return value.scalar();
}

const ir::Expression* convert_operand(Inference& call, std::string_view parameter,
                                      ConversionKind kind, const Operand& given) {
  Context& context = call.context;
  const grammar::Span span = given.node.span();
  if (kind == ConversionKind::convertible) return relax::to_expression(context, given);
  if (kind == ConversionKind::tensors && given.value.is_sequence()) {
    ir::ExpressionList items;
    for (size_t index = 0; index < given.value.items().size(); ++index) {
      items.push_back(to_operand(call, parameter, item_of(given, index), "made of tensors"));
    }
    return relax::tuple_expression(context, items, span);
  }
  if (kind == ConversionKind::shape && given.value.is_sequence()) {
    const auto dimensions = relax::to_dimensions(context, given);
    return dimensions ? relax::shape_expression(context, *dimensions, span)
                      : relax::opaque_expression(context, span);
  }
  if (kind == ConversionKind::scalar && relax::as_expression(context, given) == nullptr) {
    if (const ir::Scalar* scalar = number_as_scalar(call, given.value)) {
      return relax::scalar_expression(context, scalar, span);
    }
  }
  if (const auto text = given.value.string(); text && kind == ConversionKind::expression) {
    if (call.version >= Version::v27) return relax::string_expression(context, *text, span);
    if (call.version == Version::v26) {
      return relax::scalar_expression(context, ir::make_string(call.arena, *text), span);
    }
  }
  constexpr std::string_view wanted[] = {"a tensor",           "a Relax value", "",
                                         "a tuple of tensors", "a shape",       "a scalar"};
  return to_operand(call, parameter, given, wanted[static_cast<int>(kind)]);
}

// Attributes.

std::optional<int64_t> integer_of(Inference& call, const Value& value) {
  if (const auto boolean = value.boolean()) return *boolean;
  // Attributes were made of TensorIR's integers in older versions.
  if (value.scalar() != nullptr && call.version < Version::v26) return value.scalar()->constant();
  // Before 0.23 some were operands.
  const ir::Expression* operand = value.expression();
  if (operand != nullptr && operand->is(ir::Expression::Kind::scalar) &&
      call.version < Version::v26 && relax::is_in_dump(call.context))
    return operand->scalar->constant();
  return value.integer();
}

ir::Attribute convert_number(Inference& call, const Subject& subject, ConversionKind kind,
                             const Value& value) {
  if (value.holds_opaque()) return ir::Attribute::opaque();
  if (kind == ConversionKind::floating) {
    if (const auto number = value.number()) return ir::Attribute::of_floating(*number);
    const ir::Scalar* scalar = value.scalar();
    if (scalar != nullptr && scalar->is(ir::Scalar::Kind::floating) &&
        call.version < Version::v26) {
      return ir::Attribute::of_floating(scalar->floating);
    }
    refuse_value(call, subject, value, "a number");
  }
  const auto integer = integer_of(call, value);
  if (!integer) {
    refuse_value(call, subject, value,
                 kind == ConversionKind::boolean ? "True or False" : "an integer");
  }
  return kind == ConversionKind::boolean ? ir::Attribute::of_boolean(*integer != 0)
                                         : ir::Attribute::of_integer(*integer);
}

ir::Attribute convert_list(Inference& call, const Argument& argument, ConversionKind kind,
                           int repeats) {
  const ConversionKind item_kind =
      kind == ConversionKind::integers ? ConversionKind::integer : ConversionKind::floating;
  const Operand given{argument.value, argument.node};
  std::vector<ir::Attribute> items;
  if (given.value.is_sequence()) {
    for (size_t index = 0; index < given.value.items().size(); ++index) {
      const Operand item = item_of(given, index);
      items.push_back(convert_number(call, {item.node, argument.parameter}, item_kind, item.value));
    }
  } else if (repeats > 0) {
    items.assign(repeats, convert_number(call, argument, item_kind, given.value));
  } else {
    refuse_value(call, argument, given.value,
                 kind == ConversionKind::integers ? "a list of integers" : "a list of numbers");
  }
  return ir::Attribute::of_list(call.arena.copy(items));
}

ir::Attribute convert_attribute(Inference& call, const Argument& argument, ConversionKind kind,
                                int repeats) {
  const Value& value = argument.value;
  if (kind == ConversionKind::dtype) {
    if (value.is_none()) refuse_value(call, argument, value, "a dtype");
    return ir::Attribute::of_dtype(tir::to_dtype(call.context, {value, argument.node}));
  }
  if (value.holds_opaque()) return ir::Attribute::opaque();
  if (kind == ConversionKind::integers || kind == ConversionKind::floats) {
    return convert_list(call, argument, kind, repeats);
  }
  if (kind != ConversionKind::string) return convert_number(call, argument, kind, value);
  if (!value.string()) refuse_value(call, argument, value, "a string");
  return ir::Attribute::of_string(*value.string());
}

void convert(Inference& call, Argument& argument, const Conversion& conversion) {
  if (conversion.kind == ConversionKind::any) return;
  const size_t errors = call.context.error_count();
  const Operand given{argument.value, argument.node};
  if (conversion.may_be_none && given.value.is_none()) {
    const bool is_void = conversion.kind == ConversionKind::dtype && call.version < Version::v26;
    if (conversion.is_operand()) return;
    argument.attribute = is_void ? ir::Attribute::of_dtype(ir::dtypes::void_type) : ir::Attribute();
  } else if (conversion.is_operand()) {
    argument.expression = convert_operand(call, argument.parameter, conversion.kind, given);
  } else {
    argument.attribute = convert_attribute(call, argument, conversion.kind, conversion.repeats);
  }
  if (call.context.error_count() != errors) Inference::give_up();
}

void convert_rest(Inference& call, Argument& argument, const Conversion& conversion,
                  std::span<const Operand> rest) {
  std::vector<Value> values;
  ir::ExpressionList operands;
  for (const Operand& operand : rest) {
    values.push_back(operand.value);
    if (!conversion.is_operand()) continue;
    operands.push_back(convert_operand(call, argument.parameter, conversion.kind, operand));
  }
  argument.value = Value::tuple(call.arena, values);
  argument.is_given = !rest.empty();
  if (argument.is_given) argument.node = rest.front().node;
  if (!conversion.is_operand()) return;
  argument.expression = relax::tuple_expression(call.context, operands, call.node.span());
}

void convert_all(Inference& call, const Arguments& bound) {
  if (bound.call.is_open) Inference::give_up();
  call.extra_keywords = bound.options;
  for (size_t index = 0; index < call.signature.parameters.size(); ++index) {
    const Parameter& parameter = call.signature.parameters[index];
    const Conversion& conversion = call.signature.conversions[index];
    Argument& argument = call.arguments[index];
    if (bound.is_given(index)) {
      const Operand given = bound[index];
      argument.value = given.value;
      argument.node = given.node;
      argument.is_given = true;
    }
    if (parameter.kind == Parameter::Kind::rest) {
      convert_rest(call, argument, conversion, bound.rest);
    } else if (argument.is_given || !parameter.default_text.empty()) {
      convert(call, argument, conversion);
    }
  }
}

// A pass may give type arguments to any call. TVM prints them, though its parser refuses them.
bool keep_printed_types(Inference& call, const Keyword& keyword) {
  const Entry* packed = relax::catalog(Dialect::relax).named("call_packed", call.version);
  if (!packed->signature().find("ty_args")->keyword.accepts(keyword.name, call.version) ||
      call.signature.find("ty_args") != nullptr || !keyword.value.is_sequence() ||
      !relax::is_in_dump(call.context)) {
    return false;
  }
  for (size_t index = 0; index < keyword.value.items().size(); ++index) {
    call.type_arguments.push_back(
        relax::to_type(call.context, item_of({keyword.value, keyword.node}, index)));
  }
  return true;
}

// Before 0.23 `R.device` was printed with other keywords.
void rename_printed_keywords(Inference& call, Call& given) {
  if (call.op.name != "device" || !relax::is_in_dump(call.context)) return;
  for (Keyword& keyword : given.keywords) {
    if (keyword.name == "dev_type") keyword.name = "device_type";
    if (keyword.name == "dev_id") keyword.name = "index";
  }
}

// Before 0.23 the value of `R.nn.pad` was its second operand.
void move_printed_pad_value(Inference& call, Call& given) {
  if (call.op.name != "nn.pad" || call.version > Version::v25 || given.positional.size() != 2 ||
      !given.find("pad_width") || !relax::is_in_dump(call.context))
    return;
  const Operand operand = given.positional.back();
  const ir::Expression* constant = operand.value.expression();
  if (constant == nullptr) return;
  given.positional.pop_back();
  const ir::Scalar* number = constant->scalar;
  const Value value = number == nullptr
                          ? call.context.cannot_know(operand.node.span(), "this value")
                      : number->constant() ? Value::of_integer(number->integer)
                                           : Value::of_floating(number->floating);
  if (!given.find("pad_value")) given.keywords.push_back({"pad_value", value, operand.node});
}

}  // namespace

void bind_arguments(Inference& call, const Call& given) {
  if (const auto bound = Arguments::match(call.version, given, call.signature))
    return convert_all(call, *bound);
  Call parsable = given;
  rename_printed_keywords(call, parsable);
  move_printed_pad_value(call, parsable);
  std::erase_if(parsable.keywords,
                [&](const Keyword& keyword) { return keep_printed_types(call, keyword); });
  const auto bound = Arguments::bind(call.context, parsable, call.signature);
  if (!bound) Inference::give_up();
  convert_all(call, *bound);
}

void convert_argument(Inference& call, std::string_view parameter, Conversion::Kind kind) {
  Argument& argument = call[parameter];
  convert(call, argument, {.kind = kind});
  if (argument.value.holds_opaque()) Inference::give_up();
}

}  // namespace tvmscript::analysis::operators
