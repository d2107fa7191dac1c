// Reporting symbols that have no value, and erasing those that are out of scope.
#include "analysis/relax/symbols.h"

#include <fmt/core.h>

#include "analysis/relax/places.h"
#include "analysis/relax/rules.h"
#include "analysis/relax/type_relations.h"
#include "ir/arena.h"

namespace tvmscript::analysis::relax {

namespace {

struct ScalarVariables {
  std::unordered_set<const ir::Scalar*> all;
};

}  // namespace

const ir::Scalar* make_scalar_variable(ir::Arena& arena, std::string_view name, ir::DType dtype,
                                       grammar::Span span) {
  return *arena.table<ScalarVariables>()
              .all.insert(ir::make_variable(arena, name, dtype, span))
              .first;
}

bool is_scalar_variable(ir::Arena& arena, const ir::Scalar* scalar) {
  return arena.table<ScalarVariables>().all.contains(scalar);
}

void Symbols::declare(const ir::Scalar* symbol) {
  remember(symbol);
  undefined_.insert(symbol);
}

void Symbols::remember(const ir::Scalar* symbol) {
  changes_.push_back({symbol, undefined_.contains(symbol), defined_.contains(symbol)});
}

void Symbols::return_to(Mark mark) {
  for (; changes_.size() > mark.change_count; changes_.pop_back()) {
    const auto [symbol, was_undefined, was_defined] = changes_.back();
    undefined_.erase(symbol);
    defined_.erase(symbol);
    if (was_undefined) undefined_.insert(symbol);
    if (was_defined) defined_.insert(symbol);
  }
  has_given_up_ = mark.has_given_up;
}

void Symbols::define_from(const ir::Type* type) {
  if (type->is_opaque) give_up();
  if (type->is(ir::Type::Kind::tuple)) {
    for (const ir::Type* field : type->fields) define_from(field);
  } else if (!type->is(ir::Type::Kind::callable)) {
    for_each_definable_symbol(type, [this](const ir::Scalar* symbol) {
      if (defined_.contains(symbol)) return;
      remember(symbol);
      defined_.insert(symbol);
      undefined_.erase(symbol);
    });
  }
}

void Symbols::give_up() { has_given_up_ = true; }

void Symbols::check(Context& context, const ir::Scalar* scalar, grammar::Node syntax) {
  ir::for_each_node(scalar, [&](const ir::Scalar* symbol) {
    if (!undefined_.contains(symbol)) return;
    remember(symbol);
    undefined_.erase(symbol);
    context
        .report(
            rules::undefined_symbol, ill_formed_severity(context),
            find_name(syntax, symbol->text).span(),
            fmt::format("{} has no value: it stands alone as a dimension of no parameter and of "
                        "no earlier R.match_cast",
                        symbol->text))
        .note(symbol->span, "declared here");
  });
}

void Symbols::check(Context& context, const ir::Type* type, grammar::Node syntax) {
  if (are_all_defined() || !type->is_symbolic || type->is(ir::Type::Kind::callable)) return;
  for (const ir::Scalar* dimension : type->dimensions) check(context, dimension, syntax);
  if (type->value != nullptr) check(context, type->value, syntax);
  for (const ir::Type* field : type->fields) check(context, field, syntax);
}

void Symbols::check(Context& context, const ir::Expression* value, grammar::Node syntax) {
  if (are_all_defined()) return;
  // Up to 0.25, TVM's own check does not look into a scalar operand, only into the result.
  if (value->is(ir::Expression::Kind::scalar) && context.version >= ir::Version::v26) {
    check(context, value->scalar, syntax);
  }
  if (value->is(ir::Expression::Kind::shape) ||
      (value->is(ir::Expression::Kind::operator_call) && context.version < ir::Version::v26))
    check(context, value->type, syntax);
  for (const ir::Expression* operand : value->operands) check(context, operand, syntax);
  for (const ir::Type* type : value->type_arguments) check(context, type, syntax);
}

const ir::Type* Symbols::erase_others(ir::Arena& arena, const ir::Type* type) const {
  return erase_symbols(arena, type, [&](const ir::Scalar* symbol) -> const ir::Scalar* {
    if (defined_.contains(symbol)) return symbol;
    return has_given_up_ ? make_opaque(arena, symbol->text, symbol->dtype) : nullptr;
  });
}

}  // namespace tvmscript::analysis::relax
