#include "analysis/python/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "analysis/python/words.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {
namespace python {
namespace {

std::optional<Dialect> dialect_called(std::string_view word) {
  if (word == "ir") return Dialect::ir;
  if (word == "relax") return Dialect::relax;
  if (word == "tir" || word == "tirx") return Dialect::tir;
  return std::nullopt;
}

// The dialect, or the part of one, that the host path `parent` has as `member`.
const Name* dialect_member(Context& context, std::string_view parent, std::string_view member) {
  if (parent == "tvm.script" || parent == "tvm.script.parser") {
    if (const auto dialect = dialect_called(member)) return context.name(*dialect, "");
    if (member == "ir_module") return context.name(Dialect::ir, member);
    if (member == "prim_func") return context.name(Dialect::tir, member);
  }
  if (parent == "tvm.tirx.layout" && is_one_of(member, "S R TileLayout ComposeLayout")) {
    return context.name(Dialect::tir, member);
  }
  if (member == "script" && parent.starts_with("tvm.")) {
    if (const auto dialect = dialect_called(parent.substr(4))) return context.name(*dialect, "");
  }
  return nullptr;
}

const Name* new_member_name(Context& context, const Name& parent, std::string_view member) {
  if (parent.dialect == Dialect::host) {
    if (const Name* found = dialect_member(context, parent.path, member)) return found;
  } else if (parent.path.empty() && member == "builder") {
    // `tvm.tirx.script.builder` is the imperative builder, whose code is plain Python.
    return context.name(Dialect::host, "tvm.script.ir_builder");
  } else if (parent.path.empty() && member == "parser") {
    return &parent;
  }
  if (parent.path.empty()) return context.name(parent.dialect, member);
  return context.name(parent.dialect, std::string(parent.path).append(".").append(member));
}

using MemberOfName = std::pair<const Name*, std::string_view>;

// With these, `R.nn.relu` is found without joining any text.
using KnownMembers = ir::HashMap<MemberOfName, const Name*>;

constexpr std::string_view builtins =
    "abs all any ascii bin bool bytearray bytes callable chr classmethod compile complex delattr "
    "dict dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr "
    "hash help hex id input int isinstance issubclass iter len list locals map max memoryview min "
    "next object oct open ord pow print property range repr reversed round set setattr slice "
    "sorted staticmethod str sum super tuple type vars zip breakpoint exit quit Ellipsis "
    "NotImplemented Exception BaseException KeyboardInterrupt StopIteration";

}  // namespace

const Name* member_name(Context& context, const Name& parent, std::string_view member) {
  auto& members = context.arena.table<KnownMembers>();
  if (const Name* const* found = members.find({&parent, member})) return *found;
  const Name* name = new_member_name(context, parent, member);
  return members[{&parent, context.arena.copy(member)}] = name;
}

const Name* imported_name(Context& context, std::string_view path) {
  // Each function imports its dialects anew, and no dialect lies on the way to this module.
  if (path == "tvm.script") return context.name(Dialect::host, path);
  const Name* name = context.name(Dialect::host, "");
  for (const std::string_view part : split(path, '.')) name = member_name(context, *name, part);
  return name;
}

const Name* predefined_name(Context& context, std::string_view name) {
  if (name == "I") return context.name(Dialect::ir, "");
  if (name == "R") return context.name(Dialect::relax, "");
  if (name == "T") return context.name(Dialect::tir, "");
  if (const auto dialect = dialect_called(name)) return context.name(*dialect, "");
  if (name == "metadata") return context.name(Dialect::ir, name);
  if (name == "tvm") return context.name(Dialect::host, name);
  if (name == "Tx") return context.name(Dialect::tir, "tile");
  if (name == "Axis") return context.name(Dialect::host, "tvm.tirx.layout.Axis");
  if (name == "TypeVar") return context.name(Dialect::host, "typing.TypeVar");
  return nullptr;
}

const Name* builtin_name(Context& context, std::string_view name) {
  const bool is_builtin = is_one_of(name, builtins) || name.ends_with("Error") ||
                          name.ends_with("Warning") ||
                          (name.starts_with("__") && name.ends_with("__"));
  return is_builtin ? context.name(Dialect::host, fmt::format("builtins.{}", name)) : nullptr;
}

std::optional<Decorator::Kind> decorator_kind(const Name& name) {
  using Kind = Decorator::Kind;
  struct Entry {
    Dialect dialect;
    std::string_view path;
    Kind kind;
  };
  constexpr Entry decorators[] = {
      {Dialect::ir, "ir_module", Kind::module},
      {Dialect::ir, "pyfunc", Kind::python_function},
      {Dialect::relax, "rewriter", Kind::module},
      {Dialect::relax, "function", Kind::relax_function},
      {Dialect::relax, "macro", Kind::relax_macro},
      {Dialect::tir, "prim_func", Kind::prim_function},
      {Dialect::tir, "jit", Kind::jit_function},
      {Dialect::tir, "macro", Kind::tir_macro},
      {Dialect::tir, "inline", Kind::tir_inline},
  };
  for (const Entry& entry : decorators) {
    if (entry.dialect == name.dialect && entry.path == name.path) return entry.kind;
  }
  return std::nullopt;
}

}  // namespace python
}  // namespace tvmscript::analysis
