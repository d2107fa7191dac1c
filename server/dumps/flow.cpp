// Flattens a Relax function into steps, and joins each to those that it reads.
#include "server/dumps/flow.h"

#include <fmt/core.h>

#include "analysis/core/diagnostic.h"
#include "printer/relax/temporaries.h"

namespace tvmscript::server::dumps {
namespace {

using ir::Expression;
using ExpressionKind = Expression::Kind;

bool is_function_value(const Expression* value) {
  return value != nullptr &&
         (value->is(ExpressionKind::global) || value->is(ExpressionKind::extern_function));
}

// A name that is bound again means its last value, as it does in Python.
std::optional<int> step_named(const Flow& flow, std::string_view name) {
  for (int index = flow.size() - 1; index-- > 0;) {
    if (flow.name(index) == name) return index;
  }
  return std::nullopt;
}

std::string suggestion(std::string_view written, const std::vector<std::string_view>& names) {
  const std::string_view nearest = analysis::nearest_name(written, names);
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest);
}

const Member& function_with(const Dump& dump, std::string_view variable) {
  std::vector<std::string> owners;
  std::vector<const Member*> functions;
  for (const Member& member : dump.members()) {
    if (member.relax() != nullptr) functions.push_back(&member);
  }
  if (functions.size() == 1) return *functions[0];
  for (const Member* member : functions) {
    if (!step_named(Flow(*member), variable)) continue;
    if (member->name == "main") return *member;
    owners.push_back(member->name);
  }
  if (owners.empty()) dump.fail(fmt::format("no Relax function has a variable {}", variable));
  if (owners.size() > 1) {
    dump.fail(fmt::format("{} is a variable of {}; choose one with --function", variable,
                          listed(owners)));
  }
  return *dump.find(owners[0]);
}

}  // namespace

const Expression* Step::callee() const {
  if (binding == nullptr || !value->is_any_call()) return nullptr;
  const Expression* function = value->is(ExpressionKind::call) || value->operands.empty()
                                   ? value->callee
                                   : value->operands[0];
  return is_function_value(function) ? function : nullptr;
}

std::string Step::operation() const {
  if (is_parameter()) return "parameter";
  if (binding == nullptr) return "return";
  if (binding->is_match_cast) return "R.match_cast";
  switch (value->kind) {
    case ExpressionKind::operator_call:
      return "R." + std::string(value->text);
    case ExpressionKind::call:
      return value->callee->is(ExpressionKind::extern_function) ? "R.call_packed" : "call";
    case ExpressionKind::tuple:
      return "tuple";
    case ExpressionKind::tuple_item:
      return "item";
    case ExpressionKind::variable:
      return "copy";
    case ExpressionKind::branch:
      return "if";
    case ExpressionKind::function:
      return "def";
    case ExpressionKind::opaque:
      break;
    default:
      return "constant";
  }
  const grammar::Node node = node_of(value->span);
  return node.is(grammar::Kind::call) ? std::string(node.callee().text()) : "unknown";
}

std::string Step::title() const {
  const Expression* function = callee();
  if (function == nullptr) return operation();
  return function->is(ExpressionKind::global) ? "cls." + std::string(function->text)
                                              : fmt::format("\"{}\"", function->text);
}

Flow::Flow(const Member& member) : member_(member) {
  const ir::RelaxFunction& function = *member.relax();
  size_t count = function.parameters.size() + 1;
  for (const ir::BindingBlock& block : function.body.blocks) count += block.bindings.size();
  steps_.reserve(count);
  indices_.reserve(count);
  add_function(function, false);

  grammar::Span last;
  for (const grammar::Statement statement : member.definition.body()) last = statement.span();
  Step result{.value = function.body.result,
              .type = function.body.result->type,
              .span = last,
              .first = size()};
  read_value(result.value, result);
  add(std::move(result));
}

void Flow::add_function(const ir::RelaxFunction& function, bool is_nested) {
  temporaries_.merge(printer::name_temporaries(function.body));
  for (const Expression* parameter : function.parameters) {
    add({.variable = parameter,
         .type = parameter->type,
         .span = parameter->span,
         .first = size(),
         .is_nested = is_nested});
  }
  add_body(function.body, is_nested);
}

void Flow::add_body(const ir::Body& body, bool is_nested) {
  for (const ir::BindingBlock& block : body.blocks) {
    for (const ir::Binding& binding : block.bindings) add_binding(binding, is_nested);
  }
}

void Flow::add_binding(const ir::Binding& binding, bool is_nested) {
  const Expression* value = binding.value;
  Step step{.variable = binding.variable,
            .value = value,
            .binding = &binding,
            .type = binding.variable->type,
            .span = binding.statement,
            .first = size(),
            .is_nested = is_nested};
  // A dump's annotation is TVM's own verdict, also where we know less or infer otherwise.
  if (binding.annotated != nullptr && (step.type->is_opaque || binding.wrong_type != nullptr))
    step.type = binding.annotated;
  read_value(value, step);
  if (value->is(ExpressionKind::branch)) {
    step.span = value->span;
    for (const ir::Body* body : {value->then_body, value->else_body}) {
      add_body(*body, true);
      read(body->result, step);
    }
  } else if (value->is(ExpressionKind::function)) {
    const auto& local = static_cast<const ir::RelaxFunction&>(*value->function);
    step.span = local.span;
    add_function(local, true);
    read_value(local.body.result, step);
  }
  if (binding.is_match_cast) read_type(step.type, step);
  ++binding_count_;
  add(std::move(step));
}

