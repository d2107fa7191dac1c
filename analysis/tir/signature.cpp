// A kernel's parameters and result.
#include "analysis/tir/signature.h"

#include <fmt/core.h>

#include <functional>
#include <unordered_set>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/host_values.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/type_variable.h"
#include "analysis/tir/bindings.h"
#include "analysis/tir/buffers.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/layouts.h"
#include "analysis/tir/printed_forms.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/variables.h"
#include "grammar/literals.h"

namespace tvmscript::analysis::tir {
namespace {

using grammar::Kind;
using grammar::Node;
using ir::Version;

void for_each_syntax(Node node, const std::function<void(Node)>& visit) {
  // The left side of a chain of operators may be too deep to recurse into.
  for (; node.is(Kind::binary); node = node[0]) for_each_syntax(node[1], visit);
  visit(node);
  if (node.is(Kind::attribute)) return for_each_syntax(node[0], visit);
  for (const Node child : node.children(node.is(Kind::keyword) ? 1 : 0))
    for_each_syntax(child, visit);
}

// TVM recognises the call by its spelling.
Node buffer_shape(Node node) {
  if (!node.is(Kind::call) || node[0].text() != "T.Buffer") return {};
  for (const Node argument : node.children(1)) {
    if (!argument.is(Kind::keyword)) return argument;
    if (argument[0].text() == "shape") return argument[1];
  }
  return {};
}

class SignatureLowering {
 public:
  SignatureLowering(Context& context, Node header, bool is_jit)
      : context_(context), builder_(*context.tir), header_(header), is_jit_(is_jit) {}

  void lower() {
    builder_.is_in_signature = true;
    for (const Node parameter : header_[1].children()) {
      builder_.function.has_type_parameters = true;
      if (parameter[0]) define_symbol(parameter[0].text(), parameter[0].span(), ir::dtypes::int64);
    }
    builder_.has_hidden_names |= header_[2].is(Kind::error);
    // Any annotation may use the values that a `T.jit` is specialised with, also later ones.
    for (const bool wants_constants : {true, false}) {
      for (const Node parameter : header_[2].children()) {
        if (parameter[0] && is_constant(parameter) == wants_constants) lower_parameter(parameter);
      }
    }
    if (header_[3]) lower_result(header_[3]);
    builder_.is_in_signature = false;
  }

 private:
  const ir::Scalar* define_symbol(std::string_view name, grammar::Span span, ir::DType dtype) {
    const ir::Scalar* symbol =
        assumed_or_symbol(context_, ir::make_variable(context_.arena, name, dtype, span));
    builder_.named_variables.insert(symbol);
    context_.define(name, span, symbol);
    return symbol;
  }

  static bool is_constant(Node parameter) {
    return parameter[1] && parameter[1].text().ends_with("constexpr");
  }

  Node parameter_called(std::string_view name) const {
    for (const Node parameter : header_[2].children()) {
      if (parameter[0] && parameter[0].text() == name) return parameter;
    }
    return {};
  }

  // A `TypeVar` that the signature names becomes a symbol of this function.
  bool define_type_variable(std::string_view name) {
    const Definition* definition = context_.lookup(name);
    if (definition == nullptr || definition->value.object_as<python::TypeVariable>() == nullptr)
      return false;
    if (context_.version < Version::v27 || parameter_called(name)) return false;
    ++definition->use_count;
    // In a dump, the `TypeVar` may be another kernel's symbol of the same name.
    const std::optional<ir::DType> own = printed_dtype_of(context_, name);
    const ir::Scalar* symbol =
        define_symbol(name, definition->span, own.value_or(ir::dtypes::int64));
    if (own) builder_.signature_variables.insert(symbol);
    return true;
  }

  void define_quoted_name(std::string_view name, grammar::Span span) {
    if (define_type_variable(name)) return;
    const Definition* definition = context_.lookup(name);
    const bool is_taken =
        definition != nullptr && definition->value.object_as<python::TypeVariable>() == nullptr;
    if (is_taken || name == "T") return;
    const Node annotation = parameter_called(name)[1];
    const auto declared = annotation.is(Kind::attribute) ? dtype_of_name(annotation[1].text())
                                                         : printed_dtype_of(context_, name);
    builder_.signature_variables.insert(
        define_symbol(name, span, declared.value_or(ir::dtypes::int32)));
  }

