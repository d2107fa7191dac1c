// Evaluation of expressions: literals, attributes, subscripts and calls, and who is asked for each.
#include "analysis/python/evaluate.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/core/dialect.h"
#include "analysis/core/occurrences.h"
#include "analysis/core/rules.h"
#include "analysis/python/builtins.h"
#include "analysis/python/changes.h"
#include "analysis/python/configured_decorator.h"
#include "analysis/python/constants.h"
#include "analysis/python/evaluator.h"
#include "analysis/python/functions.h"
#include "analysis/python/host_values.h"
#include "analysis/python/instances.h"
#include "analysis/python/limits.h"
#include "analysis/python/names.h"
#include "analysis/python/session.h"
#include "analysis/python/text.h"
#include "analysis/python/tvm_api.h"
#include "analysis/python/words.h"
#include "grammar/literals.h"
#include "ir/limits.h"
#include "ir/relax.h"

namespace tvmscript::analysis {

using grammar::Kind;
using grammar::Node;

namespace python {
namespace {

bool is_host_name(const Value& value) {
  return value.name() != nullptr && value.name()->dialect == Dialect::host;
}

// For editors: each step of `R.nn.relu` is a name of its own.
void record_name(Context& context, grammar::Span span, const Value& value) {
  if (context.occurrences == nullptr || context.is_muted()) return;
  if (value.name() == nullptr || is_host_name(value)) return;
  context.occurrences->add({context.source_span(span), nullptr, value.name()});
}

Value evaluate_attribute(Context& context, Node node) {
  const Value object = evaluate_reference(context, node[0]);
  const std::string_view name = node[1].text();
  const bool is_mutable = object.is(Value::Kind::list) || object.is(Value::Kind::dictionary);
  if (is_mutable && is_mutating_method(name)) mark_changed(context, object);
  // Where nothing imports `relax`, it is the dialect, but in `relax.op` it is the library.
  if (name == "op" && node.value().text() == "relax" && context.lookup("relax") == nullptr)
    return context.name(Dialect::host, "tvm.relax.op");
  const Value member = attribute_of(context, node, object, name);
  if (object.name() != nullptr) record_name(context, node[1].span(), member);
  return member;
}

Value evaluate_slice(Context& context, Node node) {
  std::vector<Value> bounds;
  for (const Node bound : node.children()) {
    bounds.push_back(bound ? context.evaluate(bound) : Value::none());
  }
  return Value::of_items(Value::Kind::slice, context.arena.copy(bounds));
}

Value evaluate_subscript(Context& context, Node node) {
  const Value object = context.evaluate(node[0]);
  const Operand index{context.evaluate(node[1]), node[1]};
  if (const Frontend* owner = frontend_of(context, object)) {
    return owner->subscript(context, node, object, index);
  }
  if (object.object() != nullptr) return object.object()->subscript(context, node, index);
  if (object.is_opaque()) return opaque_result(context, node, {object, index.value});
  const Operand container{object, node.value()};
  for (const Frontend* frontend : context.frontends) {
    if (frontend->refuse_index(context, container, index)) return {};
  }
  return unless_changed(context, constant_subscript(context, container, index));
}

void add_keywords(Context& context, Node argument, Call& call) {
  const Value options = context.evaluate(argument[0]);
  call.is_open |= !options.is(Value::Kind::dictionary);
  const Values entries = options.is(Value::Kind::dictionary) ? options.items() : Values();
  for (size_t index = 0; index < entries.size(); index += 2) {
    const auto name = entries[index].string();
    call.is_open |= !name;
    if (name) call.keywords.push_back({*name, entries[index + 1], argument});
  }
}

std::string unknown_value(Node node) {
  constexpr size_t longest = 60;
  const std::string_view text = node.is(Kind::call) ? node[0].text() : node.text();
  if (text.size() > longest || text.find('\n') != std::string_view::npos) return "this value";
  return fmt::format("the {} of {}", node.is(Kind::call) ? "result" : "value", text);
}

Value evaluate_syntax(Context& context, Node node) {
  switch (node.kind()) {
    case Kind::name:
      return unless_changed(context, evaluate_name(context, node));
    case Kind::integer: {
      const auto value = grammar::integer_value(node);
      return value ? Value::of_integer(*value) : Value();
    }
    case Kind::floating:
      return Value::of_floating(grammar::floating_value(node));
    case Kind::string:
    case Kind::formatted_string:
    case Kind::concatenation:
      return evaluate_string(context, node);
    case Kind::true_literal:
    case Kind::false_literal:
      return Value::of_boolean(node.is(Kind::true_literal));
    case Kind::none_literal:
      return Value::none();
    case Kind::ellipsis:
      return context.session.options.allows_omissions ? Value() : Value::ellipsis();
    case Kind::attribute:
      return evaluate_attribute(context, node);
    case Kind::subscript:
      return evaluate_subscript(context, node);
    case Kind::slice:
      return evaluate_slice(context, node);
    case Kind::call: {
      const Value callee = evaluate_reference(context, node[0]);
      if (callee.is_opaque() && context.notes_unknowns())
        context.cannot_know(node[0].span(), unknown_value(node));
      return context.call(callee, context.evaluate_arguments(node));
    }
    case Kind::unary:
    case Kind::binary:
    case Kind::boolean:
    case Kind::comparison:
    case Kind::conditional:
      return evaluate_operation(context, node);
    case Kind::lambda:
      return make_lambda(context, node);
    case Kind::named:
      return context.define(node[0], context.evaluate(node[1]))->value;
    case Kind::tuple:
    case Kind::list:
    case Kind::set:
    case Kind::dictionary:
    case Kind::list_comprehension:
    case Kind::set_comprehension:
    case Kind::dictionary_comprehension:
    case Kind::generator:
      return evaluate_collection(context, node);
    default:
      context.record_uses(node);
      return {};
  }
}

// A list that holds another many times is cheap to make, but not for whoever reads it.
bool pay_for_nesting(Context& context, Node node, const Value& value) {
  for (const Value& item : value.items()) {
    const size_t count = item.items().size();
    if (count == 0) continue;
    if (!spend(context, node.span(), 1 + count / limits::items_per_step) ||
        !pay_for_nesting(context, node, item)) {
      return false;
    }
  }
  return true;
}

}  // namespace

Value attribute_of(Context& context, Node node, const Value& object, std::string_view name) {
  if (const Name* parent = object.name()) {
    if (parent->dialect == Dialect::host) {
      for (const Frontend* frontend : context.frontends) {
        if (const auto member = frontend->library_attribute(context, *parent, name)) return *member;
      }
    }
    const Name* member = member_name(context, *parent, name);
    return member->dialect == Dialect::host ? library_constant(*member).value_or(member) : member;
  }
  if (const Frontend* owner = frontend_of(context, object)) {
    return owner->attribute(context, node, object, name);
  }
  if (object.object() != nullptr) return object.object()->attribute(context, node, name);
  if (named_tuple_class(context, object) != nullptr) {
    return named_tuple_attribute(context, node, object, name);
  }
  if (object.is_opaque() && node.is(Kind::attribute)) return opaque_result(context, node, {object});
  return constant_attribute(context, object, name);
}

Value evaluate_reference(Context& context, Node node) {
  context.stop.throw_if_stopped();
  int& depth = context.session.budget.evaluation_depth;
  if (depth >= limits::evaluation_depth) {
    return stop_at_limit(
        context, node.span(),
        fmt::format("expressions and their definitions nest more than {} deep", depth));
  }
  ++depth;
  const Value value = evaluate_syntax(context, node);
  --depth;
  if (value.scalar() != nullptr && value.scalar()->is_oversized) {
    return stop_at_limit(
        context, node.span(),
        fmt::format("this expression is more than {} deep or has more than {} parts",
                    ir::max_scalar_depth, ir::max_scalar_size));
  }
  return node.is(Kind::name) || pay_for_nesting(context, node, value) ? value : Value();
}

Value named(Context& context, std::string_view name, const Value& value) {
  if (!value.is_opaque() || value.stand_in() != nullptr) return value;
  return Value::named_opaque(ir::make_opaque(context.arena, name));
}

bool is_plain_python(const Context& context) {
  if (context.session.comprehension_depth > 0 || active_frontend(context) == nullptr) return true;
  return !context.expansions.empty() && !context.expansions.back().is_macro;
}

}  // namespace python

Value python::Evaluator::evaluate(Node node) {
  Value value = python::evaluate_reference(*this, node);
  // What a library holds under a name could be anything.
  if (python::is_host_name(value)) {
    value = node.is(Kind::name) ? python::named(*this, node.text(), {}) : Value();
  }
  // A dump leaves out the types of constants and of other functions, and annotates their results.
  const ir::Expression* expression = value.expression();
  if (session.is_dump && expression != nullptr && !expression->is(ir::Expression::Kind::opaque))
    return value;
  // A list may hold something opaque that the script never takes out of it.
  if (value.items().empty() && node && notes_unknowns() && value.holds_opaque()) {
    std::string what = python::unknown_value(node);
    if (value.expression() != nullptr && ir::is_oversized(value.expression()->type))
      what += ", which is past the limit on the size of a type";
    cannot_know(node.span(), what);
  }
  return value;
}

Value python::Evaluator::evaluate_text(std::string_view text, Node node) {
  const std::string_view expression = python::trimmed(text);
  const auto& line = *arena.make<std::unique_ptr<grammar::Line>>(
      grammar::parse_expression(std::string(expression)));
  if (line == nullptr || line->error() || !line->root().is(Kind::expression_statement)) {
    report(rules::invalid_expression, node.span(),
           fmt::format("\"{}\" is not an expression", text));
    return {};
  }
  TextOrigin origin{source_span(node.span())};
  const size_t offset = node.is(Kind::string) ? node.text().find(expression, 1) : std::string::npos;
  if (offset != std::string::npos && origin.span == node.span()) {
    origin.span.begin += static_cast<uint32_t>(offset);
    origin.is_verbatim = true;
  }
  text_origins.emplace(line.get(), origin);
  return evaluate(line->root()[0]);
}

Call python::Evaluator::evaluate_arguments(Node node) {
  Call call{node};
  call.positional.reserve(node.size());
  bool is_position_known = true;
  for (const Node argument : node.children(1)) {
    if (argument.is(Kind::keyword)) {
      call.keywords.push_back(
          {argument[0].text(), evaluate(argument[1]), argument[1], argument[0]});
    } else if (argument.is(Kind::double_starred)) {
      python::add_keywords(*this, argument, call);
    } else if (argument.is(Kind::starred)) {
      const auto items = python::items_of(*this, {evaluate(argument[0]), argument[0]});
      is_position_known &= items.has_value();
      if (!is_position_known) continue;
      for (const Value& item : *items) call.positional.push_back({item, argument});
    } else if (const Value value = evaluate(argument); is_position_known) {
      call.positional.push_back({value, argument});
    }
  }
  call.is_open |= !is_position_known;
  return call;
}

Value python::Evaluator::call(const Value& callee, const Call& call) {
  if (callee.object() != nullptr) return callee.object()->call(*this, call);
  if (callee.is_opaque()) {
    python::mark_arguments_changed(*this, call);
    python::mark_arguments_escaped(*this, call);
    return {};
  }
  if (const Name* name = callee.name(); name != nullptr && name->dialect != Dialect::host &&
                                        call.positional.empty() && python::decorator_kind(*name) &&
                                        python::is_plain_python(*this)) {
    return arena.make<python::ConfiguredDecorator>(*name, call);
  }
  for (const Frontend* frontend : frontends) {
    if (const auto result = frontend->intercept_call(*this, callee, call)) return *result;
  }
  if (const Frontend* owner = frontend_of(*this, callee)) return owner->call(*this, callee, call);
  if (const Name* function = callee.name()) {
    return function->path.starts_with("tvm") ? python::call_tvm(*this, *function, call)
                                             : python::call_library(*this, *function, call);
  }
  if (call.node.is(Kind::call)) {
    report(rules::invalid_expression, call.node.callee().span(),
           fmt::format("{} is {}, which cannot be called", call.spelling(), describe(callee)));
  }
  return {};
}

}  // namespace tvmscript::analysis
