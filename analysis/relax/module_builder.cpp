// Lowering an `@I.ir_module` class.
#include "analysis/relax/module_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/relax/annotations.h"
#include "analysis/relax/builtins.h"
#include "analysis/relax/dialect.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/rules.h"
#include "analysis/tir/dialect.h"

namespace tvmscript::analysis::relax {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

bool is_kernel(Decorator::Kind kind) {
  return kind == Decorator::Kind::prim_function || kind == Decorator::Kind::jit_function;
}

bool is_relax(Decorator::Kind kind) { return kind == Decorator::Kind::relax_function; }

// `@R.func`, which does not make a script of its function.
void check_unknown_decorator(Context& context, Statement definition) {
  for (const Statement decorator : definition.decorators()) {
    const Node written = decorator.node()[0];
    const Node callee = written.is(Kind::call) ? written[0] : written;
    const Name* name = callee.is(Kind::attribute) ? context.evaluate(callee).name() : nullptr;
    if (name != nullptr && name->dialect == Dialect::relax && !has_name(*name, context.version)) {
      report_unknown_name(context, callee, *name);
    }
  }
}

bool is_python_module(Node definition) {
  for (const Node base : definition[2].children()) {
    if (base.text().ends_with("BasePyModule")) return true;
  }
  return false;
}

}  // namespace

void check_decorator(Context& context, const Decorator& decorator,
                     const std::vector<std::string_view>& keywords) {
  const Call& call = decorator.arguments;
  if (!call.positional.empty() && call.positional[0].value.number()) {
    context.report(rules::invalid_argument, call.positional[0].node.span(),
                   fmt::format("{} takes its flags by keyword", call.spelling()));
  }
  for (const Keyword& keyword : call.keywords) {
    if (!keyword.name_node) continue;
    const grammar::Span span = keyword.name_node.span();
    if (std::ranges::find(keywords, keyword.name) == keywords.end()) {
      context
          .report(rules::unknown_keyword, span,
                  fmt::format("{} has no keyword {}", call.spelling(), keyword.name))
          .suggest(span, keyword.name, keywords);
    } else if ((keyword.name == "pure" || keyword.name == "private") &&
               (keyword.node.is(Kind::name) || keyword.node.size() > 0)) {
      context.report(
          rules::invalid_argument, keyword.node.span(),
          fmt::format("TVM reads {}= from the text, so it must be True or False", keyword.name));
    }
  }
}

bool decorator_flag(const Decorator& decorator, std::string_view keyword, bool otherwise) {
  const auto flag = decorator.arguments.find(keyword);
  return flag ? Context::truth(flag->value).value_or(false) : otherwise;
}

ModuleBuilder::ModuleBuilder(Context& context, const Decorator& decorator)
    : module(*context.arena.make<ir::Module>()),
      checks_well_formed(decorator_flag(decorator, "check_well_formed", true)),
      context_(context) {
  std::vector<std::string_view> keywords{"check_well_formed"};
  if (context.version >= ir::Version::v25) keywords.emplace_back("s_tir");
  check_decorator(context, decorator, keywords);
}

void ModuleBuilder::lower(Statement definition) {
  const Node header = definition.node();
  const NestedScope scope(context_);
  scope_ = context_.scope;
  if (header[0].is(Kind::name)) {
    module.name = header[0].text();
    module.span = header[0].span();
    context_.define(header[0], &module);
  }
  if (is_python_module(header)) {
    module.attributes.push_back({"base_py_module", ir::Attribute::of_boolean(true)});
  }
  for (const Statement statement : definition.body()) {
    if (statement.header() == Kind::function_definition) {
      declare_member(statement, is_python_module(header));
    } else if (statement.header() != Kind::decorator) {
      lower_statement(statement);
    }
  }
  // A kernel's type can hang on its body, and no kernel depends on a Relax function.
  lower_members(is_kernel);
  lower_members(is_relax);
  for (const Member* member : order_) {
    if (!has_early_call_ || member->function->kind != ir::Function::Kind::relax) continue;
    if (member->decorator)
      check_early_calls(static_cast<const ir::RelaxFunction*>(member->function)->body);
  }
  for (const Member* member : order_) module.members.push_back({member->name, member->function});
}

