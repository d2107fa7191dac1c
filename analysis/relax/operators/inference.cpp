// What a rule reads from its call, and how it reports.
#include "analysis/relax/operators/inference.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/relax/advice.h"
#include "analysis/relax/conversion.h"

namespace tvmscript::analysis::operators {
namespace {

using TypeKind = ir::Type::Kind;

void note_origin(Diagnostic& diagnostic, const Typed* other) {
  if (other == nullptr || !other->origin) return;
  diagnostic.note(other->origin, fmt::format("{} is {}", other->name(), ir::describe(other->type)));
}

}  // namespace

Inference::Inference(Context& context, const Entry& entry, grammar::Node node,
                     std::string_view spelling)
    : context(context),
      arena(context.arena),
      version(context.version),
      op(static_cast<const Operator&>(entry.declaration)),
      signature(static_cast<const OperatorSignature&>(entry.signature())),
      node(node),
      spelling(spelling),
      arguments(signature.parameters.size()),
      printed_name(op.name),
      is_pure(op.is_pure) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Parameter& parameter = signature.parameters[index];
    const std::string_view keyword = parameter.keyword.in(version);
    arguments[index].parameter = keyword.empty() ? parameter.name : keyword;
    arguments[index].value = parameter.default_value;
  }
  for (const OperatorSignature::Slot& slot : signature.slots) {
    if (slot.argument < signature.parameters.size()) continue;
    arguments.emplace_back().parameter = slot.printed_name;
    arguments.back().value = Value::none();
  }
}

Argument& Inference::operator[](std::string_view parameter) {
  for (Argument& argument : arguments) {
    if (argument.parameter == parameter) return argument;
  }
  if (const Parameter* renamed = signature.find(parameter))
    return arguments[static_cast<size_t>(renamed - signature.parameters.data())];
  throw std::logic_error(fmt::format("R.{} declares no parameter {}", op.name, parameter));
}

bool Inference::is_none(std::string_view parameter) {
  const Argument& argument = (*this)[parameter];
  if (argument.expression != nullptr) return false;
  return argument.value.is_none() &&
         (!argument.attribute || argument.attribute->is(ir::Attribute::Kind::none) ||
          argument.attribute->dtype.is_void());
}

int64_t Inference::integer(std::string_view parameter) {
  return (*this)[parameter].attribute.value().integer;
}

std::optional<int64_t> Inference::optional_integer(std::string_view parameter) {
  return is_none(parameter) ? std::nullopt : std::optional(integer(parameter));
}

double Inference::floating(std::string_view parameter) {
  return (*this)[parameter].attribute.value().floating;
}

bool Inference::boolean(std::string_view parameter) { return integer(parameter) != 0; }

std::string_view Inference::string(std::string_view parameter) {
  return (*this)[parameter].attribute.value().text;
}

Integers Inference::integers(std::string_view parameter) {
  const ir::Attribute& attribute = (*this)[parameter].attribute.value();
  if (attribute.is(ir::Attribute::Kind::integer)) return {attribute.integer};
  Integers values;
  for (const ir::Attribute& item : attribute.items) values.push_back(item.integer);
  return values;
}

ir::DType Inference::dtype(std::string_view parameter, ir::DType fallback) {
  const ir::DType dtype = (*this)[parameter].attribute.value().dtype;
  return dtype.is_unknown() || (dtype.is_void() && version < Version::v26) ? fallback : dtype;
}

Typed Inference::typed(const Subject& subject, const ir::Expression* expression) {
  const bool is_variable = expression->is(ir::Expression::Kind::variable);
  return {subject, this, expression->type, is_variable ? expression->span : grammar::Span()};
}

Typed Inference::operand(std::string_view parameter) {
  const Argument& argument = (*this)[parameter];
  if (argument.expression == nullptr) {
    refuse(rules::invalid_argument, argument, fmt::format("{} must be given", parameter));
  }
  return typed(argument, argument.expression);
}

Tensor Inference::tensor(std::string_view parameter) {
  const Typed result = operand(parameter);
  require_kind(result, TypeKind::tensor, "a tensor");
  return result;
}

std::vector<Tensor> Inference::tensors(std::string_view parameter) {
  const Typed tuple = operand(parameter);
  require_kind(tuple, TypeKind::tuple, "a tuple of tensors");
  const Argument& argument = (*this)[parameter];
  const bool is_written =
      argument.value.is_sequence() && argument.expression->is(ir::Expression::Kind::tuple);
  std::vector<Tensor> items;
  for (size_t index = 0; index < tuple->fields.size(); ++index) {
    Typed item = tuple;
    if (is_written) {
      const grammar::Node written = item_of({argument.value, argument.node}, index).node;
      item = typed({written, parameter}, argument.expression->operands[index]);
    }
    if (item.node == tuple.node) item.item = index;
    item.type = tuple->fields[index];
    require_kind(item, TypeKind::tensor, "a tensor");
    items.push_back(item);
  }
  return items;
}

