// Making, interning and describing types.
#include "ir/type.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/hash_map.h"
#include "ir/limits.h"
#include "ir/relax.h"

namespace tvmscript::ir {
namespace {

using TypeKind = Type::Kind;

// The `text` of an opaque type that stands for one past the limits.
constexpr std::string_view oversized_type_mark = "oversized";

struct TypeHash {
  size_t operator()(const Type* type) const {
    size_t hash = static_cast<size_t>(type->kind) << 24 ^
                  static_cast<size_t>(type->dtype.code) << 16 ^ size_t { type->dtype.bits } << 8 ^
                  static_cast<size_t>(type->rank + 1);
    const auto mix = [&hash](const void* pointer) {
      hash = hash * 0x9E3779B97F4A7C15U + std::hash<const void*>{}(pointer);
    };
    for (const Scalar* dimension : type->dimensions) mix(dimension);
    for (const Type* field : type->fields) mix(field);
    mix(type->shape_variable);
    mix(type->value);
    mix(type->result);
    return hash;
  }
};

struct SameType {
  bool operator()(const Type* a, const Type* b) const {
    return a->kind == b->kind && a->dtype == b->dtype && a->rank == b->rank &&
           a->has_dimensions == b->has_dimensions && a->has_opaque_shape == b->has_opaque_shape &&
           a->shape_variable == b->shape_variable && a->device == b->device && a->mesh == b->mesh &&
           a->text == b->text && a->value == b->value && a->has_parameters == b->has_parameters &&
           a->is_pure == b->is_pure && a->result == b->result &&
           std::equal(a->dimensions.begin(), a->dimensions.end(), b->dimensions.begin(),
                      b->dimensions.end()) &&
           std::equal(a->fields.begin(), a->fields.end(), b->fields.begin(), b->fields.end());
  }
};

struct TypeTable {
  HashMap<const Type*, const Type*, TypeHash, SameType> types;
};

void set_summary(Type& type) {
  type.is_opaque = type.is(TypeKind::opaque) || type.dtype.is_opaque() || type.has_opaque_shape;
  type.is_symbolic = type.shape_variable != nullptr;
  type.has_strings = false;
  type.size = 1;
  const auto add_scalar = [&type](const Scalar* scalar) {
    type.is_opaque |= scalar->is_opaque;
    type.is_symbolic |= scalar->is_symbolic;
    type.has_strings |= scalar->is(Scalar::Kind::string);
  };
  const auto add_type = [&type](const Type* part) {
    type.is_opaque |= part->is_opaque;
    type.is_symbolic |= part->is_symbolic;
    type.has_strings |= part->has_strings;
    type.size += part->size;
    type.depth = std::max(type.depth, part->depth + 1);
  };
  type.depth = 0;
  for (const Scalar* dimension : type.dimensions) add_scalar(dimension);
  for (const Type* field : type.fields) add_type(field);
  if (type.value != nullptr) add_scalar(type.value);
  if (type.result != nullptr) add_type(type.result);
}

std::string with_article(const std::string& noun) {
  return (noun.starts_with('i') ? "an " : "a ") + noun;
}

std::string describe_tensor(const Type* type) {
  std::string noun = type->is(TypeKind::tensor) ? "tensor" : "distributed tensor";
  if (type->dtype.is_known()) noun = to_string(type->dtype) + " " + noun;
  noun = with_article(noun);
  if (type->has_dimensions) return noun + " of shape " + describe(type->dimensions);
  if (type->shape_variable != nullptr && !type->shape_variable->text.empty()) {
    return fmt::format("{} of shape {}", noun, type->shape_variable->text);
  }
  return type->rank == unknown_rank ? noun : fmt::format("{} of rank {}", noun, type->rank);
}

}  // namespace

const Type* make_type(Arena& arena, const Type& type) {
  Type key = type;
  if (key.has_dimensions) {
    key.rank = static_cast<int>(key.dimensions.size());
  } else {
    key.dimensions = {};
  }
  auto& types = arena.table<TypeTable>().types;
  if (const Type* const* found = types.find(&key)) return *found;
  set_summary(key);
  if (key.size > (key.depth > usual_type_depth ? max_deep_type_size : max_type_size) ||
      key.depth > max_type_depth) {
    return make_type(arena, {.text = oversized_type_mark});
  }
  const auto is_too_large = [](const Scalar* dimension) {
    return dimension->size > max_dimension_size;
  };
  if (std::ranges::any_of(key.dimensions, is_too_large)) {
    ScalarList dimensions(key.dimensions.begin(), key.dimensions.end());
    for (const Scalar*& dimension : dimensions) {
      if (is_too_large(dimension)) dimension = make_oversized(arena, dimension->dtype);
    }
    key.dimensions = dimensions;
    return make_type(arena, key);
  }
  key.dimensions = arena.copy(key.dimensions);
  key.fields = arena.copy(key.fields);
  key.text = arena.copy(key.text);
  const Type* made = arena.make<Type>(key);
  return types[made] = made;
}

bool is_oversized(const Type* type) {
  if (!type->is_opaque) return false;
  return (type->is(TypeKind::opaque) && type->text == oversized_type_mark) ||
         std::ranges::any_of(type->dimensions, &Scalar::is_oversized) ||
         std::ranges::any_of(type->fields, is_oversized);
}

const Type* opaque_type(Arena& arena) { return make_type(arena, {}); }

const Type* object_type(Arena& arena) { return make_type(arena, {.kind = TypeKind::object}); }

const Type* scalar_type(Arena& arena, DType dtype, const Scalar* value) {
  return make_type(arena, {.kind = TypeKind::scalar, .dtype = dtype, .value = value});
}

const Type* shape_type(Arena& arena, Scalars dimensions) {
  return make_type(arena,
                   {.kind = TypeKind::shape, .has_dimensions = true, .dimensions = dimensions});
}

const Type* shape_type_of_rank(Arena& arena, int rank) {
  return make_type(arena, {.kind = TypeKind::shape, .rank = rank});
}

const Type* tensor_type(Arena& arena, Scalars dimensions, DType dtype,
                        const VirtualDevice* device) {
  return make_type(arena, {.kind = TypeKind::tensor,
                           .dtype = dtype,
                           .has_dimensions = true,
                           .dimensions = dimensions,
                           .device = device});
}

const Type* tensor_type_of_rank(Arena& arena, int rank, DType dtype, const VirtualDevice* device) {
  return make_type(arena,
                   {.kind = TypeKind::tensor, .dtype = dtype, .rank = rank, .device = device});
}

const Type* tuple_type(Arena& arena, Types fields) {
  return make_type(arena, {.kind = TypeKind::tuple, .fields = fields});
}

const Type* callable_type(Arena& arena, Types parameters, const Type* result, bool is_pure) {
  return make_type(arena, {.kind = TypeKind::callable,
                           .fields = parameters,
                           .has_parameters = true,
                           .is_pure = is_pure,
                           .result = result});
}

const Type* extern_function_type(Arena& arena) {
  return make_type(arena, {.kind = TypeKind::callable,
                           .text = declared_result_rule,
                           .is_pure = false,
                           .result = object_type(arena)});
}

void for_each_scalar(const Type* type, const std::function<void(const Scalar*)>& visit) {
  for (const Scalar* dimension : type->dimensions) visit(dimension);
  if (type->value != nullptr) visit(type->value);
  for (const Type* field : type->fields) for_each_scalar(field, visit);
  if (type->result != nullptr) for_each_scalar(type->result, visit);
}

const Type* map_scalars(Arena& arena, const Type* type,
                        const std::function<const Scalar*(const Scalar*)>& replace) {
  Type mapped = *type;
  ScalarList dimensions;
  TypeList fields;
  for (const Scalar* dimension : type->dimensions) dimensions.push_back(replace(dimension));
  if (type->value != nullptr) {
    mapped.value = replace(type->value);
    if (!mapped.value->is_opaque) mapped.dtype = mapped.value->dtype;
  }
  for (const Type* field : type->fields) fields.push_back(map_scalars(arena, field, replace));
  if (type->result != nullptr) mapped.result = map_scalars(arena, type->result, replace);
  mapped.dimensions = dimensions;
  mapped.fields = fields;
  return make_type(arena, mapped);
}

std::string to_string(const VirtualDevice& device) {
  return fmt::format("{}:{}:{}", device.kind, device.index, device.scope);
}

std::string to_string(const DeviceMesh& mesh) {
  return fmt::format("{}[{}]", mesh.group, mesh.index);
}

std::string describe(const Type* type) {
  switch (type->kind) {
    case TypeKind::opaque:
      return "a value";
    case TypeKind::object:
      return "an object of unknown type";
    case TypeKind::string:
      return "a string";
    case TypeKind::scalar:
      return type->dtype.is_known() ? with_article(to_string(type->dtype) + " scalar") : "a scalar";
    case TypeKind::shape:
      if (type->has_dimensions) return "the shape " + describe(type->dimensions);
      return type->rank == unknown_rank ? "a shape" : fmt::format("a shape of rank {}", type->rank);
    case TypeKind::tensor:
    case TypeKind::distributed_tensor:
      return describe_tensor(type);
    case TypeKind::tuple:
      if (type->fields.empty()) return "an empty tuple";
      return fmt::format("a tuple of {} value{}", type->fields.size(),
                         type->fields.size() == 1 ? "" : "s");
    case TypeKind::callable:
      return "a function";
    case TypeKind::pointer:
      return "a pointer";
  }
  return {};
}

std::string describe(Scalars dimensions) {
  std::string text = "(";
  for (const Scalar* dimension : dimensions) {
    if (text.size() > 1) text += ", ";
    text += describe(dimension);
  }
  return text + (dimensions.size() == 1 ? ",)" : ")");
}

}  // namespace tvmscript::ir
