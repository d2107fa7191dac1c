// How many columns a text takes on a terminal.
#pragma once

#include <cstdint>
#include <string_view>

namespace tvmscript::printer {

// Of one line of UTF-8. East Asian characters and emoji count twice, combining marks not at all.
uint32_t display_width(std::string_view text, uint32_t tab_width);

}  // namespace tvmscript::printer
