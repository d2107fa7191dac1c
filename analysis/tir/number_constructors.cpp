// The names of dtypes: `T.int32()` is a new variable, and `T.int32(x)` a cast.
#include <fmt/core.h>

#include <charconv>

#include "analysis/core/rules.h"
#include "analysis/tir/intrinsics.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

bool has_constructor(ir::DType dtype) {
  if (dtype.code == ir::DType::Code::bfloat) return dtype == ir::dtypes::bfloat16;
  auto is_power_of_two = [](int number, int lowest) {
    return number >= lowest && number <= 64 && (number & (number - 1)) == 0;
  };
  if (dtype.is_scalable || !is_power_of_two(dtype.lanes, 1)) return false;
  if (dtype.is_integral()) return is_power_of_two(dtype.bits, 8);
  return dtype.is_float() ? is_power_of_two(dtype.bits, 16)
                          : dtype.is_any_float() || !dtype.is_vector();
}

Value construct(Context& context, ir::DType dtype, const Arguments& arguments) {
  const Site site{context, arguments.span(), arguments.call.spelling()};
  Operand argument = arguments["expr"];
  if (argument.value.is_none()) {
    ir::Scalar* variable = ir::make_variable(context.arena, {}, dtype, site.span);
    variable->integer = arguments["is_size_var"].value.boolean() == true ? 1 : 0;
    return static_cast<const ir::Scalar*>(variable);
  }
  if (std::optional<std::string_view> text = argument.value.string()) {
    double number = 0;
    if (text->starts_with('+')) text->remove_prefix(1);
    auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), number);
    if (error == std::errc::invalid_argument)
      return site.refuse(rules::invalid_argument,
                         fmt::format("cannot read \"{}\" as a number", *text));
    if (end != text->data() + text->size()) return context.cannot_know(site.span, "this number");
    argument.value = Value::of_floating(number);
  }
  return checked_cast(context, argument.node.span(), dtype, to_scalar(context, argument));
}

struct NumberConstructor : Declaration {
  constexpr NumberConstructor(const char* paths, std::string_view signature =
                                                     "expr=None, *, is_size_var=False {until 0.25}")
      : Declaration(paths, signature,
                    "A value of this dtype, or a new variable if none is given.") {}

  // Those of vectors share the entry of their element, so the dtype is that of `path`.
  Value call(Context& context, const Entry& entry, std::string_view path,
             const Call& call) const override {
    if (call.is_open) return Declaration::call(context, entry, path, call);
    const std::optional<Arguments> arguments = entry.bind(context, call);
    return arguments ? construct(context, dtype_of_name(path).value(), *arguments) : Value();
  }
};

constexpr NumberConstructor number_table[] = {
    {"int8, i8 {since 0.25}"},
    {"int16, i16 {since 0.25}"},
    {"int32, i32 {since 0.25}"},
    {"int64, i64 {since 0.25}"},
    {"uint8, u8 {since 0.25}"},
    {"uint16, u16 {since 0.25}"},
    {"uint32, u32 {since 0.25}"},
    {"uint64, u64 {since 0.25}"},
    {"float16, f16 {since 0.25}"},
    {"float32, f32 {since 0.25}"},
    {"float64, f64 {since 0.25}"},
    {"bfloat16, bf16 {since 0.25}"},
    {"float8_e3m4"},
    {"float8_e4m3"},
    {"float8_e4m3b11fnuz"},
    {"float8_e4m3fn"},
    {"float8_e4m3fnuz"},
    {"float8_e5m2"},
    {"float8_e5m2fnuz"},
    {"float8_e8m0fnu"},
    {"float6_e2m3fn"},
    {"float6_e3m2fn"},
    {"float4_e2m1fn"},
    {"void"},
    {"bool, boolean", "expr=None, is_size_var=False {until 0.25}"},
};

}  // namespace

Declarations number_constructors() { return rows_of(number_table); }

std::optional<ir::DType> dtype_of_name(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> short_names[] = {
      {"f16", "float16"}, {"f32", "float32"}, {"f64", "float64"}, {"bf16", "bfloat16"},
      {"i8", "int8"},     {"i16", "int16"},   {"i32", "int32"},   {"i64", "int64"},
      {"u8", "uint8"},    {"u16", "uint16"},  {"u32", "uint32"},  {"u64", "uint64"},
      {"boolean", "bool"}};
  // A printed kernel wraps each of its numbers in this.
  if (name == "int64") return ir::dtypes::int64;
  std::optional<ir::DType> dtype = ir::parse_dtype(name);
  if (dtype) return has_constructor(*dtype) && ir::to_string(*dtype) == name ? dtype : std::nullopt;
  for (auto [short_name, full_name] : short_names) {
    if (name == short_name) return ir::parse_dtype(full_name);
  }
  return std::nullopt;
}

}  // namespace tvmscript::analysis::tir
