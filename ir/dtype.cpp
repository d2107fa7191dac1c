// Reads and writes the names of element types.
#include "ir/dtype.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <mutex>
#include <vector>

namespace tvmscript::ir {
namespace {

using Code = DType::Code;

struct Family {
  std::string_view name;
  Code code;
  uint8_t bits;  // where the name gives none
  bool has_width;
};

// A name comes before those that are its prefixes.
constexpr Family families[] = {
    {"int", Code::integer, 32, true},
    {"uint", Code::unsigned_integer, 32, true},
    {"float8_e3m4", Code::float8_e3m4, 8, false},
    {"float8_e4m3b11fnuz", Code::float8_e4m3b11fnuz, 8, false},
    {"float8_e4m3fnuz", Code::float8_e4m3fnuz, 8, false},
    {"float8_e4m3fn", Code::float8_e4m3fn, 8, false},
    {"float8_e4m3", Code::float8_e4m3, 8, false},
    {"float8_e5m2fnuz", Code::float8_e5m2fnuz, 8, false},
    {"float8_e5m2", Code::float8_e5m2, 8, false},
    {"float8_e8m0fnu", Code::float8_e8m0fnu, 8, false},
    {"float6_e2m3fn", Code::float6_e2m3fn, 6, false},
    {"float6_e3m2fn", Code::float6_e3m2fn, 6, false},
    {"float4_e2m1fn", Code::float4_e2m1fn, 4, false},
    {"float", Code::floating, 32, true},
    {"bfloat", Code::bfloat, 16, true},
    {"bool", Code::boolean, 8, false},
    {"handle", Code::handle, 64, false},
};

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Leaves `number` alone if no digits follow, or too many.
template <typename Number>
bool take_number(std::string_view& text, Number& number) {
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return false;
  text.remove_prefix(end - text.data());
  return true;
}

// A dtype is a small value that points into no arena, so its name is interned for the process.
struct DTypeNames {
  std::mutex mutex;
  std::vector<std::string> names = {"?"};
};

DTypeNames& named_dtypes() {
  static DTypeNames table;
  return table;
}

}  // namespace

std::optional<DType> parse_dtype(std::string_view text) {
  if (text.empty() || text == "void") return dtypes::void_type;
  for (const Family& family : families) {
    if (text.front() != family.name.front() || !take(text, family.name)) continue;
    DType dtype{family.code, family.bits};
    if (family.has_width) take_number(text, dtype.bits);
    if (take(text, "x")) {
      dtype.is_scalable = take(text, "vscalex");
      if (!take_number(text, dtype.lanes)) return std::nullopt;
    }
    if (!text.empty() || dtype.bits == 0 || dtype.lanes == 0) return std::nullopt;
    return dtype;
  }
  return std::nullopt;
}

DType named_dtype(std::string_view name) {
  DTypeNames& table = named_dtypes();
  const std::lock_guard lock(table.mutex);
  const auto position = std::ranges::find(table.names, name) - table.names.begin();
  if (position > UINT16_MAX) return dtypes::opaque;
  if (position == std::ssize(table.names)) table.names.emplace_back(name);
  return {.code = DType::Code::opaque, .name = static_cast<uint16_t>(position)};
}

std::string to_string(DType dtype) {
  if (dtype.is_opaque()) {
    DTypeNames& table = named_dtypes();
    const std::lock_guard lock(table.mutex);
    return table.names[dtype.name];
  }
  if (dtype.is_void()) return "void";
  for (const Family& family : families) {
    if (family.code != dtype.code) continue;
    std::string text(family.name);
    if (family.has_width) text += std::to_string(dtype.bits);
    if (dtype.is_vector())
      text += fmt::format("x{}{}", dtype.is_scalable ? "vscalex" : "", dtype.lanes);
    return text;
  }
  return "unknown";
}

std::span<const std::string_view> dtype_names() {
  static constexpr std::string_view names[] = {"float32",
                                               "float16",
                                               "bfloat16",
                                               "float64",
                                               "int32",
                                               "int64",
                                               "int8",
                                               "int16",
                                               "uint8",
                                               "uint16",
                                               "uint32",
                                               "uint64",
                                               "bool",
                                               "float8_e4m3fn",
                                               "float8_e5m2",
                                               "float8_e3m4",
                                               "float8_e4m3",
                                               "float8_e4m3b11fnuz",
                                               "float8_e4m3fnuz",
                                               "float8_e5m2fnuz",
                                               "float8_e8m0fnu",
                                               "float6_e2m3fn",
                                               "float6_e3m2fn",
                                               "float4_e2m1fn",
                                               "handle"};
  return names;
}

}  // namespace tvmscript::ir