void Flow::add(Step step) {
  step.operand_count = step.inputs.size();
  if (!step.is_parameter()) follow_destinations(step);
  for (const int input : step.inputs) {
    std::vector<int>& users = steps_[input].users;
    if (users.empty() || users.back() != size()) users.push_back(size());
  }
  if (step.variable != nullptr) {
    indices_[step.variable] = size();
    if (step.variable->scalar != nullptr) indices_[step.variable->scalar] = size();
    has_scalars_ |= step.variable->scalar != nullptr;
  }
  steps_.push_back(std::move(step));
}

// Late in a pipeline a kernel returns nothing, and fills a tensor that was allocated for it.
void Flow::follow_destinations(Step& step) {
  const bool may_write = step.callee() != nullptr && step.type->is_empty_tuple();
  if (!may_write && writers_.empty()) return;
  if (step.value->is(ExpressionKind::operator_call) &&
      step.value->text.find(".kill_") != std::string::npos)
    return;
  for (size_t i = 0; i < step.operand_count; ++i) {
    const int input = step.inputs[i];
    const Expression* source = steps_[input].value;
    if (const auto writer = writers_.find(input); writer != writers_.end()) {
      if (writer->second != size()) step.inputs.push_back(writer->second);
    } else if (may_write && source != nullptr && source->is(ExpressionKind::operator_call) &&
               source->text.ends_with(".alloc_tensor")) {
      writers_[input] = size();
    }
  }
}

void Flow::read(const void* variable, Step& step) const {
  if (const std::optional<int> index = find(variable)) step.inputs.push_back(*index);
}

void Flow::read_value(const Expression* value, Step& step) {
  if (value->is(ExpressionKind::variable)) return read(value, step);
  if (is_unread(value)) return read_names(node_of(value->span), step);
  if (value->is(ExpressionKind::scalar)) return read_scalar(value->scalar, step);
  if (value->is(ExpressionKind::shape)) return read_type(value->type, step);
  if (value->callee != nullptr) read_value(value->callee, step);
  for (const Expression* operand : value->operands) read_value(operand, step);
  for (const ir::Type* type : value->type_arguments) read_type(type, step);
}

void Flow::read_type(const ir::Type* type, Step& step) const {
  if (!type->is_symbolic) return;
  if (type->shape_variable != nullptr) read(type->shape_variable, step);
  for (const ir::Scalar* dimension : type->dimensions) read_scalar(dimension, step);
  for (const ir::Type* field : type->fields) read_type(field, step);
}

void Flow::read_scalar(const ir::Scalar* scalar, Step& step) const {
  if (!has_scalars_ || !scalar->is_symbolic) return;
  ir::for_each_node(scalar, [&](const ir::Scalar* node) { read(node, step); });
}

// A call that the analysis cannot follow still names its operands.
void Flow::read_names(grammar::Node node, Step& step) {
  for (; named_count_ < size(); ++named_count_)
    named_[steps_[named_count_].variable->text] = named_count_;
  if (node.is(grammar::Kind::name)) {
    if (const auto found = named_.find(node.text()); found != named_.end())
      step.inputs.push_back(found->second);
  } else if (node.is(grammar::Kind::attribute) || node.is(grammar::Kind::keyword)) {
    read_names(node[node.is(grammar::Kind::keyword) ? 1 : 0], step);
  } else {
    for (const grammar::Node child : node.children()) read_names(child, step);
  }
}

std::optional<int> Flow::find(const void* variable) const {
  const auto found = indices_.find(variable);
  return found != indices_.end() ? std::optional(found->second) : std::nullopt;
}

std::string_view Flow::name(int index) const {
  const Expression* variable = steps_[index].variable;
  if (variable == nullptr) return {};
  const auto temporary = variable->text.empty() ? temporaries_.find(variable) : temporaries_.end();
  return temporary != temporaries_.end() ? temporary->second : variable->text;
}

bool is_unread(const Expression* value) {
  // A call that is refused before its arguments are converted has no operands.
  return value->is(ExpressionKind::opaque) ||
         (value->is(ExpressionKind::operator_call) && value->operands.empty() &&
          value->type->is(ir::Type::Kind::opaque));
}

grammar::Node node_of(grammar::Span span) {
  const grammar::Node node = span ? span.line->node_at(span.begin, span.end) : grammar::Node();
  return node.is(grammar::Kind::expression_statement) ? node.value() : node;
}

const Member& relax_function(const Dump& dump, std::string_view name) {
  const Member* found = dump.find(name);
  if (found != nullptr && found->relax() != nullptr) return *found;
  std::vector<std::string> names;
  for (const Member& member : dump.members()) {
    if (member.relax() != nullptr) names.push_back(member.name);
  }
  dump.fail(fmt::format("there is no Relax function {}{}", name,
                        names.empty() ? "" : "; the file has " + listed(names)));
}

Found find_variables(const Dump& dump, const std::vector<std::string>& names,
                     std::string_view function) {
  const Member& member =
      function.empty() ? function_with(dump, names[0]) : relax_function(dump, function);
  Found found{Flow(member)};
  for (const std::string& name : names) {
    const std::optional<int> step = step_named(found.flow, name);
    if (!step) {
      std::vector<std::string_view> known;
      for (int index = 0; index + 1 < found.flow.size(); ++index)
        known.push_back(found.flow.name(index));
      dump.fail(fmt::format("{} has no variable {}{}", member.name, name, suggestion(name, known)));
    }
    found.steps.push_back(*step);
  }
  return found;
}

}  // namespace tvmscript::server::dumps
