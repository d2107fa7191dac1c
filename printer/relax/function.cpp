// A Relax function's signature, declarations, blocks and bindings.
#include "printer/relax/function.h"

#include <fmt/core.h>

#include <unordered_set>

#include "printer/relax/expressions.h"
#include "printer/relax/temporaries.h"

namespace tvmscript::printer {
namespace {

using ir::Binding;
using ir::Expression;
using ir::Scalar;
using ir::Version;
using ExpressionKind = Expression::Kind;

// From 0.26 a variable of a scalar type is used as that scalar.
const void* key_of(const Expression* variable) {
  return variable->scalar != nullptr ? static_cast<const void*>(variable->scalar) : variable;
}

const ir::Type* printed_type(const Binding& binding) {
  return binding.wrong_type != nullptr ? binding.wrong_type : binding.variable->type;
}

void append(Code& code, Code more) {
  code.insert(code.end(), std::make_move_iterator(more.begin()),
              std::make_move_iterator(more.end()));
}

class FunctionPrinter : public RelaxPrinter {
 public:
  FunctionPrinter(PrintState& state, const ir::RelaxFunction& function, FunctionPrinter* outer)
      : RelaxPrinter(state),
        function_(function),
        outer_(outer),
        scope_(state.names),
        temporaries_(name_temporaries(function.body)) {}

  CodeLine print(std::string_view name) {
    is_in_signature_ = true;
    const bool is_result_first = state_.version < Version::v26;
    Syntax result = is_result_first ? result_type() : Syntax();
    const std::vector<Syntax> parameters = print_parameters();
    if (!is_result_first) result = result_type();
    is_in_signature_ = false;

    print_attributes(name);
    Code body;
    {
      NameScope scope(state_.names);
      for (const ir::BindingBlock& block : function_.body.blocks) print_block(block, scope, body);
      declare_unprinted(function_.body.result, scope, body);
      body.push_back(b_.return_statement(expression(function_.body.result)));
    }
    append(top_, std::move(body));
    const std::vector<Syntax> type_parameters =
        outer_ == nullptr || state_.options.uses_type_parameters
            ? state_.declare_type_variables(type_variables_)
            : std::vector<Syntax>();
    return b_.function({decorator()}, name, parameters, result, std::move(top_), type_parameters);
  }

 private:
  // Signature.

  Syntax result_type() { return function_.type->result ? type(function_.type->result) : Syntax(); }

  std::vector<Syntax> print_parameters() {
    std::vector<Syntax> parameters;
    for (const Expression* parameter : function_.parameters) {
      const Syntax annotation = type(parameter->type);
      parameters.push_back(
          b_.parameter(scope_.define(key_of(parameter), parameter->text), annotation));
    }
    return parameters;
  }

  Syntax decorator() {
    std::vector<Syntax> flags;
    if (!function_.type->is_pure) flags.push_back(b_.keyword("pure", b_.boolean(false)));
    if (outer_ == nullptr && find_attribute(function_.attributes, "global_symbol") == nullptr) {
      flags.push_back(b_.keyword("private", b_.boolean(true)));
    }
    return flags.empty() ? state_.relax("function") : b_.call(state_.relax("function"), flags);
  }

  void print_attributes(std::string_view name) {
    std::vector<ir::NamedAttribute> shown;
    for (const ir::NamedAttribute& entry : function_.attributes) {
      if (entry.name != "global_symbol" || entry.value.text != name || outer_ != nullptr) {
        shown.push_back(entry);
      }
    }
    if (shown.empty()) return;
    const Syntax dictionary =
        attribute({.kind = ir::Attribute::Kind::dictionary, .entries = shown});
    top_.push_back(b_.expression(b_.call(state_.relax("func_attr"), {dictionary})));
  }

  // Names.

  // The function at whose top a symbol or `cls` is declared.
  FunctionPrinter& declarer() {
    return outer_ != nullptr && state_.version < Version::v26 ? outer_->declarer() : *this;
  }

  Syntax variable(const Scalar* symbol) override {
    const std::string_view name = state_.names.find(symbol);
    return b_.name(name.empty() ? declarer().declare(symbol) : name);
  }

