// TVM's comparison of types, their common part, and the symbols of a call.
#include "analysis/relax/type_relations.h"

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Scalar;
using ir::Type;
using TypeKind = Type::Kind;
using Symbols = std::unordered_map<const Scalar*, const Scalar*>;
using Replacement = std::function<const Scalar*(const Scalar*)>;

bool are_equal(ir::Arena& arena, const Scalar* left, const Scalar* right) {
  if (left == right) return !left->is_opaque;
  return arithmetic::compare(arena, left, right) == arithmetic::Relation::equal;
}

bool has_shape(const Type* type) { return type->has_dimensions || type->shape_variable != nullptr; }

// With `symbols`, a lone symbol in the expected type takes the value that it meets first.
class Checker {
 public:
  Checker(ir::Arena& arena, Symbols* symbols) : arena_(arena), symbols_(symbols) {}

  Fit check(const Type* expected, const Type* actual) {
    if (expected->is(TypeKind::object)) return Fit::covered;
    if (expected == actual && !expected->is_opaque && !(symbols_ && expected->is_symbolic)) {
      return Fit::covered;
    }
    if (actual->is_opaque) hide_symbols(expected, actual);
    if (expected->is(TypeKind::opaque) || actual->is(TypeKind::opaque)) return Fit::opaque;
    if (expected->kind != actual->kind) {
      return actual->is(TypeKind::object) ? Fit::too_vague : Fit::conflict;
    }
    switch (expected->kind) {
      case TypeKind::scalar:
        return check_scalar(expected, actual);
      case TypeKind::shape:
      case TypeKind::tensor:
        return check_tensor(expected, actual);
      case TypeKind::distributed_tensor:
        return std::min(check_tensor(expected, actual), check_placement(expected, actual));
      case TypeKind::tuple:
        return check_fields(expected, actual);
      case TypeKind::callable:
        return check_callable(expected, actual);
      default:
        return Fit::covered;
    }
  }

 private:
  // TVM would learn these symbols from a shape that we cannot see.
  void hide_symbols(const Type* expected, const Type* actual) {
    if (symbols_ == nullptr || !(actual->is(TypeKind::opaque) || actual->has_opaque_shape)) return;
    for_each_definable_symbol(expected, [this](const Scalar* symbol) {
      symbols_->emplace(symbol, ir::make_opaque(arena_, {}, symbol->dtype));
    });
  }

  static Fit check_dtype(ir::DType expected, ir::DType actual) {
    if (expected.is_unknown()) return Fit::covered;
    if (expected.is_opaque() || actual.is_opaque()) return Fit::opaque;
    if (actual.is_unknown()) return Fit::too_vague;
    return expected == actual ? Fit::covered : Fit::conflict;
  }

  static Fit check_rank(const Type* expected, const Type* actual) {
    if (expected->rank == ir::unknown_rank) {
      return expected->has_opaque_shape ? Fit::opaque : Fit::covered;
    }
    if (actual->rank == ir::unknown_rank) {
      return actual->has_opaque_shape ? Fit::opaque : Fit::too_vague;
    }
    return expected->rank == actual->rank ? Fit::covered : Fit::conflict;
  }

  static Fit check_device(const Type* expected, const Type* actual) {
    if (expected->device == nullptr || expected->device == actual->device) return Fit::covered;
    if (actual->device != nullptr) return Fit::conflict;
    return actual->is_opaque ? Fit::opaque : Fit::too_vague;
  }

  static Fit check_placement(const Type* expected, const Type* actual) {
    const bool is_same = expected->mesh == actual->mesh && expected->text == actual->text;
    return is_same ? Fit::covered : Fit::too_vague;
  }

  Fit check_dimension(const Scalar* expected, const Scalar* actual) {
    if (symbols_ != nullptr && expected->is(Scalar::Kind::variable)) {
      const auto [entry, is_new] = symbols_->emplace(expected, actual);
      if (is_new) return Fit::covered;
      expected = entry->second;
    } else if (expected->constant() && actual->constant()) {
      return expected->integer == actual->integer ? Fit::covered : Fit::conflict;
    }
    if (expected->is_opaque || actual->is_opaque) return Fit::opaque;
    return are_equal(arena_, expected, actual) ? Fit::covered : Fit::unknown_shape;
  }

