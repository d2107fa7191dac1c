// The structure of modules, Relax, types and scalars.
#include "ir/structure.h"

#include <algorithm>
#include <bit>
#include <deque>

namespace tvmscript::ir {
namespace {

template <typename Node>
std::string bytes_of(const Node& node) {
  StructureWriter writer;
  writer.write(node);
  return std::move(writer.bytes);
}

template <typename Items>
auto sorted_by_name(const Items& items) {
  std::vector<const typename Items::value_type*> sorted;
  sorted.reserve(items.size());
  for (const auto& item : items) sorted.push_back(&item);
  std::ranges::sort(sorted, {}, [](const auto* item) { return item->name; });
  return sorted;
}

}  // namespace

bool structurally_equal(const Module& left, const Module& right) {
  return bytes_of(left) == bytes_of(right);
}

bool structurally_equal(const Function& left, const Function& right) {
  return bytes_of(left) == bytes_of(right);
}

void StructureWriter::write_number(uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

void StructureWriter::write(std::string_view text) {
  write_number(text.size());
  bytes += text;
}

void StructureWriter::write(DType dtype) {
  write_numbers(dtype.code, dtype.bits, dtype.lanes * 2 + (dtype.is_scalable ? 1 : 0));
}

bool StructureWriter::write_identity(const void* node) {
  const auto [entry, is_new] = identities_.try_emplace(node, identities_.size());
  write_number(is_new ? 0 : entry->second + 1);
  return is_new;
}

void StructureWriter::write(const Module& module) {
  write_each(module.attributes, module.global_infos);
  write_number(module.members.size());
  for (const Module::Member* member : sorted_by_name(module.members)) {
    // Functions that share a `TypeVar` or a definition still have variables of their own.
    identities_ = {};
    write_each(member->name, *member->function);
  }
}

void StructureWriter::write(const Function& function) {
  enter(function.span);
  write_numbers(function.kind);
  std::vector<NamedAttribute> attributes;
  for (const NamedAttribute& entry : function.attributes) {
    if (entry.name == "global_symbol") {
      write_global_symbol(entry.value);
    } else {
      attributes.push_back(entry);
    }
  }
  if (function.kind == Function::Kind::relax) {
    const auto& relax = static_cast<const RelaxFunction&>(function);
    write_list(relax.parameters);
    for (const Expression* parameter : relax.parameters) met_opaque |= parameter->type->is_opaque;
    write(relax.body, false);
    enter(function.span);
    write_numbers(function.type->is_pure);
    write(function.type->result);
  } else if (function.kind == Function::Kind::tir) {
    write_kernel(static_cast<const PrimFunction&>(function));
    enter(function.span);
  } else {
    met_opaque |= function.type->is_opaque;
    write_each(function.name, function.type);
  }
  write(attributes);
}

void StructureWriter::write(const Body& body, bool is_branch) {
  // A branch that ends in `y = x` gives `x`, and binds nothing for that.
  const Binding* dropped = nullptr;
  if (is_branch && !body.blocks.empty()) {
    const Binding& last = body.blocks.back().bindings.back();
    if (!last.is_match_cast && last.value->is_leaf()) dropped = &last;
  }
  for (const BindingBlock& block : body.blocks) {
    if (block.bindings.empty() || &block.bindings.front() == dropped) continue;
    enter(block.bindings.front().statement);
    leave();
    write_number(block.is_dataflow ? 3 : 2);
    for (const Binding& binding : block.bindings) {
      if (&binding != dropped) write(binding);
    }
    leave();
    std::vector<uint32_t> outputs;
    outputs.reserve(block.outputs.size());
    for (const Expression* output : block.outputs) outputs.push_back(identities_[output]);
    std::ranges::sort(outputs);
    outputs.erase(std::unique(outputs.begin(), outputs.end()), outputs.end());
    write_numbers(0, outputs.size());
    for (const uint32_t output : outputs) write_number(output);
  }
  write_number(0);
  write(dropped != nullptr ? dropped->value : body.result);
}

void StructureWriter::write(const Binding& binding) {
  enter(binding.statement);
  write_number(binding.is_match_cast ? 2 : 1);
  const Expression* variable = binding.variable;
  // Before the value, which may be a function that calls itself.
  write_identity(variable);
  if (variable->scalar != nullptr) write_identity(variable->scalar);
  // The author wrote the type of a cast.
  met_opaque |= binding.is_match_cast && variable->type->is_opaque;
  write(binding.wrong_type != nullptr ? binding.wrong_type : variable->type);
  write(binding.value);
}

void StructureWriter::write_variable(const Expression* variable) {
  if (!write_identity(variable)) return;
  write(variable->type);
  write(variable->scalar);
}

void StructureWriter::write_symbol(const Scalar* symbol) {
  if (!write_identity(symbol)) return;
  write_numbers(symbol->integer);
  write(symbol->type);
}

void StructureWriter::write_constant(const Expression* constant) {
  write_numbers(constant->index, constant->text.empty());
  if (!constant->text.empty()) return;
  write_each(constant->scalar, constant->type);
  met_opaque |= constant->scalar == nullptr;
}

void StructureWriter::write_global(const Expression* global) { write(global->text); }

// From 0.26, what was `tir_vars` stands at the end of the tuple of arguments.
void StructureWriter::write_operands(const Expression* expression) {
  using Kind = Expression::Kind;
  const Expressions operands = expression->operands;
  if (!translation_.reaches(Version::v26) || !expression->text.starts_with("call_tir") ||
      operands.size() != 3 || !operands[1]->is(Kind::tuple) || !operands[2]->is(Kind::shape)) {
    return write_list(operands);
  }
  std::deque<Expression> scalars;
  ExpressionList fields(operands[1]->operands.begin(), operands[1]->operands.end());
  for (const Scalar* dimension : operands[2]->type->dimensions)
    fields.push_back(&scalars.emplace_back(Expression{.kind = Kind::scalar, .scalar = dimension}));
  Expression arguments = *operands[1];
  arguments.operands = fields;
  write_list(ExpressionList{operands[0], &arguments});
}

// For a type that the author wrote, not one that follows from other things.
void StructureWriter::write_type_of(const Expression* value) {
  met_opaque |= value->type->is_opaque;
  write(value->type);
}

void StructureWriter::write(const Expression* expression) {
  using Kind = Expression::Kind;
  if (!write_presence(expression)) return;
  write_numbers(expression->kind);
  switch (expression->kind) {
    case Kind::opaque:
      met_opaque = true;
      return;
    case Kind::variable:
      return write_variable(expression);
    case Kind::global:
      return write_global(expression);
    case Kind::extern_function:
      write_extern(expression->text);
      return write_type_of(expression);
    case Kind::constant:
      return write_constant(expression);
    case Kind::scalar:
      met_opaque |= expression->scalar->is_opaque;
      return write(expression->scalar);
    case Kind::dtype:
      return write(expression->dtype);
    case Kind::shape:
      return write_type_of(expression);
    case Kind::function:
      return write(*expression->function);
    case Kind::branch:
      write(expression->operands[0]);
      write(*expression->then_body, true);
      return write(*expression->else_body, true);
    default:
      write_number(expression->is(Kind::tuple_item) ? expression->index : 0);
      write_each(expression->text, expression->callee, expression->attributes);
      write_operands(expression);
      write_list(expression->type_arguments);
      for (const Type* type : expression->type_arguments) met_opaque |= type->is_opaque;
  }
}

void StructureWriter::write(const Type* type) {
  if (!write_presence(type)) return;
  // `t = (t, t)` doubles a type with each line. Types are interned, so once is enough.
  constexpr int deepest_repeated = 6;
  if (type->depth > deepest_repeated && !write_identity(type)) return;
  const bool met_before = met_opaque;
  write_numbers(type->kind, type->rank + 1, type->has_dimensions, type->has_opaque_shape);
  write_each(type->dtype, type->text, type->shape_variable, type->value);
  for (const Scalar* dimension : type->dimensions) write(dimension);
  if (write_presence(type->device)) {
    write_each(type->device->kind, type->device->scope);
    write_numbers(type->device->index, type->device->device_id);
  }
  if (write_presence(type->mesh)) {
    write(type->mesh->group);
    write_numbers(type->mesh->index);
  }
  write_list(type->fields);
  if (type->is(Type::Kind::callable)) {
    write_numbers(type->has_parameters, type->is_pure);
    write(type->result);
  }
  // An inferred type is opaque only because something else is, such as a constant in metadata.
  met_opaque = met_before;
}

void StructureWriter::write(const Scalar* scalar) {
  using Kind = Scalar::Kind;
  write_number(scalar != nullptr ? static_cast<uint64_t>(scalar->kind) + 1 : 0);
  if (scalar == nullptr) return;
  met_opaque |= scalar->is_opaque;
  write(scalar->dtype);
  if (scalar->is(Kind::integer)) return write_numbers(scalar->integer);
  if (scalar->is(Kind::floating)) return write_number(std::bit_cast<uint64_t>(scalar->floating));
  if (scalar->is(Kind::variable)) return write_symbol(scalar);
  write_numbers(scalar->integer);
  write_each(scalar->text, scalar->buffer, scalar->type);
  write_list(scalar->operands);
  if (write_presence(scalar->detail)) write(*scalar->detail);
}

void StructureWriter::write(std::span<const NamedAttribute> dictionary) {
  write_number(dictionary.size());
  if (dictionary.empty()) return;
  std::vector<std::pair<std::string, const Attribute*>> entries;
  entries.reserve(dictionary.size());
  for (const NamedAttribute& entry : dictionary)
    entries.emplace_back(translation_.key(entry.name), &entry.value);
  std::ranges::sort(entries);
  for (const auto& [key, value] : entries) write_each(key, *value);
}

std::string Translation::key(std::string_view written) const {
  constexpr std::string_view old_prefix = "tir.";
  if (!reaches(Version::v24) || !written.starts_with(old_prefix)) return std::string(written);
  return "tirx." + std::string(written.substr(old_prefix.size()));
}

void StructureWriter::write(const Attribute& attribute) {
  using Kind = Attribute::Kind;
  met_opaque |= attribute.is(Kind::opaque);
  if (translation_.reaches(Version::v26) && attribute.is(Kind::dtype) && attribute.dtype.is_void())
    return write(Attribute());
  // TVM keeps both kinds of sequence as one.
  write_numbers(attribute.is(Kind::tuple) ? Kind::list : attribute.kind, attribute.integer,
                std::bit_cast<uint64_t>(attribute.floating));
  write_each(attribute.dtype, attribute.text, attribute.scalar, attribute.type,
             attribute.expression, attribute.entries);
  write_list(attribute.items);
}

}  // namespace tvmscript::ir
