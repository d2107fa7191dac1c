// The smallest edit between two texts.
#pragma once

#include <string_view>

#include "grammar/document.h"

namespace tvmscript::grammar {

// Covers all that differs. It splits neither a character nor a "\r\n".
Edit narrowed_edit(std::string_view before, std::string_view after);

}  // namespace tvmscript::grammar
