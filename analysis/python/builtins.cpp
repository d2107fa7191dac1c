#include "analysis/python/builtins.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "analysis/core/rules.h"
#include "analysis/python/changes.h"
#include "analysis/python/constants.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/host_values.h"
#include "analysis/python/limits.h"
#include "analysis/python/object_functions.h"
#include "analysis/python/session.h"
#include "analysis/python/text.h"
#include "analysis/python/tvm_api.h"
#include "analysis/python/type_variable.h"
#include "analysis/python/words.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::python {

using grammar::Operator;

namespace {

// A call of a library function, with what its implementations keep asking.
struct Invocation {
  Context& context;
  const Call& call;

  size_t count() const { return call.positional.size(); }
  Value operator[](size_t index) const {
    return index < count() ? call.positional[index].value : Value();
  }
  std::optional<std::vector<Value>> items(size_t index) const {
    if (index >= count()) return std::nullopt;
    auto items = items_of(context, call.positional[index]);
    if (items && !spend(context, call.node.span(), items->size())) return std::nullopt;
    return items;
  }
  Value apply(Operator op, const Value& left, const Value& right) const {
    return context.binary(call.node, op, {left, call.node}, {right, call.node});
  }
  // Calls the argument at `index`. A library's function is opaque as an argument, so its syntax is
  // read again.
  Value invoke(size_t index, std::initializer_list<Value> arguments) const {
    const auto& [function, node] = call.positional[index];
    Call application{call.node};
    for (const Value& argument : arguments) application.positional.push_back({argument, call.node});
    if (!function.is_opaque()) return context.call(function, application);
    if (!node.is(grammar::Kind::name) && !node.is(grammar::Kind::attribute)) return {};
    const Muted muted(context);
    return context.call(evaluate_reference(context, node), application);
  }
  Value list(const std::vector<Value>& items) const { return Value::list(context.arena, items); }
  Value tuple(const std::vector<Value>& items) const { return Value::tuple(context.arena, items); }
};

Value whole_number(double value) {
  return std::abs(value) < 0x1p63 ? Value::of_integer(static_cast<int64_t>(value)) : Value();
}

template <typename Number>
std::optional<Number> parsed(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Value length(const Invocation& in) {
  if (in[0].is_sequence()) return Value::of_integer(in[0].items().size());
  const auto items = in[0].expression() == nullptr ? in.items(0) : std::nullopt;
  return items ? Value::of_integer(items->size()) : Value();
}

Value range(const Invocation& in) {
  const auto start = in.count() > 1 ? index_of(in[0]) : 0;
  const auto stop = index_of(in[in.count() > 1 ? 1 : 0]);
  const auto step = in.count() > 2 ? index_of(in[2]) : 1;
  if (!start || !stop || !step || *step == 0) return {};
  std::vector<Value> items;
  for (WideInteger at = *start; *step > 0 ? at < *stop : at > *stop; at += *step) {
    if (items.size() == limits::sequence_length) return {};
    items.push_back(Value::of_integer(at));
  }
  return spend(in.context, in.call.node.span(), items.size()) ? in.list(items) : Value();
}

Value sequence(const Invocation& in, Value::Kind kind, bool is_reversed = false) {
  auto items = in.count() == 0 ? std::vector<Value>() : in.items(0);
  if (!items) return {};
  if (is_reversed) std::ranges::reverse(*items);
  return Value::of_items(kind, in.context.arena.copy(*items));
}

Value zip(const Invocation& in) {
  std::vector<std::vector<Value>> columns;
  size_t rows = in.count() == 0 ? 0 : limits::sequence_length;
  for (size_t index = 0; index < in.count(); ++index) {
    auto items = in.items(index);
    if (!items) return {};
    rows = std::min(rows, items->size());
    columns.push_back(std::move(*items));
  }
  std::vector<Value> zipped;
  for (size_t row = 0; row < rows; ++row) {
    std::vector<Value> items;
    for (const auto& column : columns) items.push_back(column[row]);
    zipped.push_back(in.tuple(items));
  }
  return in.list(zipped);
}

Value product(const Invocation& in) {
  if (!in.call.keywords.empty()) return {};
  std::vector<Value> rows{in.tuple({})};
  for (size_t index = 0; index < in.count(); ++index) {
    const auto column = in.items(index);
    const size_t count = column ? rows.size() * column->size() : 0;
    if (!column || count > limits::sequence_length ||
        !spend(in.context, in.call.node.span(), count))
      return {};
    std::vector<Value> longer;
    for (const Value& row : rows) {
      for (const Value& item : *column) {
        std::vector<Value> items(row.items().begin(), row.items().end());
        items.push_back(item);
        longer.push_back(in.tuple(items));
      }
    }
    rows = std::move(longer);
  }
  return in.list(rows);
}

Value enumerate(const Invocation& in) {
  auto items = in.items(0);
  auto number = in.count() > 1 ? in[1].wide_integer() : 0;
  if (!items || !number) return {};
  for (Value& item : *items) item = in.tuple({Value::of_integer((*number)++), item});
  return in.list(*items);
}

Value fold(const Invocation& in, Operator op, int start) {
  const auto items = in.items(0);
  if (!items) return {};
  Value total = in.count() > 1 ? in[1] : Value::of_integer(start);
  for (const Value& item : *items) total = in.apply(op, total, item);
  return total;
}

Value extreme(const Invocation& in, bool is_greatest) {
  std::vector<Value> items;
  for (const Operand& operand : in.call.positional) items.push_back(operand.value);
  if (in.count() == 1) items = in.items(0).value_or(std::vector<Value>());
  const auto is_number = [](const Value& item) { return item.number().has_value(); };
  if (items.empty() || !std::ranges::all_of(items, is_number)) return {};
  return is_greatest ? std::ranges::max(items, {}, &Value::number)
                     : std::ranges::min(items, {}, &Value::number);
}

// `any` looks for a true item, `all` for a false one.
Value search(const Invocation& in, bool wanted) {
  const auto items = in.items(0);
  if (!items) return {};
  for (const Value& item : *items) {
    const auto truth = Context::truth(item);
    if (!truth) return {};
    if (*truth == wanted) return Value::of_boolean(wanted);
  }
  return Value::of_boolean(!wanted);
}

Value to_integer(const Invocation& in) {
  if (in.count() != 1) return {};
  if (in[0].floating()) return whole_number(std::trunc(*in[0].floating()));
  const auto integer = in[0].string() ? parsed<int64_t>(*in[0].string()) : index_of(in[0]);
  return integer ? Value::of_integer(*integer) : Value();
}

Value to_floating(const Invocation& in) {
  const auto number = in[0].string() ? parsed<double>(*in[0].string()) : in[0].number();
  return number ? Value::of_floating(*number) : Value();
}

Value absolute(const Invocation& in) {
  if (!in[0].number()) return {};
  return constant_unary(*in[0].number() < 0 ? Operator::minus : Operator::plus, in[0]);
}

Value slice(const Invocation& in) {
  const Value none = Value::none();
  const std::vector<Value> bounds = in.count() == 1
                                        ? std::vector{none, in[0], none}
                                        : std::vector{in[0], in[1], in.count() > 2 ? in[2] : none};
  return Value::of_items(Value::Kind::slice, in.context.arena.copy(bounds));
}

Value dictionary(const Invocation& in) {
  if (in.count() > 0 && !in[0].is(Value::Kind::dictionary)) return {};
  std::vector<Value> entries(in[0].items().begin(), in[0].items().end());
  for (const Keyword& keyword : in.call.keywords) {
    set_entry(entries, Value::of_string(keyword.name), keyword.value);
  }
  return Value::of_items(Value::Kind::dictionary, in.context.arena.copy(entries));
}

Value mapped(const Invocation& in) {
  auto items = in.count() == 2 ? in.items(1) : std::nullopt;
  if (!items) return {};
  for (Value& item : *items) item = in.invoke(0, {item});
  return in.list(*items);
}

Value reduced(const Invocation& in) {
  auto items = in.items(1);
  if (items && in.count() > 2) items->insert(items->begin(), in[2]);
  if (!items || items->empty()) return {};
  Value total = items->front();
  for (const Value& item : std::span(*items).subspan(1)) total = in.invoke(0, {total, item});
  return total;
}

Value sorted(const Invocation& in) {
  auto items = in.items(0);
  if (!items ||
      !std::ranges::all_of(*items, [](const Value& item) { return item.integer().has_value(); }))
    return {};
  std::ranges::stable_sort(*items, {}, &Value::integer);
  return in.list(*items);
}

Value call_builtin(const Invocation& in, std::string_view name) {
  if (name == "dict") return dictionary(in);
  if (!in.call.keywords.empty()) return {};
  if (name == "len") return length(in);
  if (name == "range") return range(in);
  if (name == "tuple") return sequence(in, Value::Kind::tuple);
  if (name == "list") return sequence(in, Value::Kind::list);
  if (name == "reversed") return sequence(in, Value::Kind::list, true);
  if (name == "sorted") return sorted(in);
  if (name == "map") return mapped(in);
  if (name == "zip") return zip(in);
  if (name == "enumerate") return enumerate(in);
  if (name == "sum") return fold(in, Operator::add, 0);
  if (name == "min" || name == "max") return extreme(in, name == "max");
  if (name == "any" || name == "all") return search(in, name == "any");
  if (name == "int") return to_integer(in);
  if (name == "float") return to_floating(in);
  if (name == "abs") return absolute(in);
  if (name == "slice") return slice(in);
  if (name == "str") return string_value(in.context, text_of(in[0]));
  if (name == "bool" && Context::truth(in[0])) return Value::of_boolean(*Context::truth(in[0]));
  if (name == "pow" && in.count() == 2) return in.apply(Operator::power, in[0], in[1]);
  if (name == "round" && in.count() == 1 && in[0].number()) {
    return whole_number(std::nearbyint(*in[0].number()));
  }
  if (name == "divmod" && in[0].number() && in[1].number().value_or(0) != 0) {
    return in.tuple(
        {in.apply(Operator::floor_divide, in[0], in[1]), in.apply(Operator::modulo, in[0], in[1])});
  }
  return {};
}

// Of Python 3.15.
constexpr std::string_view math_functions =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist erf erfc "
    "exp exp2 expm1 fabs factorial floor fma fmax fmin fmod frexp fsum gamma gcd hypot isclose "
    "isfinite isinf isnan isnormal isqrt issubnormal lcm ldexp lgamma log log10 log1p log2 modf "
    "nextafter perm pow prod radians remainder signbit sin sinh sqrt sumprod tan tanh trunc ulp";

// True after a report.
bool refuse_math_function(Context& context, const Name& callee, const Call& call) {
  const auto name = after(callee.path, "math.");
  const grammar::Node written =
      call.node.is(grammar::Kind::call) ? call.node.callee() : grammar::Node();
  if (!name || name->find('.') != std::string_view::npos || is_one_of(*name, math_functions) ||
      !written.is(grammar::Kind::attribute) || written.name().text() != *name)
    return false;
  const grammar::Span span = written.name().span();
  context.report(rules::unknown_name, span, fmt::format("Python's math has no {}", *name))
      .suggest(span, *name, split(math_functions, ' '));
  return true;
}

Value call_math(const Invocation& in, std::string_view name) {
  if (!in.call.keywords.empty()) return {};
  if (name == "prod") return fold(in, Operator::multiply, 1);
  if (name == "gcd" && in.count() == 2 && in[0].integer() >= 0 && in[1].integer() >= 0) {
    return Value::of_integer(std::gcd(*in[0].integer(), *in[1].integer()));
  }
  if (in.count() != 1 || !in[0].number()) return {};
  const double number = *in[0].number();
  if (name == "ceil") return whole_number(std::ceil(number));
  if (name == "floor") return whole_number(std::floor(number));
  if (name == "exp") return Value::of_floating(std::exp(number));
  if (number <= 0) return {};
  if (name == "sqrt") return Value::of_floating(std::sqrt(number));
  if (name == "log") return Value::of_floating(std::log(number));
  if (name == "log2") return Value::of_floating(std::log2(number));
  if (name == "log10") return Value::of_floating(std::log10(number));
  return {};
}

Value call_dictionary_method(const Invocation& in, const Value& object, std::string_view name) {
  if (name == "get" && in.count() > 0) {
    return find_entry(object, in[0]).value_or(in.count() > 1 ? in[1] : Value::none());
  }
  if (!is_one_of(name, "keys values items")) return {};
  std::vector<Value> parts;
  const Values entries = object.items();
  for (size_t index = 0; index < entries.size(); index += 2) {
    parts.push_back(name == "items" ? Value::of_items(Value::Kind::tuple, entries.subspan(index, 2))
                                    : entries[name == "keys" ? index : index + 1]);
  }
  return in.list(parts);
}

class Method : public Object {
 public:
  Method(const Value& object, std::string_view name) : object_(object), name_(name) {}

  std::string describe() const override { return "a method"; }

  Value call(Context& context, const Call& call) override {
    if (call.is_open) return {};
    if (const auto integer = object_.wide_integer()) {
      const auto magnitude = static_cast<uint64_t>(*integer < 0 ? -*integer : *integer);
      return Value::of_integer(std::bit_width(magnitude));
    }
    if (object_.string()) return call_string_method(context, *object_.string(), name_, call);
    return call_dictionary_method({context, call}, object_, name_);
  }

 private:
  Value object_;
  std::string_view name_;
};

}  // namespace

Value call_library(Context& context, const Name& callee, const Call& call) {
  if (call.is_open) {
    mark_arguments_escaped(context, call);
    return {};
  }
  if (refuse_math_function(context, callee, call)) return {};
  if (const auto result = call_object_function(context, callee, call)) return *result;
  if (is_one_of(callee.path,
                "builtins.setattr builtins.object.__setattr__ builtins.delattr builtins.vars")) {
    mark_arguments_escaped(context, call);
  }
  if (const Value result = opaque_call(context, callee, call); result.stand_in() != nullptr)
    return result;
  const Invocation in{context, call};
  if (const auto name = after(callee.path, "builtins.")) return call_builtin(in, *name);
  if (const auto name = after(callee.path, "math.")) return call_math(in, *name);
  if (callee.path == "itertools.product") return product(in);
  if (callee.path == "functools.reduce") return reduced(in);
  if (callee.path == "operator.mul") return in.apply(Operator::multiply, in[0], in[1]);
  if (callee.path == "operator.add") return in.apply(Operator::add, in[0], in[1]);
  if (callee.path == "typing.TypeVar" && in[0].string()) {
    const auto bound = call.find("bound");
    const bool is_constrained = in.count() > 1 || (bound && !bound->value.is_none());
    return context.arena.make<TypeVariable>(*in[0].string(), is_constrained);
  }
  mark_arguments_changed(context, call);
  mark_arguments_escaped(context, call);
  return {};
}

std::optional<Value> library_constant(const Name& name) {
  if (name.path == "math.pi") return Value::of_floating(std::numbers::pi);
  if (name.path == "math.e") return Value::of_floating(std::numbers::e);
  if (name.path == "math.inf") return Value::of_floating(std::numeric_limits<double>::infinity());
  return std::nullopt;
}

Value constant_attribute(Context& context, const Value& object, std::string_view name) {
  // An enumerator of an `IntEnum` or the like is the number or the string itself.
  if (name == "value" && (object.wide_integer() || object.string())) return object;
  if (name == "bit_length" && object.wide_integer())
    return context.arena.make<Method>(object, name);
  if (const auto part = data_type_attribute(object, name)) return *part;
  const bool is_modelled =
      object.string()
          ? is_one_of(name,
                      "format strip upper lower join replace startswith "
                      "endswith split")
          : object.is(Value::Kind::dictionary) && is_one_of(name, "get keys values items");
  return is_modelled ? context.arena.make<Method>(object, name) : Value();
}

bool is_mutating_method(std::string_view name) {
  return is_one_of(name,
                   "append extend insert remove pop clear sort reverse update setdefault popitem "
                   "add discard");
}

}  // namespace tvmscript::analysis::python
