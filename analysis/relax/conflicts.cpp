// Finding and wording the place where two types provably differ.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/relax/type_relations.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Type;
using TypeKind = Type::Kind;
using Part = Conflict::Part;

bool differ(ir::Arena& arena, const ir::Scalar* left, const ir::Scalar* right) {
  return left != right &&
         arithmetic::compare(arena, left, right) == arithmetic::Relation::different;
}

bool could_be_anything(const Type* type) {
  return type->is(TypeKind::opaque) || type->is(TypeKind::object);
}

std::optional<Conflict> conflict_in_fields(ir::Arena& arena, const Type* expected,
                                           const Type* actual) {
  if (expected->fields.size() != actual->fields.size()) {
    return Conflict{.part = Part::field_count, .expected = expected, .actual = actual};
  }
  for (size_t i = 0; i < expected->fields.size(); ++i) {
    if (auto conflict = find_conflict(arena, expected->fields[i], actual->fields[i])) {
      conflict->path.insert(conflict->path.begin(), i);
      return conflict;
    }
  }
  return std::nullopt;
}

std::optional<Conflict> conflict_in_callable(ir::Arena& arena, const Type* expected,
                                             const Type* actual) {
  if (fit(arena, expected, actual) != Fit::conflict) return std::nullopt;
  const Part part = expected->is_pure && !actual->is_pure ? Part::purity : Part::kind;
  return Conflict{.part = part, .expected = expected, .actual = actual};
}

std::string describe_callable(const Type* type) {
  std::string text = "a function";
  if (type->has_parameters) {
    text += " of (";
    for (size_t i = 0; i < type->fields.size(); ++i) {
      text += (i > 0 ? ", " : "") + ir::describe(type->fields[i]);
    }
    text += ")";
  }
  return text + " that returns " + ir::describe(type->result);
}

std::string side_text(const Conflict& conflict, const Type* type) {
  switch (conflict.part) {
    case Part::dtype:
      return ir::to_string(type->dtype);
    case Part::rank:
      return std::to_string(type->rank);
    case Part::dimension:
      return ir::describe(type->dimensions[conflict.dimension]);
    case Part::device:
      return ir::to_string(*type->device);
    case Part::value:
      return ir::describe(type->value);
    case Part::purity:
      return type->is_pure ? "a pure function" : "an impure function";
    case Part::kind:
    case Part::field_count:
      break;
  }
  const bool are_callable =
      conflict.expected->is(TypeKind::callable) && conflict.actual->is(TypeKind::callable);
  return are_callable ? describe_callable(type) : ir::describe(type);
}

}  // namespace

std::optional<Conflict> find_conflict(ir::Arena& arena, const Type* expected, const Type* actual) {
  if (expected == actual || could_be_anything(expected) || could_be_anything(actual)) {
    return std::nullopt;
  }
  const auto in = [&](Part part, size_t dimension = 0) {
    return Conflict{.part = part, .expected = expected, .actual = actual, .dimension = dimension};
  };
  if (expected->kind != actual->kind) return in(Part::kind);
  if (expected->is(TypeKind::tuple)) return conflict_in_fields(arena, expected, actual);
  if (expected->is(TypeKind::callable)) return conflict_in_callable(arena, expected, actual);
  if (expected->dtype.is_known() && actual->dtype.is_known() && expected->dtype != actual->dtype) {
    return in(Part::dtype);
  }
  if (expected->rank >= 0 && actual->rank >= 0 && expected->rank != actual->rank) {
    return in(Part::rank);
  }
  if (expected->device && actual->device && expected->device != actual->device) {
    return in(Part::device);
  }
  if (expected->value && actual->value && differ(arena, expected->value, actual->value)) {
    return in(Part::value);
  }
  if (!expected->has_dimensions || !actual->has_dimensions) return std::nullopt;
  for (size_t i = 0; i < expected->dimensions.size(); ++i) {
    if (differ(arena, expected->dimensions[i], actual->dimensions[i]))
      return in(Part::dimension, i);
  }
  return std::nullopt;
}

std::string Conflict::subject() const {
  std::string text;
  if (part == Part::dtype) text = "the dtype";
  if (part == Part::rank) text = "the rank";
  if (part == Part::dimension) text = fmt::format("dimension {}", dimension);
  if (part == Part::device) text = "the device";
  for (auto field = path.rbegin(); field != path.rend(); ++field) {
    text += fmt::format("{}field {}", text.empty() ? "" : " of ", *field);
  }
  return text.empty() ? "the value" : text;
}

std::string Conflict::expected_text() const { return side_text(*this, expected); }

std::string Conflict::actual_text() const { return side_text(*this, actual); }

}  // namespace tvmscript::analysis::relax
