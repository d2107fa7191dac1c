#include "analysis/core/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "analysis/core/diagnostic.h"
#include "analysis/core/dialect.h"
#include "ir/buffer.h"
#include "ir/relax.h"

namespace tvmscript::analysis {

Value Value::of_boolean(bool value) { return {Kind::boolean, nullptr, value ? 1U : 0U}; }

Value Value::of_integer(WideInteger value) {
  const WideInteger magnitude = value < 0 ? -value : value;
  if (magnitude > std::numeric_limits<uint64_t>::max()) return {};
  Value result(Kind::integer, nullptr, static_cast<uint64_t>(magnitude));
  result.is_negative_ = value < 0;
  return result;
}

Value Value::of_floating(double value) {
  return {Kind::floating, nullptr, std::bit_cast<uint64_t>(value)};
}

Value Value::tuple(ir::Arena& arena, const std::vector<Value>& items) {
  return of_items(Kind::tuple, arena.copy(items));
}

Value Value::list(ir::Arena& arena, const std::vector<Value>& items) {
  return of_items(Kind::list, arena.copy(items));
}

bool Value::is_name(Dialect dialect, std::string_view path) const {
  return name() != nullptr && name()->dialect == dialect && name()->path == path;
}

bool Value::holds_opaque() const {
  switch (kind_) {
    case Kind::opaque:
      return true;
    case Kind::scalar:
      return scalar()->is_opaque;
    case Kind::buffer:
      return !buffer()->has_rank || buffer()->dtype.is_opaque() ||
             std::ranges::any_of(buffer()->shape, &ir::Scalar::is_opaque);
    case Kind::type:
      return type()->is_opaque;
    case Kind::expression:
      return expression()->type->is_opaque;
    default:
      return std::ranges::any_of(items(), &Value::holds_opaque);
  }
}

std::optional<bool> Value::boolean() const {
  return kind_ == Kind::boolean ? std::optional(bits_ != 0) : std::nullopt;
}

std::optional<int64_t> Value::integer() const {
  const auto wide = wide_integer();
  if (!wide || *wide != static_cast<int64_t>(*wide)) return std::nullopt;
  return static_cast<int64_t>(*wide);
}

std::optional<WideInteger> Value::wide_integer() const {
  if (kind_ != Kind::integer) return std::nullopt;
  return is_negative_ ? -WideInteger{bits_} : WideInteger{bits_};
}

std::optional<double> Value::floating() const {
  return kind_ == Kind::floating ? std::optional(std::bit_cast<double>(bits_)) : std::nullopt;
}

std::optional<double> Value::number() const {
  if (kind_ != Kind::boolean && kind_ != Kind::integer) return floating();
  return is_negative_ ? -static_cast<double>(bits_) : static_cast<double>(bits_);
}

std::optional<std::string_view> Value::string() const {
  if (kind_ != Kind::string) return std::nullopt;
  return std::string_view(static_cast<const char*>(pointer_), bits_);
}

const Value* Value::find(std::string_view key) const {
  if (kind_ != Kind::dictionary) return nullptr;
  const Values entries = items();
  for (size_t index = 0; index < entries.size(); index += 2) {
    if (entries[index].string() == key) return &entries[index + 1];
  }
  return nullptr;
}

std::string floating_text(double value) {
  std::string text = fmt::format("{}", value);
  if (text.find_first_of(".en") == std::string::npos) text += ".0";
  return text;
}

std::string usual_spelling(const Name& name) {
  if (name.dialect == Dialect::host) return std::string(name.path);
  const char prefix = name.dialect == Dialect::ir ? 'I' : name.dialect == Dialect::tir ? 'T' : 'R';
  return name.path.empty() ? std::string(1, prefix) : fmt::format("{}.{}", prefix, name.path);
}

std::string describe(const Value& value) {
  const auto size = static_cast<int64_t>(value.items().size());
  switch (value.kind()) {
    case Value::Kind::opaque:
      return value.stand_in() != nullptr ? ir::describe(value.stand_in()) : "an unknown value";
    case Value::Kind::none:
      return "None";
    case Value::Kind::ellipsis:
      return "Ellipsis";
    case Value::Kind::boolean:
      return *value.boolean() ? "True" : "False";
    case Value::Kind::integer:
      return fmt::format("the number {}", *value.wide_integer());
    case Value::Kind::floating:
      return "the number " + floating_text(*value.floating());
    case Value::Kind::string:
      return fmt::format("the string \"{}\"", *value.string());
    case Value::Kind::tuple:
      return "a tuple of " + counted(size, "item");
    case Value::Kind::list:
      return "a list of " + counted(size, "item");
    case Value::Kind::dictionary:
      return "a dictionary";
    case Value::Kind::slice:
      return "a slice";
    case Value::Kind::name:
      return usual_spelling(*value.name());
    case Value::Kind::scalar:
      if (value.scalar()->dtype == ir::dtypes::opaque) return "a scalar";
      return fmt::format("a scalar of dtype {}", ir::to_string(value.scalar()->dtype));
    case Value::Kind::buffer:
      return value.buffer()->name.empty() ? "a buffer"
                                          : fmt::format("the buffer `{}`", value.buffer()->name);
    case Value::Kind::type:
      return "a type";
    case Value::Kind::expression:
      return ir::describe(value.expression()->type);
    case Value::Kind::function:
      return "a function";
    case Value::Kind::module:
      return "a module";
    case Value::Kind::object:
      break;
  }
  return value.object()->describe();
}

Operand item_of(const Operand& sequence, size_t index) {
  const grammar::Node node = sequence.node;
  const Values items = sequence.value.items();
  const bool is_written_out = (node.is(grammar::Kind::tuple) || node.is(grammar::Kind::list)) &&
                              node.size() == items.size();
  return {items[index], is_written_out ? node[index] : node};
}

std::optional<Operand> Call::find(size_t position, std::string_view keyword) const {
  return position < positional.size() ? positional[position] : find(keyword);
}

std::optional<Operand> Call::find(std::string_view keyword) const {
  const auto found = std::ranges::find(keywords, keyword, &Keyword::name);
  if (found == keywords.end()) return std::nullopt;
  return Operand{found->value, found->node};
}

Value Object::attribute(Context&, grammar::Node, std::string_view) { return {}; }

Value Object::call(Context&, const Call&) { return {}; }

Value Object::subscript(Context&, grammar::Node, const Operand&) { return {}; }

Value Object::binary(Context& context, grammar::Node node, grammar::Operator op,
                     const Operand& left, const Operand& right) {
  const Frontend* frontend =
      find_frontend(context, [&](const Frontend& one) { return one.is_operand(this); });
  return frontend != nullptr ? frontend->binary(context, node, op, left, right) : Value();
}

}  // namespace tvmscript::analysis
