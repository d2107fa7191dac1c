// Reports a call of `R.call_tir` whose kernel never writes one of its outputs.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "analysis/checks/building/building.h"
#include "ir/relax.h"

namespace tvmscript::analysis::checks {
namespace {

using ExpressionKind = ir::Expression::Kind;

struct Kernels {
  std::unordered_map<std::string_view, const ir::PrimFunction*> by_name;
  bool has_unwritten_last = false;  // else every call with one output is right
};

bool is_empty(const ir::Buffer& buffer) {
  return std::ranges::any_of(buffer.shape,
                             [](const ir::Scalar* extent) { return extent->constant() == 0; });
}

bool is_unwritten(const ir::PrimFunction& kernel, const ir::Buffer* buffer) {
  return std::ranges::count(kernel.unwritten_parameters, buffer) != 0;
}

void check_call(const Checker& checker, const Kernels& kernels, const ir::Binding& binding) {
  const ir::Expression& call = *binding.value;
  if (call.operands.size() < 2 || call.type_arguments.empty() ||
      !call.operands[0]->is(ExpressionKind::global) || !call.operands[1]->is(ExpressionKind::tuple))
    return;
  const ir::Type* result = call.type_arguments[0];
  if (result->is_opaque || (!kernels.has_unwritten_last && !result->is(ir::Type::Kind::tuple)))
    return;
  // By name, since the kernel may have been lowered again since the call was.
  const auto found = kernels.by_name.find(call.operands[0]->text);
  if (found == kernels.by_name.end()) return;
  const ir::PrimFunction* callee = found->second;
  const std::vector<ir::Parameter>& parameters = callee->parameters;
  const size_t first = call.operands[1]->operands.size();
  const size_t end = first + (result->is(ir::Type::Kind::tuple) ? result->fields.size() : 1);
  // A call with too many or too few tensors has been reported.
  const auto is_buffer = [](const ir::Parameter& parameter) { return parameter.buffer != nullptr; };
  if (end > parameters.size() || std::ranges::any_of(std::span(parameters).subspan(end), is_buffer))
    return;
  for (size_t index = first; index < end; ++index) {
    const ir::Buffer* output = parameters[index].buffer;
    if (!is_unwritten(*callee, output) || is_empty(*output)) continue;
    std::string message = fmt::format(
        "R.call_tir passes an output as the parameter {} of {}, which the kernel never writes",
        output->name, callee->name);
    const auto inputs = std::span(parameters).first(first);
    const auto written = std::ranges::find_if(inputs, [&](const ir::Parameter& input) {
      return input.buffer != nullptr && !is_unwritten(*callee, input.buffer);
    });
    if (written != inputs.end())
      message += fmt::format("; outputs come last, so {} is an input", written->buffer->name);
    checker.reporter
        .report(rules::unwritten_output, call.span ? call.span : binding.statement,
                std::move(message))
        .note(output->span, fmt::format("{} is declared here", output->name));
    return;
  }
}

void check_body(const Checker& checker, const Kernels& kernels, const ir::Body& body) {
  for (const ir::BindingBlock& block : body.blocks) {
    for (const ir::Binding& binding : block.bindings) {
      const ir::Expression& value = *binding.value;
      if (value.is(ExpressionKind::operator_call)) {
        if (value.text == "call_tir" || value.text == "call_tir_with_grad")
          check_call(checker, kernels, binding);
      } else if (value.is(ExpressionKind::branch)) {
        check_body(checker, kernels, *value.then_body);
        check_body(checker, kernels, *value.else_body);
      } else if (value.is(ExpressionKind::function) &&
                 value.function->kind == ir::Function::Kind::relax) {
        check_body(checker, kernels, static_cast<const ir::RelaxFunction*>(value.function)->body);
      }
    }
  }
}

}  // namespace

void check_kernel_outputs(const Checker& checker, const ir::Module& module) {
  Kernels kernels;
  for (const auto& [name, function] : module.members) {
    if (function == nullptr || function->kind != ir::Function::Kind::tir) continue;
    const auto& kernel = static_cast<const ir::PrimFunction&>(*function);
    if (kernel.unwritten_parameters.empty()) continue;
    const ir::Buffer* last = nullptr;
    for (const ir::Parameter& parameter : kernel.parameters) {
      if (parameter.buffer != nullptr) last = parameter.buffer;
    }
    kernels.by_name.emplace(name, &kernel);
    kernels.has_unwritten_last |= kernel.unwritten_parameters.back() == last;
  }
  if (kernels.by_name.empty()) return;
  for (const ir::Module::Member& member : module.members) {
    if (member.function != nullptr && member.function->kind == ir::Function::Kind::relax)
      check_body(checker, kernels, static_cast<const ir::RelaxFunction*>(member.function)->body);
  }
}

}  // namespace tvmscript::analysis::checks