void ModuleBuilder::lower_statement(Statement statement) {
  const Node node = statement.node();
  if (statement.line().error()) {
    has_broken_statement_ = has_opaque_infos = true;
  } else if (node.is(Kind::expression_statement)) {
    has_opaque_infos |= context_.evaluate(node[0]).is_opaque();
  } else if (node.is(Kind::assignment) && node.size() == 2 && node[0].is(Kind::name)) {
    assign_member(statement);
  } else if (!node.is(Kind::pass_statement) && !node.is(Kind::nonlocal_statement)) {
    context_.report(rules::unsupported_syntax, node.span(),
                    "a module holds only functions, assignments of functions, and calls such as "
                    "I.module_attrs");
    has_broken_statement_ = has_opaque_infos = true;
  }
}

void ModuleBuilder::assign_member(Statement statement) {
  const Node node = statement.node();
  const Value value = context_.evaluate(node[1]);
  Member* member = add_member(node[0], statement);
  if (member == nullptr) return;
  const ir::Expression* external = value.expression();
  if (value.function() != nullptr) {
    set_function(*member, value.function());
  } else if (external != nullptr && external->is(ir::Expression::Kind::extern_function)) {
    auto* function = context_.arena.make<ir::Function>(*stand_in(node[0], external->type));
    function->name = external->text;
    set_function(*member, function);
  } else {
    set_function(*member, stand_in(node[0], opaque_type(context_.arena)));
    if (value.holds_opaque() || value.object() != nullptr || value.name() != nullptr) {
      context_.cannot_know(node[1].span(), node[1].text());
      return;
    }
    context_.report(rules::invalid_definition, node[1].span(),
                    fmt::format("a module holds only functions, but {} is {}; define it above the "
                                "class",
                                member->name, describe(value)));
    context_.define(node[0], value);
  }
}

void ModuleBuilder::declare_member(Statement statement, bool is_python_module) {
  const Node name = statement.node()[0];
  if (!name.is(Kind::name)) {
    has_broken_statement_ = true;
    return;
  }
  Member* member = add_member(name, statement);
  if (member == nullptr) return;
  member->decorator = context_.decorator_of(statement);
  const auto kind = member->decorator ? member->decorator->kind : Decorator::Kind::module;
  if (is_relax(kind)) return;
  const bool is_python = kind == Decorator::Kind::python_function;
  set_function(*member, stand_in(name, is_python ? extern_function_type(context_.arena)
                                                 : opaque_type(context_.arena)));
  if (is_python && !is_python_module) {
    context_.report(rules::invalid_definition, member->decorator->node.span(),
                    fmt::format("{} needs a class that inherits from BasePyModule",
                                member->decorator->node.text()));
  } else if (statement.decorators().empty() && !has_broken_statement_) {
    context_.report(
        rules::invalid_definition, name.span(),
        fmt::format("{} needs a decorator such as @R.function or @T.prim_func", name.text()));
  } else if (!is_python && !is_kernel(kind)) {
    if (!statement.decorators().empty()) check_unknown_decorator(context_, statement);
    context_.cannot_know(name.span(), fmt::format("what the decorator makes of {}", name.text()));
  }
}

ModuleBuilder::Member* ModuleBuilder::add_member(Node name, Statement statement) {
  const auto [entry, is_new] = members_.try_emplace(name.text(), Member{name.text(), statement});
  if (!is_new) {
    context_
        .report(rules::invalid_definition, name.span(),
                fmt::format("the module already has a function named {}", name.text()))
        .note(entry->second.statement.node()[0].span(), "the first one");
    return nullptr;
  }
  // Members are reached through the class, so no scope holds this definition.
  entry->second.definition = context_.arena.make<Definition>(name.text(), name.span());
  context_.record_use(name.span(), entry->second.definition);
  order_.push_back(&entry->second);
  return &entry->second;
}

