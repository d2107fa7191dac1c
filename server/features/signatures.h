// The names of the dialects, and the parameters of whatever can be called.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/features/cursor.h"

namespace tvmscript::server {

struct Signature {
  std::string label;
  std::string summary;
  // Each is part of the label: "axis: int = -1", "*values", and the "*" before keywords.
  std::vector<std::string> parameters;
};

// The `axis` of "axis: int = -1". Empty for one with stars.
std::string_view parameter_name(std::string_view parameter);

// The paths after `R.`, `T.` or `I.`, sorted.
std::vector<std::string_view> dialect_names(analysis::Dialect dialect, ir::Version version);

// `offset` is where it is written, for the spelling.
std::optional<Signature> dialect_signature(const Snapshot& snapshot, DialectPath name,
                                           uint32_t offset);
// Of a dialect's name, a function of the module or a macro.
std::optional<Signature> callee_signature(const Snapshot& snapshot, const Cursor& cursor,
                                          std::string_view callee);

}  // namespace tvmscript::server
