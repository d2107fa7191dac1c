// A Relax function's parameters, its declared result, and the symbols that they bring in.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "analysis/python/syntax_queries.h"
#include "analysis/python/type_variable.h"
#include "analysis/python/words.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/dialect.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/places.h"
#include "analysis/relax/rules.h"
#include "analysis/tir/scalars.h"
#include "grammar/characters.h"

namespace tvmscript::analysis::relax {
namespace {

using grammar::Kind;
using grammar::Node;
using ir::Scalar;
using ir::Type;
using ir::Version;

// The names in an annotation, those inside its strings included.
void for_each_word(Node annotation, const std::function<void(std::string_view)>& visit) {
  for_each_node(annotation, [&visit](Node node) {
    if (node.is(Kind::name) || node.is(Kind::string)) python::for_each_word(node.text(), visit);
  });
}

// Those that TVM reads: it skips whatever comes before `/`, and `*` with whatever follows.
std::vector<Node> parameters_of(Node header) {
  std::vector<Node> parameters;
  for (const Node parameter : header.parameters().children()) {
    if (!parameter.is(Kind::parameter)) continue;
    if (parameter.op() == grammar::Operator::slash) {
      parameters.clear();
      continue;
    }
    if (parameter.op() != grammar::Operator::none) break;
    parameters.push_back(parameter);
  }
  return parameters;
}

bool holds_string(const Value& value, std::string_view text) {
  return value.string() == text || std::ranges::any_of(value.items(), [&](const Value& item) {
           return holds_string(item, text);
         });
}

// A type does not say which string gave which dimension, so each is read at the first that has its
// text. This records its names at every other, and at each variable that brings it in.
void record_repeated_strings(Context& context, Node annotation,
                             const std::unordered_map<std::string_view, Node>& read_at) {
  for_each_node(annotation, [&](Node node) {
    if (node.is(Kind::string)) {
      const auto found = read_at.find(python::text_of(python::string_contents(node)));
      if (found != read_at.end() && found->second != node)
        context.evaluate_text(found->first, node);
    }
    const Definition* variable = node.is(Kind::name) ? context.lookup(node.text()) : nullptr;
    if (variable == nullptr) return;
    for (const auto& [text, first] : read_at) {
      if (holds_string(variable->value, text)) context.evaluate_text(text, node);
    }
  });
}

}  // namespace

const Scalar* FunctionBuilder::make_symbol(std::string_view name, grammar::Span span,
                                           ir::DType dtype) {
  const auto assumed = context_.assumed(name);
  if (assumed && assumed->integer())
    return make_integer(context_.arena, *assumed->integer(), dtype);
  const Scalar* symbol = ir::make_variable(context_.arena, name, dtype, span);
  symbols_.declare(symbol);
  return symbol;
}

const Scalar* FunctionBuilder::symbol_like(std::string_view name, grammar::Span span,
                                           const Scalar* declared) {
  const Scalar* symbol = make_symbol(name, span, declared->dtype);
  // A size variable stays one.
  if (symbol->is(Scalar::Kind::variable)) const_cast<Scalar*>(symbol)->integer = declared->integer;
  return symbol;
}

void FunctionBuilder::declare_symbol(std::string_view name, grammar::Span span, ir::DType dtype) {
  context_.define(name, span, make_symbol(name, span, dtype));
}

void FunctionBuilder::declare_type_variables() {
  const Node header = definition_.node();
  for (const Node parameter : header.type_parameters().children()) {
    if (context_.version < Version::v27) {
      context_.report(rules::other_version, parameter.span(),
                      "type parameters stand for symbolic dimensions only from TVM 0.27");
    } else if (parameter.op() != grammar::Operator::none || parameter.default_value() ||
               (parameter.annotation() && parameter.annotation().text() != "int")) {
      context_.report(rules::invalid_symbol, parameter.span(),
                      "a symbolic dimension is a plain type parameter, or one bound by int");
    }
    if (parameter.name())
      declare_symbol(parameter.name().text(), parameter.name().span(), ir::dtypes::int64);
  }
  if (context_.version < Version::v27) return;

  std::unordered_set<std::string_view> seen;
  const std::vector<Node> parameters = parameters_of(header);
  for (const Node parameter : parameters) seen.insert(parameter.name().text());
  const auto declare = [&](std::string_view name) {
    if (!seen.insert(name).second || !python::is_identifier(name)) return;
    const Definition* definition = context_.lookup(name);
    const auto* variable =
        definition != nullptr ? definition->value.object_as<python::TypeVariable>() : nullptr;
    if (variable == nullptr) return;
    if (variable->is_constrained || variable->name != name) {
      context_
          .report(rules::invalid_symbol, find_name(header, name).span(),
                  fmt::format("a symbolic dimension is declared as {0} = TypeVar(\"{0}\"), with no "
                              "other name and no bound",
                              name))
          .note(definition->span, "declared here");
    }
    declare_symbol(name, definition->span, ir::dtypes::int64);
  };
  for (const Node parameter : parameters) for_each_word(parameter.annotation(), declare);
  for_each_word(header.return_annotation(), declare);
}

// Up to 0.25, a declaration in the body decides what a symbol of the signature is.
const Scalar* FunctionBuilder::declared_in_body(std::string_view symbol) {
  if (context_.version >= Version::v26) return nullptr;
  for (const grammar::Statement statement : definition_.body()) {
    if (statement.header() != Kind::absent || !statement.line().text().starts_with(symbol))
      continue;
    const Node node = statement.node();
    if (!node.is(Kind::assignment) || node.target().text() != symbol ||
        !node.value().is(Kind::call))
      continue;
    const Muted muted(context_);
    const Name* constructor = context_.evaluate(node.value().callee()).name();
    if (constructor != nullptr && constructor->dialect == Dialect::tir)
      return context_.evaluate(node.value()).scalar();
  }
  return nullptr;
}

void FunctionBuilder::declare_string_symbols(const Annotation& annotation) {
  if (!annotation.type->has_strings) return;
  ir::for_each_scalar(annotation.type, [&](const Scalar* dimension) {
    const std::string_view name = dimension->text;
    if (!dimension->is(Scalar::Kind::string) || !python::is_identifier(name)) return;
    if (context_.scope->find_local(context_, name) != nullptr) return;
    const Node string = find_string(annotation.node, name);
    grammar::Span span = string.span();
    if (string.is(Kind::string) && string.text().size() == name.size() + 2) {
      span = {span.line, span.begin + 1, span.end - 1};
    }
    const Scalar* declared = declared_in_body(name);
    if (declared != nullptr && declared->constant()) {
      context_.define(name, span, declared);
    } else if (declared != nullptr && declared->is(Scalar::Kind::variable)) {
      context_.define(name, span, symbol_like(name, span, declared));
    } else {
      declare_symbol(name, span, ir::dtypes::int64);
    }
  });
}

const Type* FunctionBuilder::resolve_strings(const Annotation& annotation) {
  if (!annotation.type->has_strings) return annotation.type;
  std::unordered_map<std::string_view, Node> read_at;
  const Type* type = map_scalars(context_.arena, annotation.type, [&](const Scalar* dimension) {
    if (!dimension->is(Scalar::Kind::string)) return dimension;
    const Node string = find_string(annotation.node, dimension->text);
    const size_t error_count = context_.error_count();
    string_in_signature_ = string;
    const Value value = context_.evaluate_text(dimension->text, string);
    string_in_signature_ = {};
    if (!value.is_opaque() && context_.error_count() == error_count)
      read_at.emplace(dimension->text, string);
    // The name is a parameter's too, which has been reported.
    if (value.expression() != nullptr && value.expression()->type == annotation.type)
      return make_opaque(context_.arena, dimension->text, ir::dtypes::int64);
    // The value of an `R.Prim` may have any dtype.
    const bool is_dimension =
        annotation.type->is_any_tensor() || annotation.type->is(Type::Kind::shape);
    if (!is_dimension && value.scalar() != nullptr && !value.scalar()->constant())
      return value.scalar();
    return to_dimension(context_, {value, string});
  });
  record_repeated_strings(context_, annotation.node, read_at);
  return type;
}

// Python evaluates a signature before TVM does, and TVM itself reads the parameters once before it
// has their symbols. So few of the names that the signature defines can stand in it unquoted.
void FunctionBuilder::check_visible_names(Node annotation, bool is_result) {
  const bool is_new = context_.version >= Version::v26;
  for_each_node(annotation, [&](Node name) {
    const Definition* own =
        name.is(Kind::name) ? function_scope_->find_local(context_, name.text()) : nullptr;
    if (own == nullptr || own->value.holds_opaque()) return;
    const Node type_parameters = definition_.node().type_parameters();
    if (type_parameters && find_name(type_parameters, name.text()) != type_parameters) return;
    {
      const NestedScope outside(context_, function_scope_->parent());
      if (context_.lookup(name.text()) != nullptr || is_in_dump(context_)) return;
    }
    const bool is_scalar = own->value.scalar() != nullptr;
    const bool is_parameter = std::ranges::any_of(
        function_.parameters,
        [&](const ir::Expression* parameter) { return parameter->text == name.text(); });
    const bool is_seen_by_tvm =
        is_result ? is_new || is_scalar : is_new && is_scalar && is_parameter;
    const bool is_run =
        !is_local_ && context_.has_real_imports() && !context_.are_annotations_postponed();
    if (is_seen_by_tvm && !is_run) return;
    Diagnostic& diagnostic = context_.report(
        rules::undefined_name, name.span(),
        is_scalar ? fmt::format("{0} is not defined yet while the signature is read; write \"{0}\"",
                                name.text())
                  : fmt::format("the signature cannot use its parameter {}", name.text()));
    if (is_scalar) add_quoting_fix(diagnostic, annotation, name);
  });
}

Annotation FunctionBuilder::read_annotation(Node node) {
  return {to_signature_type(context_, {context_.evaluate(node), node}), node};
}

ir::Expression* FunctionBuilder::add_parameter(Node parameter, const Type* type) {
  const Node name = parameter.name();
  if (const Definition* other = context_.scope->find_local(context_, name.text())) {
    context_
        .report(rules::invalid_symbol, name.span(),
                fmt::format("the signature uses the name {} twice", name.text()))
        .note(other->span, "its other use");
  }
  ir::Expression* variable = make_variable(name, type);
  function_.parameters.push_back(variable);
  function_.parameter_spans.push_back(parameter.span());
  context_.define(name, value_of_variable(variable));
  return variable;
}

void FunctionBuilder::set_result_type(const Type* result) {
  ir::TypeList types;
  for (const ir::Expression* parameter : function_.parameters) types.push_back(parameter->type);
  function_.type = definition_.line().error()
                       ? opaque_type(context_.arena)
                       : callable_type(context_.arena, types, result, is_pure_);
}

void FunctionBuilder::lower_signature() {
  const Node header = definition_.node();
  is_in_signature_ = true;
  if (definition_.line().error()) symbols_.give_up();
  declare_type_variables();

  // A string such as "n * 2" may use a symbol of a later parameter, so strings are read last.
  std::vector<std::pair<ir::Expression*, Annotation>> parameters;
  for (const Node parameter : parameters_of(header)) {
    Annotation annotation{opaque_type(context_.arena), parameter};
    if (parameter.annotation()) {
      check_visible_names(parameter.annotation(), false);
      annotation = read_annotation(parameter.annotation());
    } else {
      context_.report(rules::invalid_annotation, parameter.span(),
                      fmt::format("the parameter {} needs a type", parameter.name().text()));
    }
    declare_string_symbols(annotation);
    parameters.emplace_back(add_parameter(parameter, annotation.type), annotation);
  }
  for (auto& [variable, annotation] : parameters) {
    variable->type = resolve_strings(annotation);
    if (variable->type->is_opaque) context_.cannot_know(annotation.node.span(), "this type");
    has_opaque_parameter_ |= variable->type->is_opaque;
    // Up to 0.25 the symbols of a callable parameter count as the function's own.
    if (context_.version < Version::v26 && variable->type->is(Type::Kind::callable)) {
      for (const Type* field : variable->type->fields) {
        symbols_.define_from(field);
        parameter_symbols_.define_from(field);
      }
    }
    symbols_.define_from(variable->type);
    parameter_symbols_.define_from(variable->type);
  }
  for (const auto& [variable, annotation] : parameters) {
    symbols_.check(context_, variable->type, annotation.node);
  }
  if (header.return_annotation()) {
    check_visible_names(header.return_annotation(), true);
    declared_result_ = {resolve_strings(read_annotation(header.return_annotation())),
                        header.return_annotation()};
    function_.declared_result = declared_result_.type;
    symbols_.check(context_, declared_result_.type, header.return_annotation());
  }
  set_result_type(header.return_annotation() ? declared_result_.type : object_type(context_.arena));
  is_in_signature_ = false;
}

}  // namespace tvmscript::analysis::relax