  void define_quoted_names(Node quotation) {
    if (!quotation.is(Kind::string)) return;
    const std::string_view text = context_.evaluate(quotation).string().value_or("");
    const auto line = grammar::parse_expression(std::string(text));
    const grammar::Span contents = python::string_contents(quotation);
    for_each_syntax(line->root(), [&](Node node) {
      if (!node.is(Kind::name)) return;
      const grammar::Span within{contents.line, contents.begin + node.span().begin,
                                 contents.begin + node.span().end};
      define_quoted_name(node.text(), contents ? within : quotation.span());
    });
    if (context_.has_real_imports() && !context_.are_annotations_postponed() &&
        !std::exchange(has_reported_quotes_, true)) {
      context_.report(rules::kernel_parameter_type, quotation.span(),
                      "Python evaluates this annotation, and `T.Buffer` takes no string then; add "
                      "`from __future__ import annotations`");
    }
  }

  Value evaluate_annotation(Node annotation) {
    if (context_.version >= Version::v26) {
      for_each_syntax(annotation, [&](Node node) {
        if (node.is(Kind::name)) define_type_variable(node.text());
        if (const Node shape = buffer_shape(node)) {
          for_each_syntax(shape, [&](Node part) { define_quoted_names(part); });
        }
      });
    }
    return context_.evaluate(annotation);
  }

  ir::Parameter buffer_parameter(Node name, const ir::Buffer& annotated) {
    // A buffer that the host has made may serve several parameters and kernels.
    ir::Buffer copy = annotated;
    if (copy.data->buffer == &annotated) copy.data = nullptr;
    if (builder_.function.is_s_tir) set_layout(context_, copy, nullptr);
    const ir::Buffer* buffer = make_buffer(context_, copy);
    name_buffer(context_, buffer, name.text(), name.span());
    define_name(context_, name, buffer);
    return {ir::make_variable(context_.arena, fmt::format("{}_handle", name.text()),
                              ir::dtypes::handle),
            buffer};
  }

  ir::Parameter scalar_parameter(Node name, const ir::Scalar* variable) {
    const Definition* quoted = context_.scope->find_local(context_, name.text());
    if (quoted != nullptr && builder_.signature_variables.contains(quoted->value.scalar()) &&
        quoted->value.scalar()->is(ir::Scalar::Kind::variable)) {
      variable = quoted->value.scalar();
      context_.record_use(name.span(), quoted);
    }
    name_variable(context_, variable, name.text(), name.span());
    builder_.named_variables.insert(variable);
    context_.define(name, assumed_or_symbol(context_, variable));
    return {variable};
  }

  ir::Parameter unknown_parameter(Node name) {
    context_.define(name, {});
    builder_.is_uncertain = true;
    return {ir::make_variable(context_.arena, name.text(), ir::dtypes::opaque, name.span())};
  }

  void lower_parameter(Node parameter) {
    const Node name = parameter[0];
    const Operand type{parameter[1] ? evaluate_annotation(parameter[1]) : Value(), parameter[1]};
    if (type.value.is_name(Dialect::tir, "constexpr") ||
        parameter.op() != grammar::Operator::none || (is_jit_ && parameter[2])) {
      const Value stand_in = python::make_host_value(context_, name.text(), name.span(), false);
      context_.define(name, context_.assumed(name.text()).value_or(stand_in));
      return;
    }
    if (!parameter[1]) {
      context_.report(
          rules::kernel_parameter_type, name.span(),
          fmt::format(
              "the parameter `{}` needs a type, such as `T.Buffer(...)`, `T.handle` or `T.int32`",
              name.text()));
    }
    const ir::Scalar* variable =
        parameter[1] && type.value.buffer() == nullptr ? variable_of_type(context_, type) : nullptr;
    builder_.function.parameters.push_back(type.value.buffer() != nullptr
                                               ? buffer_parameter(name, *type.value.buffer())
                                           : variable != nullptr ? scalar_parameter(name, variable)
                                                                 : unknown_parameter(name));
    builder_.function.parameter_spans.push_back(name.span());
  }