  std::string_view declare(const Scalar* symbol) {
    const std::string_view name = scope_.define(symbol, symbol->text);
    if (is_in_signature_) signature_symbols_.insert(symbol);
    if (is_in_signature_ && state_.version >= Version::v27) {
      type_variables_.emplace_back(name);
    } else {
      const Syntax is_size =
          symbol->integer != 0 ? b_.keyword("is_size_var", b_.boolean(true)) : Syntax();
      top_.push_back(
          b_.assign(b_.name(name), b_.call(state_.tir(ir::to_string(symbol->dtype)), {is_size})));
    }
    return name;
  }

  bool is_quoted(const Scalar* dimension) override {
    if (!is_in_signature_) return false;
    const bool are_names_in_scope =
        state_.options.uses_type_parameters || dimension->is(Scalar::Kind::variable);
    if (state_.version >= Version::v27 && are_names_in_scope) return false;
    bool has_own_symbol = false;
    ir::for_each_node(dimension, [&](const Scalar* node) {
      has_own_symbol |= signature_symbols_.contains(node);
    });
    return has_own_symbol;
  }

  Syntax relax_variable(const Expression* variable) override {
    const std::string_view name = state_.names.find(key_of(variable));
    return name.empty() ? RelaxPrinter::relax_variable(variable) : b_.name(name);
  }

  Syntax global(const Expression* global) override {
    if (state_.module_name.empty()) return b_.name(global->text);
    FunctionPrinter& owner = declarer();
    if (!std::exchange(owner.has_alias_, true)) {
      owner.top_.push_back(b_.assign(b_.name("cls"), b_.name(state_.module_name)));
    }
    return RelaxPrinter::global(global);
  }

  std::string_view define(const Expression* variable, NameScope& scope) {
    const auto temporary = temporaries_.find(variable);
    return scope.define(key_of(variable),
                        temporary != temporaries_.end() ? temporary->second : variable->text);
  }

  // Bindings.

  Syntax annotation(const Binding& binding) {
    return hides_type(binding, state_.options) ? Syntax() : type(printed_type(binding));
  }

  // A binding of the empty tuple type prints without its variable, so a use declares that.
  void declare_unprinted(const Expression* value, NameScope& scope, Code& code) {
    if (value->is(ExpressionKind::variable) && state_.names.find(key_of(value)).empty()) {
      const Syntax annotated = type(value->type);
      code.push_back(b_.assign(b_.name(define(value, scope)), {}, annotated));
    }
    for (const Expression* operand : value->operands) declare_unprinted(operand, scope, code);
  }

  void print_binding(const Binding& binding, NameScope& scope, Code& code) {
    const Expression* value = binding.value;
    declare_unprinted(value, scope, code);
    Syntax annotated;
    Syntax right;
    if (binding.is_match_cast) {
      annotated = annotation(binding);
      right =
          b_.call(state_.relax("match_cast"), {expression(value), type(binding.variable->type)});
    } else if (value->is(ExpressionKind::branch)) {
      print_if(binding, scope, code);
      return;
    } else if (value->is(ExpressionKind::function)) {
      print_local_function(binding, scope, code);
      return;
    } else if (printed_type(binding)->is_empty_tuple()) {
      code.push_back(b_.expression(expression(value)));
      return;
    } else {
      right = expression(value);
      annotated = annotation(binding);
    }
    code.push_back(b_.assign(b_.name(define(binding.variable, scope)), right, annotated));
  }

  void print_local_function(const Binding& binding, NameScope& scope, Code& code) {
    const std::string_view name = define(binding.variable, scope);
    FunctionPrinter inner(state_, *static_cast<const ir::RelaxFunction*>(binding.value->function),
                          this);
    CodeLine definition = inner.print(name);
    // TVM heads every function with the imports, a local one too.
    append(code, state_.local_header(inner.type_variables_));
    code.push_back(std::move(definition));
  }

