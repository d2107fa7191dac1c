// A Relax function's parameters, its declared result, and the symbols that they bring in.
#include <fmt/core.h>

#include <cctype>

#include "analysis/python/type_variable.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/places.h"
#include "analysis/relax/rules.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::relax {
namespace {

using grammar::Kind;
using grammar::Node;
using ir::Scalar;
using ir::Type;
using ir::Version;

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || character == '_' || byte > 0x7F;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::all_of(text.begin(), text.end(), is_word_character);
}

// The names in an annotation, those inside its strings included.
void for_each_word(Node annotation, const std::function<void(std::string_view)>& visit) {
  for_each_node(annotation, [&visit](Node node) {
    if (!node.is(Kind::name) && !node.is(Kind::string)) return;
    const std::string_view text = node.text();
    for (auto first = text.begin(); first != text.end();) {
      const auto last = std::find_if_not(first, text.end(), is_word_character);
      if (last != first) visit({first, last});
      first = std::find_if(last, text.end(), is_word_character);
    }
  });
}

// Those that TVM reads: it skips `*args` and whatever follows.
std::vector<Node> parameters_of(Node header) {
  std::vector<Node> parameters;
  for (const Node parameter : header[2].children()) {
    if (!parameter.is(Kind::parameter) || parameter.op() == grammar::Operator::slash) continue;
    if (parameter.op() != grammar::Operator::none) break;
    parameters.push_back(parameter);
  }
  return parameters;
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

void FunctionBuilder::declare_symbol(std::string_view name, grammar::Span span, ir::DType dtype) {
  context_.define(name, span, make_symbol(name, span, dtype));
}

void FunctionBuilder::declare_type_variables() {
  const Node header = definition_.node();
  for (const Node parameter : header[1].children()) {
    if (context_.version < Version::v27) {
      context_.report(rules::other_version, parameter.span(),
                      "type parameters stand for symbolic dimensions only from TVM 0.27");
    } else if (parameter.op() != grammar::Operator::none || parameter[2] ||
               (parameter[1] && parameter[1].text() != "int")) {
      context_.report(rules::invalid_symbol, parameter.span(),
                      "a symbolic dimension is a plain type parameter, or one bound by int");
    }
    if (parameter[0]) declare_symbol(parameter[0].text(), parameter[0].span(), ir::dtypes::int64);
  }
  if (context_.version < Version::v27) return;

  std::unordered_set<std::string_view> seen;
  const std::vector<Node> parameters = parameters_of(header);
  for (const Node parameter : parameters) seen.insert(parameter[0].text());
  const auto declare = [&](std::string_view name) {
    if (!seen.insert(name).second || !is_identifier(name)) return;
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
  for (const Node parameter : parameters) for_each_word(parameter[1], declare);
  for_each_word(header[3], declare);
}

// Up to 0.25, a declaration in the body decides the dtype of a symbol of the signature.
ir::DType FunctionBuilder::declared_dtype(std::string_view symbol) {
  if (context_.version >= Version::v26) return ir::dtypes::int64;
  for (const grammar::Statement statement : definition_.body()) {
    if (statement.header() != Kind::absent || !statement.line().text().starts_with(symbol))
      continue;
    const Node node = statement.node();
    if (!node.is(Kind::assignment) || node[0].text() != symbol || !node[1].is(Kind::call)) continue;
    const Trial silence(context_);
    const Name* constructor = context_.evaluate(node[1][0]).name();
    if (constructor != nullptr && constructor->dialect == Dialect::tir) {
      return tir::dtype_of_name(constructor->path).value_or(ir::dtypes::int64);
    }
  }
  return ir::dtypes::int64;
}

void FunctionBuilder::declare_string_symbols(const Annotation& annotation) {
  if (!annotation.type->has_strings) return;
  ir::for_each_scalar(annotation.type, [&](const Scalar* dimension) {
    const std::string_view name = dimension->text;
    if (!dimension->is(Scalar::Kind::string) || !is_identifier(name)) return;
    if (context_.scope->find_local(context_, name) != nullptr) return;
    const Node string = find_string(annotation.node, name);
    grammar::Span span = string.span();
    if (string.is(Kind::string) && string.text().size() == name.size() + 2) {
      span = {span.line, span.begin + 1, span.end - 1};
    }
    declare_symbol(name, span, declared_dtype(name));
  });
}

const Type* FunctionBuilder::resolve_strings(const Annotation& annotation) {
  if (!annotation.type->has_strings) return annotation.type;
  return map_scalars(context_.arena, annotation.type, [&](const Scalar* dimension) {
    if (!dimension->is(Scalar::Kind::string)) return dimension;
    const Node string = find_string(annotation.node, dimension->text);
    string_in_signature_ = string;
    const Value value = context_.evaluate_text(dimension->text, string);
    string_in_signature_ = {};
    // The value of an `R.Prim` may have any dtype.
    if (value.scalar() != nullptr && !value.scalar()->constant()) return value.scalar();
    return to_dimension(context_, {value, string});
  });
}

Annotation FunctionBuilder::read_annotation(Node node) {
  return {to_signature_type(context_, {context_.evaluate(node), node}), node};
}

ir::Expression* FunctionBuilder::add_parameter(Node parameter, const Type* type) {
  const Node name = parameter[0];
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
    if (parameter[1]) {
      annotation = read_annotation(parameter[1]);
    } else {
      context_.report(rules::invalid_annotation, parameter.span(),
                      fmt::format("the parameter {} needs a type", parameter[0].text()));
    }
    declare_string_symbols(annotation);
    parameters.emplace_back(add_parameter(parameter, annotation.type), annotation);
  }
  for (auto& [variable, annotation] : parameters) {
    variable->type = resolve_strings(annotation);
    if (variable->type->is_opaque) context_.cannot_know(annotation.node.span(), "this type");
    symbols_.define_from(variable->type);
    parameter_symbols_.define_from(variable->type);
  }
  for (const auto& [variable, annotation] : parameters) {
    symbols_.check(context_, variable->type, annotation.node);
  }
  if (header[3]) {
    declared_result_ = {resolve_strings(read_annotation(header[3])), header[3]};
    function_.declared_result = declared_result_.type;
    symbols_.check(context_, declared_result_.type, header[3]);
  }
  set_result_type(header[3] ? declared_result_.type : object_type(context_.arena));
  is_in_signature_ = false;
}

}  // namespace tvmscript::analysis::relax
