// Writes, hides and respells the types of Relax functions, and respells their calls.
#include <algorithm>

#include "printer/relax/expressions.h"
#include "printer/relax/function.h"
#include "printer/respelling/certainty.h"
#include "printer/respelling/dialects.h"
#include "printer/respelling/symbols.h"

namespace tvmscript::printer {
namespace {

using grammar::Node;
using grammar::Statement;
using ir::Binding;
using ir::Expression;
using Form = grammar::Kind;
using ExpressionKind = Expression::Kind;

// A base of its own, so that it is made before the printer that uses it.
struct OwnState {
  PrintState state;
};

// Prints for one statement of the author's: nested calls stay nested, and names stay as they are.
class InPlacePrinter : private OwnState, public RelaxPrinter {
 public:
  InPlacePrinter(const PrintOptions& spelling, SymbolScope& scope, Statement statement)
      : OwnState{PrintState(spelling)}, RelaxPrinter(state), scope_(scope), statement_(statement) {}

  // Each is valid for as long as the printer lives, and until the next is asked for.
  Replacement of_type(const ir::Type* printed) { return parsed(type(printed)); }
  Replacement of_value(const Expression* value) { return parsed(expression(value)); }
  Replacement of_binding(const Binding& binding) {
    if (!binding.is_match_cast) return of_value(binding.value);
    const Syntax value = expression(binding.value);
    return parsed(b_.call(state.relax("match_cast"), {value, type(binding.variable->type)}));
  }

 private:
  bool is_in_signature() const { return statement_ == scope_.header(); }

  Replacement parsed(Syntax syntax) {
    line_ = grammar::parse_expression(b_.text(syntax));
    if (line_->error() || holds_scalar_type(line_->root().value())) return {};
    return {
        .printed = line_->root().value(),
        .provide = [this](std::string_view name, Change& change) { return provide(name, change); }};
  }

  // From 0.26 TVM prints `R.Tuple(T.int64)`, but reads `T.int64` only as a whole annotation.
  bool holds_scalar_type(Node node) const {
    for (const Node part : node.children(node.is(Form::call) ? 1 : 0)) {
      const bool is_type =
          part.is(Form::attribute) && part.value().text() == state.options.tir_alias;
      if (is_type || holds_scalar_type(part)) return true;
    }
    return false;
  }

  bool provide(std::string_view name, Change& change) {
    const auto symbol = std::ranges::find(symbols_, name, &ir::Scalar::text);
    if (symbol == symbols_.end()) {
      return !is_in_signature() && std::ranges::count(shape_variables_, name) > 0;
    }
    return is_in_signature() ? scope_.provide_in_signature(*symbol, change)
                             : scope_.provide(*symbol, statement_, change);
  }

  Syntax variable(const ir::Scalar* symbol) override {
    symbols_.push_back(symbol);
    return RelaxPrinter::variable(symbol);
  }

  Syntax relax_variable(const Expression* variable) override {
    const bool is_nested_here = variable->text.empty() && variable->bound_value != nullptr &&
                                variable->span.line == &statement_.line();
    if (is_nested_here) return expression(variable->bound_value);
    if (variable->type->is(ir::Type::Kind::shape)) shape_variables_.push_back(variable->text);
    return RelaxPrinter::relax_variable(variable);
  }

  // The author may reach a sibling through `cls`, through the module's name, or in another way.
  Syntax global(const Expression* global) override {
    const grammar::Span span = global->span;
    if (span.line != &statement_.line()) return b_.name("?");
    return b_.name(span.line->text().substr(span.begin, span.end - span.begin));
  }

  bool is_quoted(const ir::Scalar* dimension) override {
    return is_in_signature() && scope_.needs_quotes(dimension);
  }

  SymbolScope& scope_;
  Statement statement_;
  std::unique_ptr<grammar::Line> line_;
  std::vector<const ir::Scalar*> symbols_;
  std::vector<std::string_view> shape_variables_;
};

// Whether `type` holds a shape that is in a variable.
bool has_shape_variable(const ir::Type* type) {
  return type->shape_variable != nullptr || std::ranges::any_of(type->fields, has_shape_variable);
}

// From 0.26 TVM prints `f(R.prim_value(1))` as `f(1)`, but reads that 1 as an int32.
bool passes_number_to_function(const Expression* value) {
  if (value->is(ExpressionKind::variable)) {
    return value->text.empty() && value->bound_value != nullptr &&
           passes_number_to_function(value->bound_value);
  }
  const bool calls_function =
      value->callee != nullptr && !value->callee->is(ExpressionKind::extern_function);
  return std::ranges::any_of(value->operands, [&](const Expression* operand) {
    return (calls_function && operand->is(ExpressionKind::scalar) &&
            !operand->scalar->is_symbolic) ||
           passes_number_to_function(operand);
  });
}

class FunctionRespeller {
 public:
  FunctionRespeller(const ir::RelaxFunction& function, Statement header, SymbolScope* outer,
                    const Certainty& certainty, Editor& editor)
      : function_(function),
        header_(header),
        scope_(function, header, outer, editor),
        certainty_(certainty),
        editor_(editor),
        options_(editor.options) {}

  static void run(const ir::Function& function, SymbolScope* outer, const Certainty& certainty,
                  Editor& editor) {
    const Statement header = editor.document().statement_of(function.span.line);
    if (function.kind != ir::Function::Kind::relax || !header) return;
    const auto& relax = static_cast<const ir::RelaxFunction&>(function);
    FunctionRespeller respeller(relax, header, outer, certainty, editor);
    if (editor.open_statement(header.span())) respeller.signature();
    respeller.body(relax.body, nullptr);
    if (editor.options.is_canonical) respeller.returned_value();
  }