  Fit check_shape(const Type* expected, const Type* actual) {
    if (!has_shape(expected)) return expected->has_opaque_shape ? Fit::opaque : Fit::covered;
    if (actual->has_opaque_shape) return Fit::opaque;
    if (expected->shape_variable != nullptr) {
      const bool is_same = expected->shape_variable == actual->shape_variable;
      return is_same || (symbols_ && has_shape(actual)) ? Fit::covered : Fit::unknown_shape;
    }
    if (!actual->has_dimensions) return Fit::unknown_shape;
    Fit verdict = Fit::covered;
    for (size_t i = 0; i < expected->dimensions.size(); ++i) {
      verdict = std::min(verdict, check_dimension(expected->dimensions[i], actual->dimensions[i]));
    }
    return verdict;
  }

  // TVM stops at the first thing that it cannot confirm.
  Fit check_tensor(const Type* expected, const Type* actual) {
    Fit verdict = Fit::covered;
    for (const Fit part : {check_dtype(expected->dtype, actual->dtype),
                           check_rank(expected, actual), check_device(expected, actual)}) {
      if (part < Fit::opaque) return part;
      verdict = std::min(verdict, part);
    }
    return std::min(verdict, check_shape(expected, actual));
  }

  Fit check_scalar(const Type* expected, const Type* actual) {
    const Fit dtype = check_dtype(expected->dtype, actual->dtype);
    if (dtype != Fit::covered || expected->value == nullptr) return dtype;
    if (actual->value == nullptr) return Fit::unknown_shape;
    return check_dimension(expected->value, actual->value);
  }

  Fit check_fields(const Type* expected, const Type* actual) {
    if (expected->fields.size() != actual->fields.size()) return Fit::conflict;
    Fit verdict = Fit::covered;
    for (size_t i = 0; i < expected->fields.size(); ++i) {
      verdict = std::min(verdict, check(expected->fields[i], actual->fields[i]));
    }
    return verdict;
  }

  Fit check_callable(const Type* expected, const Type* actual) {
    if (expected->is_pure && !actual->is_pure) return Fit::conflict;
    if (!expected->has_parameters) {
      if (expected->text.empty()) return check(expected->result, actual->result);
      return expected->text == actual->text ? Fit::covered : Fit::unknown_shape;
    }
    if (!actual->has_parameters) return Fit::unknown_shape;
    Fit parameters = Checker(arena_, nullptr).check_fields(expected, actual);
    if (parameters == Fit::too_vague) parameters = Fit::unknown_shape;
    return std::min(parameters, check(expected->result, actual->result));
  }

  ir::Arena& arena_;
  Symbols* symbols_;
};

bool have_equal_shapes(ir::Arena& arena, const Type* left, const Type* right) {
  if (left->shape_variable != nullptr) return left->shape_variable == right->shape_variable;
  if (!left->has_dimensions || !right->has_dimensions || left->rank != right->rank) return false;
  for (size_t i = 0; i < left->dimensions.size(); ++i) {
    if (!are_equal(arena, left->dimensions[i], right->dimensions[i])) return false;
  }
  return true;
}

Type without_shape(Type type) {
  type.has_dimensions = false;
  type.shape_variable = nullptr;
  return type;
}

const Type* common_tensor(ir::Arena& arena, const Type* left, const Type* right) {
  Type common = have_equal_shapes(arena, left, right) ? *left : without_shape(*left);
  if (left->rank != right->rank) common.rank = ir::unknown_rank;
  if (left->dtype != right->dtype) common.dtype = ir::dtypes::unknown;
  if (left->device != right->device) common.device = nullptr;
  return ir::make_type(arena, common);
}

const Type* common_composite(ir::Arena& arena, const Type* left, const Type* right) {
  Type common = *left;
  ir::TypeList fields;
  if (left->fields.size() == right->fields.size() &&
      left->has_parameters == right->has_parameters) {
    for (size_t i = 0; i < left->fields.size(); ++i) {
      fields.push_back(common_type(arena, left->fields[i], right->fields[i]));
    }
  } else if (left->is(TypeKind::tuple)) {
    return ir::object_type(arena);
  } else {
    common.has_parameters = false;
  }
  common.fields = fields;
  if (left->is(TypeKind::callable)) {
    common.is_pure = left->is_pure && right->is_pure;
    common.result = common_type(arena, left->result, right->result);
    if (left->text != right->text) common.text = {};
  }
  return ir::make_type(arena, common);
}