  void lower_result(Node annotation) {
    const Operand type{evaluate_annotation(annotation), annotation};
    if (type.value.is_none()) return;
    const ir::Scalar* variable = variable_of_type(context_, type);
    builder_.function.return_type = variable == nullptr ? ir::opaque_type(context_.arena)
                                    : variable->type != nullptr
                                        ? variable->type
                                        : ir::scalar_type(context_.arena, variable->dtype);
  }

  Context& context_;
  FunctionBuilder& builder_;
  Node header_;
  bool is_jit_;
  bool has_reported_quotes_ = false;
};

const ir::Type* parameter_type(Context& context, const ir::Parameter& parameter) {
  ir::Arena& arena = context.arena;
  if (const ir::Buffer* buffer = parameter.buffer) {
    if (!buffer->has_rank) {
      return ir::make_type(
          arena,
          {.kind = ir::Type::Kind::tensor, .dtype = buffer->dtype, .has_opaque_shape = true});
    }
    ir::ScalarList dimensions;
    for (const ir::Scalar* size : buffer->shape)
      dimensions.push_back(
          arithmetic::cast(arena, ir::dtypes::int64, without_symbols(context, size)));
    // Up to 0.25, void is how Relax says that a dtype is unknown.
    const bool is_unknown = buffer->dtype.is_void() && context.version < ir::Version::v26;
    return ir::tensor_type(arena, dimensions, is_unknown ? ir::dtypes::unknown : buffer->dtype);
  }
  const ir::DType dtype = parameter.variable->dtype;
  // An opaque call may have matched a buffer to the handle.
  if (dtype.is_opaque() || (dtype.is_handle() && context.tir->is_uncertain))
    return ir::opaque_type(arena);
  return dtype.is_handle() ? ir::object_type(arena) : ir::scalar_type(arena, dtype);
}

bool has_effect(const ir::Scalar* scalar) {
  bool found = false;
  ir::for_each_node(scalar, [&](const ir::Scalar* node) {
    found |=
        node->is(ir::Scalar::Kind::call) && (node->text.empty() || node->text == "call_extern" ||
                                             node->text.find("packed") != std::string_view::npos);
  });
  return found;
}

// Pure unless it stores to memory that it has not allocated, or calls something with an effect.
bool is_pure(const ir::PrimFunction& function) {
  std::unordered_set<const ir::Scalar*> own_memory;
  bool pure = true;
  ir::for_each_statement(function.body, [&](const ir::Statement& statement) {
    if (!pure) return;
    if (const auto* allocation = statement.as<ir::Allocation>())
      own_memory.insert(allocation->buffer->data);
    if (const auto* allocation = statement.as<ir::RawAllocation>())
      own_memory.insert(allocation->variable);
    if (const auto* store = statement.as<ir::Store>())
      pure = own_memory.contains(store->target->buffer->data);
    if (statement.value != nullptr && has_effect(statement.value)) pure = false;
  });
  return pure;
}

}  // namespace

void lower_signature(Context& context, Node header, const Decorator& decorator) {
  SignatureLowering(context, header, decorator.kind == Decorator::Kind::jit_function).lower();
}

const ir::Type* type_of_kernel(Context& context, const ir::PrimFunction& function) {
  ir::TypeList parameters;
  for (const ir::Parameter& parameter : function.parameters)
    parameters.push_back(parameter_type(context, parameter));
  const ir::Type* result = function.return_type;
  if (result == nullptr) {
    result = ir::tuple_type(context.arena, {});
  } else if (result->is(ir::Type::Kind::pointer)) {
    result = ir::object_type(context.arena);
  }
  return ir::callable_type(context.arena, parameters, result, is_pure(function));
}

}  // namespace tvmscript::analysis::tir
