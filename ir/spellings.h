// The names, keywords and imports that only some versions of TVM have.
#pragma once

#include <span>
#include <string_view>

#include "ir/version.h"

namespace tvmscript::ir {

struct Spelling {
  std::string_view text;  // "T.block", "out_ty=" or "import tir"
  Versions versions;
  // The spellings of one thing share this. Empty where other versions have no counterpart.
  std::string_view meaning;
};

std::span<const Spelling> spellings();
const Spelling* find_spelling(std::string_view text);

// How `version` spells the same thing, else null.
const Spelling* counterpart(const Spelling& spelling, Version version);

}  // namespace tvmscript::ir