 private:
  InPlacePrinter printer_for(Statement statement) { return {options_.spelling, scope_, statement}; }

  void respell_type(Node written, const ir::Type* type, Statement statement) {
    if (!options_.is_canonical || !written || type->is_opaque) return;
    editor_.respell(written, printer_for(statement).of_type(type));
  }

  void signature() {
    const Node header = header_.node();
    for (size_t index = 0; index < function_.parameters.size(); ++index) {
      for (const Node parameter : header.parameters().children()) {
        if (parameter.span() != function_.parameter_spans[index]) continue;
        respell_type(parameter.annotation(), function_.parameters[index]->type, header_);
      }
    }
    if (!certainty_.is_certain(function_)) return;
    const ir::Type* result = function_.type->result;
    if (const ir::Type* declared = function_.declared_result) {
      if (options_.covers(declared, function_.body.result->type)) {
        respell_type(header.return_annotation(), declared, header_);
      }
    } else if (options_.annotations == Annotations::all && !function_.is_recursive &&
               !certainty_.is_used_early(function_) && !has_shape_variable(result)) {
      editor_.annotate(header_, printer_for(header_).of_type(result));
    }
  }

  // `choice` is the binding of the `if` whose branch this is.
  void body(const ir::Body& body, const Binding* choice) {
    for (const ir::BindingBlock& block : body.blocks) {
      for (const Binding& each : block.bindings) {
        const Binding* outer = each.variable == body.result ? choice : nullptr;
        if (each.value->is(ExpressionKind::branch)) {
          this->body(*each.value->then_body, &each);
          this->body(*each.value->else_body, &each);
        } else if (each.value->is(ExpressionKind::function)) {
          if (each.value->function->span.line != each.statement.line) continue;
          run(*each.value->function, &scope_, certainty_, editor_);
        } else if (const Statement statement = statement_of(each)) {
          binding(each, statement, outer);
        }
      }
    }
  }

  // False for a temporary, for a part of an unpacking, and for a binding that a macro makes.
  Statement statement_of(const Binding& binding) const {
    const Statement statement = editor_.open_statement(binding.statement);
    if (!statement || !certainty_.is_certain(binding.variable)) return {};
    Statement owner = statement.parent();
    while (owner && owner.header() != Form::function_definition) owner = owner.parent();
    const Node node = statement.node();
    const bool is_its_own =
        node.is(Form::expression_statement)
            ? !binding.variable->text.empty()
            : node[0].is(Form::name) && node[0].span() == binding.variable->span;
    return owner == header_ && is_its_own ? statement : Statement();
  }

  void binding(const Binding& binding, Statement statement, const Binding* choice) {
    const Node node = statement.node();
    const ir::Type* written = binding.annotated;
    if (written != nullptr && written != binding.variable->type &&
        (written->is_opaque || !options_.covers(written, binding.variable->type))) {
      return;
    }
    // TVM ends each branch with a copy that has the type of the whole `if`.
    const bool is_last_copy =
        choice != nullptr && !binding.is_match_cast && binding.value->is_leaf();
    if (!node.is(Form::expression_statement) &&
        !change_annotation(is_last_copy ? *choice : binding, written, statement) &&
        written != nullptr) {
      respell_type(node.annotation(), written, statement);
    }
    if (options_.is_canonical && !passes_number_to_function(binding.value)) {
      editor_.respell(node.back(), printer_for(statement).of_binding(binding));
    }
  }

  // Returns whether the author's annotation, if there is one, has been dealt with.
  bool change_annotation(const Binding& binding, const ir::Type* written, Statement statement) {
    if (options_.annotations == Annotations::keep) return false;
    PrintOptions form = options_.spelling;
    form.shows_all_annotations = options_.annotations == Annotations::all;
    const ir::Type* type = binding.variable->type;
    const bool is_hidden = hides_type(binding, form);
    // TVM prints a binding of nothing as a bare expression, but at the end of a branch.
    const bool is_void = type->is_empty_tuple() && !binding.value->is(ExpressionKind::branch);
    const size_t count = editor_.changes.size();
    if (options_.annotations == Annotations::minimal) {
      if (is_hidden && written != nullptr) editor_.remove_annotation(statement);
    } else if (!is_hidden && !is_void && certainty_.is_certain(binding.variable) &&
               written != type && (written == nullptr || options_.covers(written, type))) {
      editor_.annotate(statement, printer_for(statement).of_type(type));
    }
    return editor_.changes.size() > count;
  }

  void returned_value() {
    const Expression* result = function_.body.result;
    if (!certainty_.is_certain(result) || passes_number_to_function(result)) return;
    for (const Statement statement : own_statements(header_)) {
      const Node node = statement.node();
      if (!node.is(Form::return_statement) || !editor_.open_statement(statement.span())) continue;
      editor_.respell(node.value(), printer_for(statement).of_value(result));
    }
  }

  const ir::RelaxFunction& function_;
  Statement header_;
  SymbolScope scope_;
  const Certainty& certainty_;
  Editor& editor_;
  const RespellOptions& options_;
};

}  // namespace

void respell_relax(std::span<const ir::Function* const> functions, Editor& editor) {
  Certainty certainty;
  for (const ir::Function* function : functions) {
    if (function->kind != ir::Function::Kind::relax) continue;
    certainty.add(*static_cast<const ir::RelaxFunction*>(function));
  }
  for (const ir::Function* function : functions) {
    FunctionRespeller::run(*function, nullptr, certainty, editor);
  }
}

}  // namespace tvmscript::printer
