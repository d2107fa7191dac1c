// Modules, and what functions of every kind have in common.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "grammar/span.h"
#include "ir/attribute.h"
#include "ir/type.h"

namespace tvmscript::ir {

// `kind` says whether this is a `RelaxFunction`, a `PrimFunction` or an extern function.
struct Function {
  enum class Kind : uint8_t { relax, tir, external };

  Kind kind = Kind::external;
  std::string_view name;
  grammar::Span span;          // of the name
  const Type* type = nullptr;  // as a Relax caller sees it
  std::vector<grammar::Span> parameter_spans;
  std::vector<NamedAttribute> attributes;  // `global_symbol` among them, unless it is private
};

struct Module {
  struct Member {
    std::string_view name;
    const Function* function = nullptr;
  };

  std::string_view name;
  grammar::Span span;
  std::vector<NamedAttribute> attributes;
  std::vector<NamedAttribute> global_infos;
  std::vector<Member> members;  // in text order

  const Function* find(std::string_view member_name) const;
};

}  // namespace tvmscript::ir
