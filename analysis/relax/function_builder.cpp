// Binding nested calls to temporaries, emitting bindings, and finishing a function.
#include "analysis/relax/function_builder.h"

#include <fmt/core.h>

#include "analysis/python/session.h"
#include "analysis/relax/absent_members.h"
#include "analysis/relax/annotations.h"
#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/dialect.h"
#include "analysis/relax/module_builder.h"
#include "analysis/relax/outputs.h"
#include "analysis/relax/places.h"
#include "analysis/relax/rules.h"
#include "ir/limits.h"

namespace tvmscript::analysis::relax {
namespace {

using grammar::Node;
using ir::Expression;
using ir::Type;
using ExpressionKind = Expression::Kind;

constexpr int deepest_nesting = 1000;

bool is_checked(const Context& context, const Decorator& decorator, bool is_local) {
  if (is_local) return context.relax->checks_well_formed();
  if (context.module != nullptr) return context.module->checks_well_formed;
  return decorator_flag(decorator, "check_well_formed", true);
}

std::string_view callee_text(const Expression* call) {
  const Node node = call->span.line->node_at(call->span.begin, call->span.end);
  const Node written = node.is(grammar::Kind::expression_statement) ? node.value() : node;
  return written.is(grammar::Kind::call) ? written.callee().text() : "this call";
}

FixEdit edit_to_impure(const Decorator& decorator) {
  const Node node = decorator.node;
  if (const auto flag = decorator.arguments.find("pure")) return {flag->node.span(), "False"};
  if (!node.is(grammar::Kind::call)) return {end_of(node.span()), "(pure=False)"};
  if (node.size() > 1) return {start_of(node.arguments()[0].span()), "pure=False, "};
  return {node.span(), fmt::format("{}(pure=False)", node.callee().text())};
}

bool is_set(const ir::Attribute* flag) {
  if (flag == nullptr) return false;
  if (flag->is(ir::Attribute::Kind::scalar)) return flag->scalar->constant() != 0;
  return flag->is(ir::Attribute::Kind::opaque) || flag->integer != 0;
}

}  // namespace

FunctionBuilder::FunctionBuilder(Context& context, grammar::Statement definition,
                                 const Decorator& decorator, bool is_local)
    : context_(context),
      definition_(definition),
      decorator_(decorator),
      outer_(context.relax),
      is_local_(is_local),
      is_private_(is_local || decorator_flag(decorator, "private", false)),
      is_pure_(decorator_flag(decorator, "pure", true)),
      checks_well_formed_(is_checked(context, decorator, is_local)),
      scope_(context),
      function_scope_(context.scope),
      function_(*context.arena.make<ir::RelaxFunction>()),
      statement_(definition),
      body_(&function_.body) {
  context.relax = this;
  if (is_local) {
    symbols_ = std::move(outer_->symbols_);
    outer_symbols_ = symbols_.mark();
  }
  function_.kind = ir::Function::Kind::relax;
  const Node name = definition.node().name();
  function_.span = name ? name.span() : definition.span();
  if (name.is(grammar::Kind::name)) function_.name = name.text();
  check_decorator(context, decorator, {Dialect::relax, "function"});
  if (definition.node().has(grammar::Flag::is_async)) {
    context.report(rules::unsupported_syntax, function_.span, "a Relax function cannot be async");
  }
}

FunctionBuilder::~FunctionBuilder() {
  context_.relax = outer_;
  if (!is_local_) return;
  symbols_.return_to(outer_symbols_);
  outer_->symbols_ = std::move(symbols_);
}

const Expression* FunctionBuilder::normalize(const Expression* value, int depth) {
  if (value->is(ExpressionKind::variable) && value->type->is_empty_tuple()) {
    return tuple_expression(context_, {}, value->span);
  }
  if (depth > deepest_nesting) return opaque_expression(context_, value->span);
  if (value->is(ExpressionKind::expansion)) return to_leaf(value->macro_result(), depth + 1);
  const Expression* callee = value->callee != nullptr ? to_leaf(value->callee, depth + 1) : nullptr;
  ir::ExpressionList operands;  // stays empty while nothing changes
  for (size_t i = 0; i < value->operands.size(); ++i) {
    const Expression* leaf = to_leaf(value->operands[i], depth + 1);
    if (leaf == value->operands[i]) continue;
    if (operands.empty()) operands.assign(value->operands.begin(), value->operands.end());
    operands[i] = leaf;
  }
  if (operands.empty() && callee == value->callee) return value;
  Expression normal = *value;
  normal.callee = callee;
  if (!operands.empty()) normal.operands = operands;
  if (normal.is(ExpressionKind::tuple)) return tuple_expression(context_, operands, value->span);
  if (const auto shape = temporaries_.find(normal.type->shape_variable);
      shape != temporaries_.end()) {
    Type type = *normal.type;
    type.shape_variable = shape->second;
    normal.type = make_type(context_.arena, type);
  }
  return make_expression(context_.arena, normal);
}

const Expression* FunctionBuilder::to_leaf(const Expression* value, int depth) {
  if (value->is_leaf()) return normalize(value, depth);
  if (const auto bound = temporaries_.find(value); bound != temporaries_.end())
    return bound->second;
  const Expression* normal = normalize(value, depth);
  Expression* variable = make_variable({}, normal->type);
  variable->span = value->span;
  variable->bound_value = normal;
  emit({.variable = variable, .value = normal});
  return temporaries_[value] = variable;
}

Expression* FunctionBuilder::make_variable(Node name, const Type* type) {
  Expression* variable = make_expression(context_.arena, {.kind = ExpressionKind::variable,
                                                          .is_dataflow = dataflow_ != nullptr,
                                                          .type = type,
                                                          .span = name.span(),
                                                          .text = name ? name.text() : ""});
  if (type->is(Type::Kind::scalar) && context_.version >= ir::Version::v26) {
    variable->scalar =
        make_scalar_variable(context_.arena, variable->text, type->dtype, name.span());
  }
  return variable;
}

void FunctionBuilder::emit(const ir::Binding& binding) {
  const bool is_dataflow = dataflow_ != nullptr;
  if (body_->blocks.empty() || body_->blocks.back().is_dataflow != is_dataflow) {
    body_->blocks.push_back({.is_dataflow = is_dataflow});
  }
  body_->blocks.back().bindings.push_back(binding);
  body_->blocks.back().bindings.back().statement = statement_.span();
  if (is_dataflow) dataflow_->variables.push_back(binding.variable);
  if (is_dataflow && may_spoil_block(context_.arena, binding) && !is_in_dump(context_))
    ++waiting_count_;
  if (binding.variable->type->is_opaque) {
    context_.cannot_know(
        binding.value->span ? binding.value->span : statement_.span(),
        ir::is_oversized(binding.value->type)
            ? "the type of this value, which is past the limit on the size of a type"
            : "the type of this value");
  }
  if (!binding.value->is_pure) check_purity(binding.value);
  symbols_.check(context_, binding.value, statement_.node());
}

void FunctionBuilder::check_purity(const Expression* call) {
  // The dump may be from before TVM knew of purity.
  if (context_.version == ir::Version::v23 && is_in_dump(context_) && call->callee != nullptr)
    return;
  if (dataflow_ == nullptr) {
    if (first_impure_call_ == nullptr) first_impure_call_ = call;
    return;
  }
  context_
      .report(rules::impure_call, ill_formed_severity(context_), call->span,
              fmt::format("{} may have side effects, so it cannot stand in a dataflow block",
                          callee_text(call)))
      .note(dataflow_->header.span(), "the block");
}

void FunctionBuilder::report_impure_function() {
  context_
      .report(rules::impure_call, ill_formed_severity(context_), first_impure_call_->span,
              fmt::format("{} may have side effects, but {} is not marked pure=False",
                          callee_text(first_impure_call_), function_.name))
      .note(decorator_.node.span(), "a function is pure unless its decorator says otherwise")
      .fix("Mark the function as impure", edit_to_impure(decorator_));
}

void FunctionBuilder::add_attributes(const Operand& dictionary) {
  if (!dictionary.value.is(Value::Kind::dictionary))
    refuse_argument(context_, dictionary, "a dictionary");
  const ir::Attribute attributes = to_attribute(context_, dictionary);
  has_opaque_attributes_ |= !attributes.is(ir::Attribute::Kind::dictionary);
  for (const ir::NamedAttribute& entry : attributes.entries) {
    const auto refuse = [&](Severity severity, std::string message) {
      context_.report(rules::invalid_definition, severity,
                      find_string(dictionary.node, entry.name).span(), std::move(message));
    };
    if (find_attribute(function_.attributes, entry.name) != nullptr) {
      refuse(Severity::error, fmt::format("the attribute {} is set twice", entry.name));
    } else if (entry.name == "global_symbol" && is_private_) {
      refuse(Severity::error, "a private function cannot have a global_symbol");
    } else if (entry.name == "global_symbol" && context_.module != nullptr &&
               entry.value.is(ir::Attribute::Kind::string) && entry.value.text != function_.name) {
      refuse(
          ill_formed_severity(context_),
          fmt::format("the global_symbol is {}, but in a module it must be the function's name, {}",
                      entry.value.text, function_.name));
    } else if (entry.name == "relax.force_pure" && !is_pure_ && entry.value.integer != 0) {
      refuse(ill_formed_severity(context_), "relax.force_pure contradicts pure=False");
    }
    function_.attributes.push_back(entry);
  }
}

void FunctionBuilder::finish_attributes() {
  if (!is_private_ && find_attribute(function_.attributes, "global_symbol") == nullptr) {
    function_.attributes.push_back({"global_symbol", ir::Attribute::of_string(function_.name)});
  }
  const bool may_be_forced = has_opaque_attributes_ || skipped_count_ > 0 ||
                             is_set(find_attribute(function_.attributes, "relax.force_pure"));
  if (first_impure_call_ != nullptr && is_pure_ && !may_be_forced) report_impure_function();
}

const Type* FunctionBuilder::result_type() {
  ir::Arena& arena = context_.arena;
  const Type* inferred = function_.body.result->type;
  const Type* erased = parameter_symbols_.erase_others(arena, inferred);
  const Type* declared = declared_result_.type;
  if (declared == nullptr) return erased;
  if (const auto conflict = find_conflict(arena, declared, inferred); conflict && returned_) {
    report_return_mismatch(context_, declared_result_, *conflict, erased, returned_);
    return declared;
  }
  switch (fit(arena, declared, symbols_.erase_others(arena, inferred))) {
    case Fit::covered:
      return erased;
    case Fit::opaque:
      return with_opaque_gaps(arena, declared);
    default:
      return declared;
  }
}

void FunctionBuilder::lower_body() {
  if (context_.module == nullptr && !is_local_ && is_in_dump(context_))
    define_absent_members(context_, definition_);
  lower_statements(definition_.body());
  if (function_.body.result == nullptr) {
    if (skipped_count_ == 0 && !definition_.body().empty()) {
      context_.report(rules::invalid_return, function_.span,
                      fmt::format("{} has no return; one that gives nothing ends in `return ()`",
                                  function_.name));
    }
    function_.body.result = opaque_expression(context_, function_.span);
  }
  function_.body.result = to_leaf(function_.body.result);
  finish_attributes();
  const Type* result = result_type();
  if (result->is_opaque) context_.cannot_know(function_.span, "the type of this function's result");
  set_result_type(result);
}

Value value_of_variable(const Expression* variable) {
  return variable->scalar != nullptr ? Value(variable->scalar) : Value(variable);
}

Severity ill_formed_severity(const Context& context) {
  const bool is_checked = context.relax == nullptr || context.relax->checks_well_formed();
  return is_checked ? Severity::error : Severity::hint;
}

bool is_in_dump(Context& context) { return context.session.is_dump; }

const ir::Function* declare_function(Context& context, grammar::Statement definition,
                                     const Decorator& decorator) {
  const Muted muted(context);
  FunctionBuilder builder(context, definition, decorator);
  builder.lower_signature();
  return &builder.function();
}

const ir::Function* lower_function(Context& context, grammar::Statement definition,
                                   const Decorator& decorator) {
  FunctionBuilder builder(context, definition, decorator);
  builder.lower_signature();
  builder.lower_body();
  return &builder.function();
}

}  // namespace tvmscript::analysis::relax