// Null if a symbol has no replacement.
const Scalar* replace_symbols(ir::Arena& arena, const Scalar* scalar,
                              const Replacement& replacement) {
  if (!scalar->is_symbolic) return scalar;
  bool is_complete = true;
  const Scalar* replaced = arithmetic::substitute(arena, scalar, [&](const Scalar* symbol) {
    const Scalar* value = replacement(symbol);
    is_complete &= value != nullptr;
    return value == symbol ? nullptr : value;
  });
  if (!is_complete || replaced == nullptr) return nullptr;
  return replaced == scalar ? scalar : arithmetic::simplify(arena, replaced);
}

}  // namespace

Fit fit(ir::Arena& arena, const Type* expected, const Type* actual) {
  return Checker(arena, nullptr).check(expected, actual);
}

const Type* common_type(ir::Arena& arena, const Type* left, const Type* right) {
  if (left == right) return left;
  if (left->is_opaque || right->is_opaque) return ir::opaque_type(arena);
  if (left->kind != right->kind) return ir::object_type(arena);
  switch (left->kind) {
    case TypeKind::scalar: {
      if (left->dtype != right->dtype) return ir::object_type(arena);
      const bool is_same =
          left->value && right->value && are_equal(arena, left->value, right->value);
      return is_same ? left : ir::scalar_type(arena, left->dtype);
    }
    case TypeKind::shape:
    case TypeKind::tensor:
    case TypeKind::distributed_tensor:
      return common_tensor(arena, left, right);
    case TypeKind::tuple:
    case TypeKind::callable:
      return common_composite(arena, left, right);
    default:
      return left;
  }
}

const Type* erase_symbols(ir::Arena& arena, const Type* type, const Replacement& replacement) {
  // A function's symbols are its own.
  if (!type->is_symbolic || type->is(TypeKind::callable)) return type;
  Type erased = *type;
  ir::ScalarList dimensions;
  ir::TypeList fields;
  erased.shape_variable = nullptr;
  for (const Scalar* dimension : type->dimensions) {
    dimensions.push_back(replace_symbols(arena, dimension, replacement));
    if (dimensions.back() == nullptr) erased.has_dimensions = false;
  }
  if (type->value != nullptr) erased.value = replace_symbols(arena, type->value, replacement);
  for (const Type* field : type->fields) fields.push_back(erase_symbols(arena, field, replacement));
  erased.dimensions = dimensions;
  erased.fields = fields;
  return ir::make_type(arena, erased);
}

void for_each_definable_symbol(const Type* type, const std::function<void(const Scalar*)>& visit) {
  if (!type->is_symbolic) return;
  ir::for_each_scalar(type, [&visit](const Scalar* scalar) {
    if (scalar->is(Scalar::Kind::variable)) visit(scalar);
  });
}

Fit CallMatcher::match(const Type* parameter, const Type* argument) {
  return Checker(arena_, &symbols_).check(parameter, argument);
}

const Type* CallMatcher::substitute(const Type* type) const {
  return erase_symbols(arena_, type, [this](const Scalar* symbol) {
    const auto found = symbols_.find(symbol);
    return found != symbols_.end() ? found->second : symbol;
  });
}

std::optional<Conflict> CallMatcher::conflict(const Type* parameter, const Type* argument) const {
  const Type* expected = erase_symbols(arena_, parameter, [this](const Scalar* symbol) {
    const auto found = symbols_.find(symbol);
    if (found != symbols_.end()) return found->second;
    return ir::make_opaque(arena_, symbol->text, symbol->dtype);
  });
  return find_conflict(arena_, expected, argument);
}

const Type* CallMatcher::result(const Type* type) const {
  return erase_symbols(arena_, type, [this](const Scalar* symbol) -> const Scalar* {
    const auto found = symbols_.find(symbol);
    return found != symbols_.end() ? found->second : nullptr;
  });
}

const Type* result_of_call(ir::Arena& arena, const Type* function, ir::Expressions arguments) {
  if (!function->has_parameters || function->fields.size() != arguments.size())
    return opaque_type(arena);
  CallMatcher matcher(arena);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (matcher.match(function->fields[i], arguments[i]->type) <= Fit::too_vague)
      return opaque_type(arena);
  }
  return matcher.result(function->result);
}

}  // namespace tvmscript::analysis::relax