Typed Inference::shape(std::string_view parameter) {
  const Typed result = operand(parameter);
  require_kind(result, TypeKind::shape, "a shape");
  return result;
}

Dimension Inference::scalar(std::string_view parameter) {
  const Typed given = operand(parameter);
  require_kind(given, TypeKind::scalar, "a scalar");
  const ir::Expression* expression = (*this)[parameter].expression;
  if (expression->scalar == nullptr) {
    refuse(rules::invalid_operand, given,
           fmt::format("{} must be a number or an expression of symbols, but {} is only known at "
                       "run time",
                       parameter, given.name()));
  }
  return dimension(expression->scalar);
}

void Inference::set(std::string_view parameter, const ir::Attribute& attribute) {
  Argument& argument = (*this)[parameter];
  argument.attribute = attribute;
  argument.expression = nullptr;
}

void Inference::set(std::string_view parameter, const Integers& integers) {
  std::vector<ir::Attribute> items;
  for (const int64_t integer : integers) items.push_back(ir::Attribute::of_integer(integer));
  set(parameter, ir::Attribute::of_list(arena.copy(items)));
}

void Inference::set(std::string_view parameter, const ir::Expression* operand) {
  Argument& argument = (*this)[parameter];
  argument.attribute.reset();
  argument.expression = operand;
}

const ir::Type* Inference::tensor_type(const Shape& shape, ir::DType dtype,
                                       const ir::VirtualDevice* device) {
  return ir::tensor_type(arena, shape, dtype, device);
}

const ir::Type* Inference::tensor_type_of_rank(int rank, ir::DType dtype,
                                               const ir::VirtualDevice* device) {
  return ir::tensor_type_of_rank(arena, rank, dtype, device);
}

const ir::Type* Inference::tensor_type_shaped_by(std::string_view parameter, ir::DType dtype,
                                                 const ir::VirtualDevice* device) {
  const Typed given = shape(parameter);
  const ir::Expression* expression = (*this)[parameter].expression;
  if (given->has_opaque_shape) return tensor_type_of_rank(ir::unknown_rank, dtype, device);
  if (expression->is(ir::Expression::Kind::shape)) return tensor_type(given.shape(), dtype, device);
  return ir::make_type(arena, {.kind = TypeKind::tensor,
                               .dtype = dtype,
                               .rank = given->rank,
                               .shape_variable = expression,
                               .device = device});
}

const ir::Type* Inference::tuple_type(const ir::TypeList& fields) {
  return ir::tuple_type(arena, fields);
}

Operand Inference::forward(std::string_view parameter) {
  const Argument& argument = (*this)[parameter];
  return {argument.expression != nullptr ? Value(argument.expression) : argument.value,
          argument.node};
}

Diagnostic& Inference::report(const Rule& rule, Severity severity, grammar::Node where,
                              const std::string& message) {
  const std::string callee =
      spelling.empty() ? fmt::format("R.{}", op.name) : std::string(spelling);
  return context.report(rule, severity, (where ? where : node).span(), callee + ": " + message);
}

void Inference::refuse(const Rule& rule, const Subject& subject, const std::string& message) {
  if (has_opaque_parts()) give_up();
  refuse_proved(rule, subject, message);
}

void Inference::refuse_proved(const Rule& rule, const Subject& subject, const std::string& message,
                              const Typed* other) {
  Diagnostic& diagnostic = report(rule, Severity::error, subject.node, message);
  note_origin(diagnostic, other);
  const Definition* variable =
      subject.node.is(grammar::Kind::name) ? context.lookup(subject.node.text()) : nullptr;
  if (variable != nullptr) relax::note_surprising_type(context, diagnostic, variable->value);
  give_up();
}

void Inference::warn(const Rule& rule, const Subject& subject, const std::string& message,
                     const Typed* other) {
  if (std::exchange(has_warned_, true)) return;
  note_origin(report(rule, Severity::warning, subject.node, message), other);
}

bool Inference::has_opaque_parts() const {
  return std::any_of(arguments.begin(), arguments.end(), [](const Argument& argument) {
    return (argument.expression != nullptr && argument.expression->type->is_opaque) ||
           (argument.attribute && argument.attribute->dtype.is_opaque());
  });
}

}  // namespace tvmscript::analysis::operators