  void print_if(const Binding& binding, NameScope& scope, Code& code) {
    const Syntax annotated = annotation(binding);
    const Syntax target = b_.name(define(binding.variable, scope));
    const Syntax condition = expression(binding.value->operands[0]);
    code.push_back(b_.if_clause(
        condition, print_branch(*binding.value->then_body, "then", target, annotated)));
    code.push_back(SyntaxBuilder::else_clause(
        print_branch(*binding.value->else_body, "else", target, annotated)));
  }

  // The last binding gives way to `target` if its value is a leaf, and else is renamed.
  Code print_branch(const ir::Body& body, std::string_view suffix, Syntax target,
                    Syntax annotated) {
    NameScope scope(state_.names);
    Code code;
    ir::BindingBlock last_block = body.blocks.back();
    const Binding last = last_block.bindings.back();
    const bool is_dropped = !last.is_match_cast && last.value->is_leaf();
    if (is_dropped) {
      last_block.bindings.pop_back();
    } else {
      temporaries_[last.variable] = fmt::format("{}_{}", last.variable->text, suffix);
    }
    for (size_t i = 0; i + 1 < body.blocks.size(); ++i) print_block(body.blocks[i], scope, code);
    if (!last_block.bindings.empty()) print_block(last_block, scope, code);
    Syntax result = b_.call(state_.relax("tuple"));
    if (!last.variable->type->is_empty_tuple())
      result = expression(is_dropped ? last.value : last.variable);
    code.push_back(b_.assign(target, result, annotated));
    return code;
  }

  void print_block(const ir::BindingBlock& block, NameScope& scope, Code& code) {
    if (!block.is_dataflow) {
      for (const Binding& binding : block.bindings) print_binding(binding, scope, code);
      return;
    }
    const std::unordered_set<const Expression*> outputs(block.outputs.begin(), block.outputs.end());
    std::vector<Syntax> output_names;
    Code inner;
    for (const Binding& binding : block.bindings) {
      print_binding(binding, scope, inner);
      if (!outputs.contains(binding.variable)) continue;
      // An output of the empty tuple type has not been named yet, so TVM declares it.
      const bool is_named = !state_.names.find(key_of(binding.variable)).empty();
      output_names.push_back(b_.name(define(binding.variable, scope)));
      if (!is_named)
        code.push_back(b_.assign(output_names.back(), {}, type(binding.variable->type)));
    }
    inner.push_back(b_.expression(b_.call(state_.relax("output"), output_names)));
    code.push_back(b_.with(b_.call(state_.relax("dataflow")), std::move(inner)));
  }

  const ir::RelaxFunction& function_;
  FunctionPrinter* outer_;
  NameScope scope_;
  std::unordered_map<const Expression*, std::string> temporaries_;
  // Declarations, in the order of first use, and the function's attributes.
  Code top_;
  bool has_alias_ = false;
  bool is_in_signature_ = false;
  std::unordered_set<const Scalar*> signature_symbols_;
  std::vector<std::string> type_variables_;
};

}  // namespace

bool hides_type(const Binding& binding, const PrintOptions& options) {
  const Expression* value = binding.value;
  const bool is_short = !options.shows_all_annotations;
  if (binding.is_match_cast && is_short) return true;
  if (printed_type(binding) != value->type) return false;
  if (options.version >= Version::v26 && value->type->is(ir::Type::Kind::scalar)) return false;
  if (value->is(ExpressionKind::operator_call)) {
    // Without a block builder, TVM cannot see what a variable that stands for the dtype holds.
    if (value->text == "memory.view" && value->operands.size() > 2 &&
        value->operands[2]->is(ExpressionKind::variable) && value->type->dtype.is_known())
      return false;
    return is_short || value->text == "call_tir" || value->text == "call_dps_packed";
  }
  return is_short && (value->is(ExpressionKind::tuple) || value->is(ExpressionKind::tuple_item) ||
                      value->is(ExpressionKind::variable));
}

CodeLine print_relax_function(PrintState& state, const ir::RelaxFunction& function,
                              std::string_view name) {
  return FunctionPrinter(state, function, nullptr).print(name);
}

}  // namespace tvmscript::printer
