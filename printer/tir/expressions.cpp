// Spells scalar expressions as TVM prints them.
#include "printer/tir/expressions.h"

#include "ir/buffer.h"
#include "ir/folding.h"
#include "ir/metadata.h"
#include "ir/type.h"

namespace tvmscript::printer {
namespace {

using grammar::Operator;
using ir::Attribute;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

struct BinarySpelling {
  Operator op;
  std::string_view constructor;  // for a node that `op` would not build
};

BinarySpelling spelling_of(ScalarKind kind) {
  switch (kind) {
    case ScalarKind::add:
      return {Operator::add, "Add"};
    case ScalarKind::subtract:
      return {Operator::subtract, "Sub"};
    case ScalarKind::multiply:
      return {Operator::multiply, "Mul"};
    case ScalarKind::divide:
      return {Operator::divide, "Div"};
    case ScalarKind::modulo:
      return {Operator::none, "truncmod"};
    case ScalarKind::floor_divide:
      return {Operator::floor_divide, "FloorDiv"};
    case ScalarKind::floor_modulo:
      return {Operator::modulo, "FloorMod"};
    case ScalarKind::min:
      return {Operator::none, "min"};
    case ScalarKind::max:
      return {Operator::none, "max"};
    case ScalarKind::equal:
      return {Operator::equal, "EQ"};
    case ScalarKind::not_equal:
      return {Operator::not_equal, "NE"};
    case ScalarKind::less:
      return {Operator::less, "LT"};
    case ScalarKind::less_equal:
      return {Operator::less_equal, "LE"};
    case ScalarKind::greater:
      return {Operator::greater, "GT"};
    case ScalarKind::greater_equal:
      return {Operator::greater_equal, "GE"};
    case ScalarKind::logical_and:
      return {Operator::logical_and, "And"};
    default:
      return {Operator::logical_or, "Or"};
  }
}

// From 0.27 these are nodes of their own.
BinarySpelling bit_spelling_of(std::string_view name) {
  if (name == "bitwise_and") return {Operator::bit_and, "BitwiseAnd"};
  if (name == "bitwise_or") return {Operator::bit_or, "BitwiseOr"};
  if (name == "bitwise_xor") return {Operator::bit_xor, "BitwiseXor"};
  if (name == "shift_left") return {Operator::shift_left, "LShift"};
  if (name == "shift_right") return {Operator::shift_right, "RShift"};
  return {Operator::none, {}};
}

}  // namespace

Syntax ScalarPrinter::scalar(const Scalar* scalar) {
  if (ir::is_binary(scalar->kind)) return binary(scalar);
  ir::Scalars operands = scalar->operands;
  switch (scalar->kind) {
    case ScalarKind::integer:
      return integer(scalar);
    case ScalarKind::floating:
      return construct(ir::to_string(scalar->dtype), {builder_.floating(scalar->floating)});
    case ScalarKind::string:
      return ir::entry_behind(scalar->text) ? detail(ir::Attribute::of_string(scalar->text))
                                            : builder_.string(scalar->text);
    case ScalarKind::variable:
      return variable(scalar);
    case ScalarKind::cast:
      return construct("Cast",
                       {builder_.string(ir::to_string(scalar->dtype)), this->scalar(operands[0])});
    case ScalarKind::logical_not:
      return builder_.unary(Operator::logical_not, this->scalar(operands[0]));
    case ScalarKind::select:
      return construct("Select", scalars(operands));
    case ScalarKind::load:
      return load(scalar);
    case ScalarKind::ramp:
      return construct("Ramp", scalars(operands));
    case ScalarKind::broadcast:
      return construct("Broadcast", scalars(operands));
    case ScalarKind::let: {
      std::vector<Syntax> parts = scalars(operands);
      return construct(
          "Let",
          {parts[2],
           builder_.keyword("where", builder_.dictionary({builder_.pair(parts[0], parts[1])}))});
    }
    case ScalarKind::call:
      return call(scalar);
    case ScalarKind::shuffle:
      return construct("Shuffle", {builder_.list(scalars(operands.first(scalar->integer))),
                                   builder_.list(scalars(operands.subspan(scalar->integer)))});
    case ScalarKind::reduce:
      return detail(*scalar->detail);
    case ScalarKind::reference:
      return reference(scalar);
    default:
      return builder_.name(scalar->text.empty() ? "?" : scalar->text);
  }
}

std::vector<Syntax> ScalarPrinter::scalars(ir::Scalars scalars) {
  std::vector<Syntax> result;
  result.reserve(scalars.size());
  for (const Scalar* item : scalars) result.push_back(scalar(item));
  return result;
}

Syntax ScalarPrinter::variable(const Scalar* variable) {
  if (variable->buffer) return builder_.attribute(builder_.name(variable->buffer->name), "data");
  return builder_.name(variable->text);
}

Syntax ScalarPrinter::load(const Scalar* load) {
  return builder_.subscript(builder_.name(load->buffer->name), scalars(load->operands));
}

Syntax ScalarPrinter::reference(const Scalar* reference) {
  if (reference->detail) return detail(*reference->detail);
  if (reference->type) return pointer_type(*reference->type);
  return builder_.name(reference->buffer ? reference->buffer->name : "?");
}

Syntax ScalarPrinter::detail(const Attribute& detail) {
  std::vector<Syntax> items;
  for (const Attribute& item : detail.items) items.push_back(this->detail(item));
  switch (detail.kind) {
    case Attribute::Kind::boolean:
      return builder_.boolean(detail.integer != 0);
    case Attribute::Kind::integer:
      return builder_.integer(detail.integer);
    case Attribute::Kind::floating:
      return builder_.floating(detail.floating);
    case Attribute::Kind::string:
      return builder_.string(detail.text);
    case Attribute::Kind::dtype:
      return builder_.string(ir::to_string(detail.dtype));
    case Attribute::Kind::scalar:
      return scalar(detail.scalar);
    case Attribute::Kind::list:
      return builder_.list(items);
    case Attribute::Kind::tuple:
      return builder_.tuple(items);
    case Attribute::Kind::lambda: {
      std::vector<Syntax> names;
      for (size_t i = 0; i < items[0].size(); ++i) names.push_back(builder_.child(items[0], i));
      return builder_.lambda(names, items[1]);
    }
    case Attribute::Kind::constructor:
      for (const auto& [name, value] : detail.entries)
        items.push_back(builder_.keyword(name, this->detail(value)));
      return detail.text.starts_with("T.") ? construct(detail.text.substr(2), items)
                                           : builder_.call(detail.text, items);
    default:
      return builder_.none();
  }
}

Syntax ScalarPrinter::tir_name(std::string_view name) {
  return builder_.name("T." + std::string(name));
}

Syntax ScalarPrinter::integer(const Scalar* scalar) {
  ir::DType dtype = scalar->dtype;
  if (dtype.is_uint() && scalar->integer < 0 && version_ < ir::Version::v27) {
    // TVM had no constant above the highest int64, and kept the two halves.
    auto half = [&](uint64_t bits) {
      return construct("uint32", {builder_.integer(static_cast<uint32_t>(bits))});
    };
    auto bits = static_cast<uint64_t>(scalar->integer);
    return construct("large_uint_imm", {half(bits), half(bits >> 32)});
  }
  Syntax value = dtype.is_bool() ? builder_.boolean(scalar->integer != 0)
                                 : builder_.number(ir::describe(scalar));
  if (integers_ == Integers::bare || dtype == ir::dtypes::int32) return value;
  return construct(ir::to_string(dtype), {value});
}

Syntax ScalarPrinter::binary(const Scalar* scalar) {
  auto [op, constructor] = spelling_of(scalar->kind);
  std::vector<Syntax> operands = scalars(scalar->operands);
  bool is_built_by_operator =
      op != Operator::none && !(scalar->is(ScalarKind::divide) && scalar->dtype.is_integral()) &&
      ir::folding_of(scalar->kind, scalar->operands[0], scalar->operands[1]) == ir::Folding::none;
  return is_built_by_operator ? builder_.binary(op, operands[0], operands[1])
                              : construct(constructor, operands);
}

Syntax ScalarPrinter::call(const Scalar* scalar) {
  if (scalar->text.empty()) {
    Syntax callee = detail(*scalar->detail);
    return builder_.call(callee, scalars(scalar->operands));
  }
  std::vector<Syntax> arguments = scalars(scalar->operands);
  if (version_ >= ir::Version::v27) {
    if (scalar->is_call("bitwise_not") && arguments.size() == 1) {
      return scalar->operands[0]->is(ScalarKind::integer) && ir::is_index(scalar->dtype)
                 ? construct("BitwiseNot", arguments)
                 : builder_.unary(Operator::invert, arguments[0]);
    }
    auto [op, constructor] = bit_spelling_of(scalar->text);
    if (op != Operator::none && arguments.size() == 2) {
      std::optional<int64_t> right = scalar->operands[1]->constant();
      bool would_fold = ir::is_index(scalar->dtype) && right &&
                        (scalar->operands[0]->is(ScalarKind::integer) ||
                         (right == 0 && scalar->text.starts_with("shift")));
      return would_fold ? construct(constructor, arguments)
                        : builder_.binary(op, arguments[0], arguments[1]);
    }
  }
  if (scalar->detail) {
    for (const auto& [name, value] : scalar->detail->entries)
      arguments.push_back(builder_.keyword(name, detail(value)));
  }
  return construct(scalar->text, arguments);
}

Syntax ScalarPrinter::pointer_type(const ir::Type& type) {
  Syntax element = type.dtype.is_void() ? Syntax() : builder_.string(ir::to_string(type.dtype));
  Syntax scope = type.text.empty() || (!element && type.text == "global")
                     ? Syntax()
                     : builder_.string(type.text);
  return builder_.attribute(
      construct("handle", {element, element ? scope : builder_.keyword("storage_scope", scope)}),
      "ty");
}

Syntax ScalarPrinter::construct(std::string_view name, SyntaxList arguments) {
  return builder_.call(tir_name(name), arguments);
}

}  // namespace tvmscript::printer
