// The manual that is installed with the program.
#pragma once

#include <string>
#include <string_view>

namespace tvmscript::server {

// The file that explains a diagnostic's code. Empty where no manual is installed.
std::string manual_page(std::string_view code);

}  // namespace tvmscript::server
