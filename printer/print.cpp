// Whole scripts, and the one-line forms that editors show.
#include "printer/print.h"

#include <tuple>

#include "printer/relax/expressions.h"
#include "printer/relax/function.h"
#include "printer/tir/function.h"

namespace tvmscript::printer {
namespace {

using FunctionKind = ir::Function::Kind;

class SignatureTypePrinter : public RelaxPrinter {
 public:
  using RelaxPrinter::RelaxPrinter;

 private:
  bool is_quoted(const ir::Scalar* /*dimension*/) override {
    return !state_.options.uses_type_parameters;
  }
};

CodeLine print_function(PrintState& state, const ir::Function& function, std::string_view name) {
  switch (function.kind) {
    case FunctionKind::relax:
      return print_relax_function(state, static_cast<const ir::RelaxFunction&>(function), name);
    case FunctionKind::tir:
      return print_prim_function(state, function, name);
    case FunctionKind::external:
      break;
  }
  return state.builder.assign(state.builder.name(name),
                              RelaxPrinter(state).extern_function(function.name, function.type));
}

// Kernels, extern functions and Relax functions, each by name, and `main` last.
auto sort_key(const ir::Module::Member& member) {
  const FunctionKind kind = member.function->kind;
  return std::tuple(member.name == "main", kind != FunctionKind::tir, kind == FunctionKind::relax,
                    member.name);
}

void print_dictionary_call(PrintState& state, std::string_view callee,
                           std::span<const ir::NamedAttribute> entries, Code& code) {
  if (entries.empty()) return;
  const Syntax name = state.ir(callee);
  const Syntax dictionary =
      RelaxPrinter(state).attribute({.kind = ir::Attribute::Kind::dictionary, .entries = entries});
  code.push_back(state.builder.expression(state.builder.call(name, {dictionary})));
}

}  // namespace

std::string print_script(const ir::Module& module, const PrintOptions& options) {
  PrintState state(options);
  state.module_name = "Module";
  state.names.reserve(state.module_name);
  Code body;
  print_dictionary_call(state, "module_attrs", module.attributes, body);
  print_dictionary_call(state, "module_global_infos", module.global_infos, body);
  std::vector<ir::Module::Member> members = module.members;
  std::sort(members.begin(), members.end(),
            [](const auto& left, const auto& right) { return sort_key(left) < sort_key(right); });
  for (const auto& [name, function] : members)
    body.push_back(print_function(state, *function, name));
  return state.script(
      state.builder.class_definition({state.ir("ir_module")}, state.module_name, std::move(body)));
}

std::string print_script(const ir::Function& function, const PrintOptions& options) {
  PrintState state(options);
  const ir::Attribute* symbol = find_attribute(function.attributes, "global_symbol");
  return state.script(print_function(state, function, symbol != nullptr ? symbol->text : "main"));
}

std::string print_type(const ir::Type* type, const PrintOptions& options) {
  PrintState state(options);
  return state.builder.text(RelaxPrinter(state).type(type));
}

std::string print_signature_type(const ir::Type* type, const PrintOptions& options) {
  PrintState state(options);
  return state.builder.text(SignatureTypePrinter(state).type(type));
}

}  // namespace tvmscript::printer
