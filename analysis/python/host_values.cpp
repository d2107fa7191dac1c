#include "analysis/python/host_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

#include "analysis/python/session.h"
#include "analysis/python/text.h"
#include "analysis/python/words.h"
#include "ir/attribute.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::python {

using grammar::Node;
using grammar::Operator;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

namespace {

// A larger expression is unreadable in a message, so it goes by the name of its variable instead.
constexpr uint32_t largest_stand_in = 24;

// By their text and their operands, so that `config.rows` is one value wherever it is written.
struct OpaqueResults {
  std::unordered_map<std::string, Value> values;
};

bool has_only_host_leaves(const Scalar* scalar) {
  if (scalar->operands.empty()) return scalar->constant() || host_variable(scalar) != nullptr;
  return std::ranges::all_of(scalar->operands, has_only_host_leaves);
}

const Scalar* stand_in_of(Context& context, const Value& value) {
  return value.integer() ? ir::make_integer(context.arena, *value.integer()) : value.stand_in();
}

Value operation(Context& context, ScalarKind kind, const Value& left, const Value& right) {
  const Scalar* first = stand_in_of(context, left);
  const Scalar* second = stand_in_of(context, right);
  if (first == nullptr || second == nullptr || first->size + second->size >= largest_stand_in)
    return {};
  return Value::named_opaque(
      ir::make_operation(context.arena, kind, ir::dtypes::opaque, {first, second}));
}

std::optional<ScalarKind> arithmetic_kind(Operator op) {
  switch (op) {
    case Operator::add:
      return ScalarKind::add;
    case Operator::subtract:
      return ScalarKind::subtract;
    case Operator::multiply:
      return ScalarKind::multiply;
    case Operator::floor_divide:
      return ScalarKind::floor_divide;
    case Operator::modulo:
      return ScalarKind::floor_modulo;
    default:
      return std::nullopt;
  }
}

std::optional<ScalarKind> condition_kind(Operator op) {
  switch (op) {
    case Operator::equal:
      return ScalarKind::equal;
    case Operator::not_equal:
      return ScalarKind::not_equal;
    case Operator::less:
      return ScalarKind::less;
    case Operator::less_equal:
      return ScalarKind::less_equal;
    case Operator::greater:
      return ScalarKind::greater;
    case Operator::greater_equal:
      return ScalarKind::greater_equal;
    case Operator::logical_and:
      return ScalarKind::logical_and;
    case Operator::logical_or:
      return ScalarKind::logical_or;
    default:
      return std::nullopt;
  }
}

// `n in (1, 2)` is `n == 1 or n == 2`.
Value membership(Context& context, const Value& item, Values items) {
  Value found;
  for (size_t index = 0; index < items.size(); ++index) {
    const Value is_equal = operation(context, ScalarKind::equal, item, items[index]);
    found = index == 0 ? is_equal : operation(context, ScalarKind::logical_or, found, is_equal);
  }
  return found;
}

Value expression_of(Context& context, Operator op, const Value& left, const Value& right) {
  if (const auto kind = arithmetic_kind(op)) return operation(context, *kind, left, right);
  const auto is_fixed = [](const Value& value) { return value.integer() || is_host_value(value); };
  if (!is_fixed(left)) return {};
  if ((op == Operator::in || op == Operator::not_in) && right.is_sequence() &&
      std::ranges::all_of(right.items(), is_fixed)) {
    const Value found = membership(context, left, right.items());
    return op == Operator::in ? found : negation(context, found);
  }
  if (!is_fixed(right)) return {};
  if (const auto kind = condition_kind(op)) return operation(context, *kind, left, right);
  const int64_t bits = right.integer().value_or(-1);
  if ((op != Operator::shift_left && op != Operator::shift_right) || bits < 0 || bits > 30)
    return {};
  return operation(context,
                   op == Operator::shift_left ? ScalarKind::multiply : ScalarKind::floor_divide,
                   left, Value::of_integer(int64_t{1} << bits));
}

// False if the value may be one that only the running kernel has.
bool append_key(const Value& value, std::string& key) {
  if (is_host_value(value)) {
    key += fmt::format(" {}", static_cast<const void*>(value.stand_in()));
    return true;
  }
  if (value.is_sequence() || value.is(Value::Kind::slice) || value.is(Value::Kind::dictionary)) {
    key += fmt::format(" [{}", value.items().size());
    return std::ranges::all_of(value.items(),
                               [&](const Value& item) { return append_key(item, key); });
  }
  const std::optional<std::string> constant = representation(value);
  if (constant) key += " " + *constant;
  return constant.has_value();
}

Value make_leaf(Context& context, std::string_view name, grammar::Span span, ir::DType declared) {
  // Scalars are interned with their `detail`, so two values of one name stay apart.
  auto* detail = context.arena.make<ir::Attribute>(
      ir::Attribute::of_scalar(ir::make_variable(context.arena, name, ir::dtypes::int32, span)));
  detail->dtype = declared;
  return Value::named_opaque(ir::make_scalar(
      context.arena,
      {.kind = ScalarKind::opaque, .dtype = ir::dtypes::opaque, .text = name, .detail = detail}));
}

Value make_result(Context& context, Node node, ir::DType declared) {
  const std::string_view text = node.text();
  const bool is_one_line = text.find('\n') == std::string_view::npos;
  const bool is_operation = node.is(grammar::Kind::binary) || node.is(grammar::Kind::unary);
  const std::string name = is_operation ? fmt::format("({})", text) : std::string(text);
  return make_leaf(context, is_one_line ? name : "?", node.span(), declared);
}

Value result_of(Context& context, Node node, Values operands, ir::DType declared) {
  // Host code may change an object between two of its statements. There, each variable that is
  // given such a result holds a value of its own.
  if (context.session.budget.definition_depth > 0 || std::ranges::none_of(operands, is_host_value))
    return {};
  std::string key(node.text());
  for (const Value& operand : operands) {
    if (!append_key(operand, key)) return {};
  }
  Value& result = context.arena.table<OpaqueResults>().values[key];
  if (result.stand_in() == nullptr) result = make_result(context, node, declared);
  return result;
}

// `n: int` and `n = int(...)`. A default such as `scale=1` does not rule out a float.
bool is_written_as_integer(grammar::Span name) {
  const Node root = name ? name.line->root() : Node();
  if (root.is(grammar::Kind::function_definition)) {
    for (const Node parameter : root.parameters().children()) {
      if (parameter.name().span() != name || parameter.op() != Operator::none) continue;
      return parameter.annotation().text() == "int";
    }
  }
  if (root.is(grammar::Kind::annotated_assignment)) return root.annotation().text() == "int";
  return root.is(grammar::Kind::assignment) && root.target().span() == name &&
         root.value().is(grammar::Kind::call) && is_one_of(root.value().callee().text(), "int len");
}

}  // namespace

