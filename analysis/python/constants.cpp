#include "analysis/python/constants.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/core/dialect.h"
#include "analysis/core/rules.h"
#include "analysis/python/instances.h"
#include "analysis/python/limits.h"
#include "analysis/python/session.h"
#include "analysis/python/text.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::python {

using grammar::Node;
using grammar::Operator;

namespace {

std::optional<WideInteger> whole(const Value& value) {
  if (const auto boolean = value.boolean()) return *boolean ? 1 : 0;
  return value.wide_integer();
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_plain(const Value& value) {
  return !value.is_opaque() && value.kind() <= Value::Kind::slice;
}

template <typename Number>
Value ordered(Operator op, const Number& left, const Number& right) {
  switch (op) {
    case Operator::less:
      return Value::of_boolean(left < right);
    case Operator::less_equal:
      return Value::of_boolean(left <= right);
    case Operator::greater:
      return Value::of_boolean(left > right);
    case Operator::greater_equal:
      return Value::of_boolean(left >= right);
    default:
      return {};
  }
}

Value product(WideInteger left, WideInteger right) {
  // Each factor has at most 64 bits, so a product that fits a double's estimate cannot overflow.
  if (std::abs(static_cast<double>(left) * static_cast<double>(right)) > 0x1p65) return {};
  return Value::of_integer(left * right);
}

Value integer_power(WideInteger base, WideInteger exponent) {
  if (exponent > 64) return {};
  Value result = Value::of_integer(1);
  for (; exponent > 0 && !result.is_opaque(); --exponent) {
    result = product(*result.wide_integer(), base);
  }
  return result;
}

Value floating_binary(Operator op, double left, double right) {
  switch (op) {
    case Operator::add:
      return Value::of_floating(left + right);
    case Operator::subtract:
      return Value::of_floating(left - right);
    case Operator::multiply:
      return Value::of_floating(left * right);
    case Operator::divide:
      return Value::of_floating(left / right);
    case Operator::floor_divide:
      return Value::of_floating(std::floor(left / right));
    case Operator::modulo: {
      const double rest = std::fmod(left, right);
      if (rest == 0) return Value::of_floating(std::copysign(0.0, right));
      return Value::of_floating((rest < 0) != (right < 0) ? rest + right : rest);
    }
    case Operator::power:
      return left > 0 || right == std::floor(right) ? Value::of_floating(std::pow(left, right))
                                                    : Value();
    default:
      return ordered(op, left, right);
  }
}

Value integer_binary(Operator op, WideInteger left, WideInteger right) {
  const auto floor_modulo = [&] { return (left % right + right) % right; };
  switch (op) {
    case Operator::add:
      return Value::of_integer(left + right);
    case Operator::subtract:
      return Value::of_integer(left - right);
    case Operator::multiply:
      return product(left, right);
    case Operator::floor_divide:
      return Value::of_integer((left - floor_modulo()) / right);
    case Operator::modulo:
      return Value::of_integer(floor_modulo());
    case Operator::power:
      if (right >= 0) return integer_power(left, right);
      [[fallthrough]];
    case Operator::divide:
      return floating_binary(op, static_cast<double>(left), static_cast<double>(right));
    case Operator::shift_left:
      return right >= 0 && right < 64 ? product(left, WideInteger{1} << right) : Value();
    case Operator::shift_right:
      return right >= 0 ? Value::of_integer(left >> std::min<WideInteger>(right, 100)) : Value();
    case Operator::bit_and:
      return Value::of_integer(left & right);
    case Operator::bit_or:
      return Value::of_integer(left | right);
    case Operator::bit_xor:
      return Value::of_integer(left ^ right);
    default:
      return ordered(op, left, right);
  }
}

Value refuse_operands(Context& context, Node node, Operator op, const Value& left,
                      const Value& right) {
  context.report(rules::invalid_expression, node.span(),
                 fmt::format("`{}` cannot take {} and {}", grammar::to_string(op), describe(left),
                             describe(right)));
  return {};
}

Value number_binary(Context& context, Node node, Operator op, const Value& left,
                    const Value& right) {
  const bool divides =
      op == Operator::divide || op == Operator::floor_divide || op == Operator::modulo;
  if (divides && *right.number() == 0) {
    context.report(rules::invalid_expression, node.span(), "division by zero");
    return {};
  }
  const bool is_shift = op == Operator::shift_left || op == Operator::shift_right;
  const bool is_bitwise =
      op == Operator::bit_and || op == Operator::bit_or || op == Operator::bit_xor;
  const bool are_whole = whole(left) && whole(right);
  if (are_whole ? is_shift && *right.number() < 0 : is_shift || is_bitwise) {
    return refuse_operands(context, node, op, left, right);
  }
  if (!are_whole) return floating_binary(op, *left.number(), *right.number());
  const Value result = integer_binary(op, *whole(left), *whole(right));
  if (is_bitwise && left.boolean().has_value() && right.boolean().has_value()) {
    return Value::of_boolean(result.integer() != 0);
  }
  return result;
}

// `parts`, which are strings or sequences of one kind, one after the other and `times` over.
Value concatenated(Context& context, Node node, std::initializer_list<Value> parts, int64_t times) {
  size_t length = 0;
  for (const Value& part : parts) length += part.items().size() + part.string().value_or("").size();
  const size_t count = length == 0 ? 0 : static_cast<size_t>(std::max<int64_t>(times, 0));
  if (count > 0 && length > limits::sequence_length / count) return {};
  if (!spend(context, node.span(), length * count)) return {};
  std::string text;
  std::vector<Value> items;
  for (size_t round = 0; round < count; ++round) {
    for (const Value& part : parts) {
      text += part.string().value_or("");
      items.insert(items.end(), part.items().begin(), part.items().end());
    }
  }
  if (parts.begin()->string()) return string_value(context, text);
  return Value::of_items(parts.begin()->kind(), context.arena.copy(items));
}

std::optional<bool> contains(const Value& container, const Value& item) {
  if (container.string() && item.string()) {
    return container.string()->find(*item.string()) != std::string_view::npos;
  }
  if (!container.is_sequence() && !container.is(Value::Kind::dictionary)) return std::nullopt;
  std::optional<bool> answer = false;
  const Values items = container.items();
  for (size_t index = 0; index < items.size(); index += container.is_sequence() ? 1 : 2) {
    const auto is_equal = are_equal(items[index], item);
    if (is_equal == true) return true;
    if (!is_equal) answer = std::nullopt;
  }
  return answer;
}

std::optional<bool> are_identical(const Value& left, const Value& right) {
  if (left.is_opaque() || right.is_opaque()) return std::nullopt;
  if (const auto is_same = are_same_object(left, right)) return is_same;
  const auto is_singleton = [](const Value& value) { return value.kind() <= Value::Kind::boolean; };
  if (!is_singleton(left) && !is_singleton(right)) return std::nullopt;
  return left.kind() == right.kind() && left.boolean() == right.boolean();
}

Value answer(std::optional<bool> known, bool is_negated) {
  return known ? Value::of_boolean(*known != is_negated) : Value();
}

// The positions that a slice takes from `size` items.
std::optional<std::vector<size_t>> slice_positions(Values slice, int64_t size) {
  for (const Value& bound : slice) {
    if (!bound.is_none() && !index_of(bound)) return std::nullopt;
  }
  const int64_t step = std::clamp(index_of(slice[2]).value_or(1), -size - 1, size + 1);
  if (step == 0) return std::nullopt;
  const int64_t lowest = step > 0 ? 0 : -1;
  const auto bound = [&](const Value& written, bool is_low) {
    const auto index = index_of(written);
    if (!index) return is_low ? lowest : size + lowest;
    return std::clamp(*index < 0 ? *index + size : *index, lowest, size + lowest);
  };
  std::vector<size_t> positions;
  const int64_t stop = bound(slice[1], step < 0);
  for (int64_t at = bound(slice[0], step > 0); step > 0 ? at < stop : at > stop; at += step) {
    positions.push_back(static_cast<size_t>(at));
  }
  return positions;
}

Value sliced(Context& context, const Value& object, Values items, Values slice) {
  const auto positions = slice_positions(slice, static_cast<int64_t>(items.size()));
  if (!positions) return {};
  std::vector<Value> taken;
  std::string text;
  for (const size_t position : *positions) {
    taken.push_back(items[position]);
    if (object.string()) text += *items[position].string();
  }
  if (object.string()) return string_value(context, text);
  return Value::of_items(object.kind(), context.arena.copy(taken));
}

}  // namespace

Value constant_unary(Operator op, const Value& operand) {
  if (op == Operator::logical_not) return answer(Context::truth(operand), true);
  if (const auto integer = whole(operand)) {
    if (op == Operator::invert) return Value::of_integer(-*integer - 1);
    return Value::of_integer(op == Operator::minus ? -*integer : *integer);
  }
  if (!operand.floating() || op == Operator::invert) return {};
  return op == Operator::minus ? Value::of_floating(-*operand.floating()) : operand;
}

Value constant_binary(Context& context, Node node, Operator op, const Value& left,
                      const Value& right) {
  switch (op) {
    case Operator::equal:
    case Operator::not_equal:
      return answer(are_equal(left, right), op == Operator::not_equal);
    case Operator::is:
    case Operator::is_not:
      return answer(are_identical(left, right), op == Operator::is_not);
    case Operator::in:
    case Operator::not_in:
      return answer(contains(right, left), op == Operator::not_in);
    case Operator::logical_and:
    case Operator::logical_or: {
      const auto truth = Context::truth(left);
      if (!truth) return {};
      return *truth == (op == Operator::logical_or) ? left : right;
    }
    default:
      break;
  }
  if (left.number() && right.number()) return number_binary(context, node, op, left, right);
  const auto repeats = [](const Value& value) { return value.is_sequence() || value.string(); };
  if (op == Operator::add && repeats(left) && left.kind() == right.kind()) {
    return concatenated(context, node, {left, right}, 1);
  }
  if (op == Operator::multiply && repeats(left) && index_of(right)) {
    return concatenated(context, node, {left}, *index_of(right));
  }
  if (op == Operator::multiply && repeats(right) && index_of(left)) {
    return concatenated(context, node, {right}, *index_of(left));
  }

  const bool is_sum = op == Operator::add || op == Operator::subtract;
  if (is_sum && is_plain(left) && is_plain(right) && (left.number() || right.number()))
    return refuse_operands(context, node, op, left, right);
  if (!left.string()) return {};
  if (op == Operator::modulo) return percent_format(context, *left.string(), right);
  return right.string() ? ordered(op, *left.string(), *right.string()) : Value();
}

Value constant_subscript(Context& context, const Operand& object, const Operand& index) {
  if (object.value.is(Value::Kind::dictionary)) {
    const std::optional<Value> entry = find_entry(object.value, index.value);
    if (!entry && is_plain(index.value)) {
      context.report(
          rules::invalid_expression, index.node.span(),
          fmt::format("{} has no entry for {}", object.node.text(), describe(index.value)));
    }
    return entry.value_or(Value());
  }
  if (object.value.number() || object.value.is_none()) {
    context.report(rules::invalid_expression, object.node.span(),
                   fmt::format("{} is {}, which cannot be indexed", object.node.text(),
                               describe(object.value)));
  }
  const auto characters = object.value.string() ? items_of(context, object) : std::nullopt;
  if (!characters && !object.value.is_sequence()) return {};
  const Values items = characters ? Values(*characters) : object.value.items();
  if (index.value.is(Value::Kind::slice)) {
    if (!spend(context, index.node.span(), items.size())) return {};
    return sliced(context, object.value, items, index.value.items());
  }
  const auto position = index_of(index.value);
  if (!position) return {};
  const auto size = static_cast<int64_t>(items.size());
  if (*position >= -size && *position < size) return items[(*position + size) % size];
  context.report(rules::invalid_expression, index.node.span(),
                 fmt::format("index {} is out of range: {} has {}", *position, object.node.text(),
                             counted(size, "item")));
  return {};
}

std::optional<bool> are_equal(const Value& left, const Value& right) {
  if (left.string() && right.string()) return left.string() == right.string();
  if (is_enumerator(left) || is_enumerator(right)) return are_same_object(left, right);
  if (!is_plain(left) || !is_plain(right)) return std::nullopt;
  if (whole(left) && whole(right)) return whole(left) == whole(right);
  if (left.number() && right.number()) return left.number() == right.number();
  if (left.kind() != right.kind()) return false;
  if (left.is(Value::Kind::dictionary)) return std::nullopt;
  if (left.string() != right.string() || left.items().size() != right.items().size()) return false;
  std::optional<bool> answer = true;
  for (size_t index = 0; index < left.items().size(); ++index) {
    const auto is_equal = are_equal(left.items()[index], right.items()[index]);
    if (is_equal == false) return false;
    if (!is_equal) answer = std::nullopt;
  }
  return answer;
}

std::optional<int64_t> index_of(const Value& value) {
  if (const auto boolean = value.boolean()) return *boolean ? 1 : 0;
  return value.scalar() != nullptr ? value.scalar()->constant() : value.integer();
}

std::optional<std::vector<Value>> items_of(Context& context, const Operand& operand) {
  const Value& value = operand.value;
  const Values items = value.items();
  if (value.is_sequence()) return std::vector(items.begin(), items.end());
  if (const Frontend* owner = frontend_of(context, value)) return owner->items_of(context, operand);
  if (const auto* type = value.object_as<Class>(); type && type->kind == Class::Kind::enumeration) {
    return type->enumerators;
  }
  std::vector<Value> parts;
  if (value.is(Value::Kind::dictionary)) {
    for (size_t index = 0; index < items.size(); index += 2) parts.push_back(items[index]);
    return parts;
  }
  const auto text = value.string();
  if (!text || !is_ascii(*text)) return std::nullopt;
  for (const char& character : *text) parts.push_back(Value::of_string({&character, 1}));
  return parts;
}

void set_entry(std::vector<Value>& entries, const Value& key, const Value& value) {
  for (size_t index = 0; index < entries.size(); index += 2) {
    if (are_equal(entries[index], key) == true) {
      entries[index + 1] = value;
      return;
    }
  }
  entries.push_back(key);
  entries.push_back(value);
}

std::optional<Value> find_entry(const Value& dictionary, const Value& key) {
  const Values entries = dictionary.items();
  for (size_t end = entries.size(); end > 0; end -= 2) {
    const auto is_equal = are_equal(entries[end - 2], key);
    if (!is_equal) return Value();
    if (*is_equal) return entries[end - 1];
  }
  return std::nullopt;
}

}  // namespace tvmscript::analysis::python