void ModuleBuilder::set_function(Member& member, const ir::Function* function) {
  member.function = function;
  member.definition->value = function;
}

void ModuleBuilder::lower_members(bool (*is_wanted)(Decorator::Kind)) {
  for (Member* member : order_) {
    if (!member->decorator || !is_wanted(member->decorator->kind)) continue;
    const auto lower = is_relax(member->decorator->kind) ? lower_function : tir::lower_function;
    set_function(*member, lower(context_, member->statement, *member->decorator));
  }
}

// TVM's final check holds an annotation against the finished type of the function that is called.
void ModuleBuilder::check_early_calls(const ir::Body& body) {
  for (const ir::BindingBlock& block : body.blocks) {
    for (const ir::Binding& binding : block.bindings) {
      const ir::Expression* call = binding.value;
      if (call->is(ir::Expression::Kind::branch)) {
        check_early_calls(*call->then_body);
        check_early_calls(*call->else_body);
      }
      if (call->callee == nullptr || !call->callee->is(ir::Expression::Kind::global) ||
          binding.annotated != binding.variable->type || binding.is_match_cast)
        continue;
      const auto member = members_.find(call->callee->text);
      if (member == members_.end() || member->second.function->type == call->callee->type) continue;
      const ir::Type* result =
          result_of_call(context_.arena, member->second.function->type, call->operands);
      const auto conflict = find_conflict(context_.arena, binding.annotated, result);
      if (!conflict) continue;
      const bool is_refused =
          checks_well_formed && fit(context_.arena, binding.annotated, result) == Fit::conflict;
      const Node statement = binding.annotation.line->root();
      report_mismatch(context_, is_refused ? Severity::error : Severity::warning,
                      {binding.annotated, statement[1]}, *conflict, result, statement.back());
    }
  }
}

const ir::Function* ModuleBuilder::stand_in(Node name, const ir::Type* type) {
  return context_.arena.make<ir::Function>(
      ir::Function{.name = name.text(), .span = name.span(), .type = type});
}

Value ModuleBuilder::global(Node node, std::string_view name) {
  const grammar::Span name_span = (node.is(Kind::attribute) ? node[1] : node).span();
  const auto found = members_.find(name);
  if (found == members_.end()) {
    if (has_broken_statement_) return {};
    std::vector<std::string_view> names;
    for (const Member* member : order_) names.push_back(member->name);
    context_
        .report(rules::undefined_name, name_span,
                fmt::format("{} has no function named {}", module.name, name))
        .suggest(name_span, name, names);
    return {};
  }
  Member& member = found->second;
  if (member.function == nullptr) {
    // The stand-in ends a signature that names its own function.
    set_function(member, stand_in(member.statement.node()[0], opaque_type(context_.arena)));
    has_early_call_ = true;
    const NestedScope scope(context_, scope_);
    set_function(member, declare_function(context_, member.statement, *member.decorator));
  }
  context_.record_use(name_span, member.definition);
  return make_expression(context_.arena, {.kind = ir::Expression::Kind::global,
                                          .type = member.function->type,
                                          .span = node.span(),
                                          .text = member.name,
                                          .function = member.function});
}

const ir::Module* lower_module(Context& context, Statement definition, const Decorator& decorator) {
  // It lives on, for statements that are lowered again after an edit.
  auto* builder = context.arena.make<ModuleBuilder>(context, decorator);
  ModuleBuilder* outer = std::exchange(context.module, builder);
  builder->lower(definition);
  context.module = outer;
  return &builder->module;
}

}  // namespace tvmscript::analysis::relax