Value held_by_host(Context& context, std::string_view name, grammar::Span span,
                   const Value& value) {
  if (!value.is_opaque()) return value;
  // `size or 16` is a number, which no symbol would stand for.
  if (is_host_value(value) && !value.stand_in()->is(ScalarKind::logical_or) &&
      !value.stand_in()->is(ScalarKind::logical_and)) {
    return value;
  }
  return make_host_value(context, name, span, is_written_as_integer(span));
}

Value make_host_value(Context& context, std::string_view name, grammar::Span span,
                      bool is_integer) {
  return make_leaf(context, name, span, is_integer ? ir::dtypes::int32 : ir::dtypes::opaque);
}

const Scalar* host_variable(const Scalar* leaf) {
  return leaf->is(ScalarKind::opaque) && leaf->detail != nullptr ? leaf->detail->scalar : nullptr;
}

bool is_declared_integer(const Scalar* leaf) {
  return host_variable(leaf) != nullptr && leaf->detail->dtype.is_int();
}

bool is_quotient(const Scalar* leaf) {
  return host_variable(leaf) != nullptr && leaf->detail->dtype.is_float();
}

bool is_host_value(const Value& value) {
  return value.stand_in() != nullptr && has_only_host_leaves(value.stand_in());
}

Value negation(Context& context, const Value& condition) {
  if (!is_host_value(condition)) return {};
  return Value::named_opaque(ir::make_operation(context.arena, ScalarKind::logical_not,
                                                ir::dtypes::opaque, {condition.stand_in()}));
}

Value opaque_unary(Context& context, Node node, const Value& operand) {
  if (node.op() == Operator::logical_not) return negation(context, operand);
  if (node.op() == Operator::minus && is_host_value(operand))
    return operation(context, ScalarKind::subtract, Value::of_integer(0), operand);
  return opaque_result(context, node, {operand});
}

Value opaque_binary(Context& context, Node node, Operator op, const Value& left,
                    const Value& right) {
  if ((op == Operator::equal || op == Operator::not_equal) && is_host_value(left) &&
      left.stand_in() == right.stand_in()) {
    return Value::of_boolean(op == Operator::equal);
  }
  const Value expression = expression_of(context, op, left, right);
  if (expression.stand_in() != nullptr) return expression;
  if (op == Operator::divide && node.is(grammar::Kind::binary)) {
    return context.session.budget.definition_depth > 0
               ? make_result(context, node, ir::dtypes::float32)
               : result_of(context, node, std::array{left, right}, ir::dtypes::float32);
  }
  // In `a < b < c` and in `sum(...)`, one node stands for several operations.
  const bool is_whole = node.is(grammar::Kind::binary) ||
                        (node.is(grammar::Kind::comparison) && node.size() == 3) ||
                        (node.is(grammar::Kind::boolean) && node.size() == 2);
  return is_whole ? opaque_result(context, node, {left, right}) : Value();
}

Value opaque_call(Context& context, const Name& callee, const Call& call) {
  const bool is_integer = is_one_of(callee.path, "builtins.int builtins.len math.ceil math.floor");
  const bool is_least = callee.path == "builtins.min";
  const bool is_extreme = is_least || callee.path == "builtins.max";
  const bool is_pure = is_integer || is_extreme || callee.path.starts_with("math.") ||
                       is_one_of(callee.path, "builtins.abs builtins.bool builtins.str");
  if (!is_pure || call.is_open || !call.keywords.empty()) return {};
  std::vector<Value> operands;
  for (const Operand& operand : call.positional) operands.push_back(operand.value);
  if (is_extreme && operands.size() == 2) {
    const Value extreme =
        operation(context, is_least ? ScalarKind::min : ScalarKind::max, operands[0], operands[1]);
    if (is_host_value(extreme)) return extreme;
  }
  return result_of(context, call.node, operands,
                   is_integer ? ir::dtypes::int32 : ir::dtypes::opaque);
}

Value opaque_result(Context& context, Node node, std::initializer_list<Value> operands) {
  return result_of(context, node, {operands.begin(), operands.size()}, ir::dtypes::opaque);
}

}  // namespace tvmscript::analysis::python
