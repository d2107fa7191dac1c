// The patterns of the shell, as `fnmatch` reads them without flags. Windows lacks that function.
#pragma once

#include <string_view>

namespace tvmscript::server {

// `*` is any bytes, slashes too, and `?` one. `[a-z]`, `[!a-z]` and `[[:digit:]]` are one of a set.
// A backslash takes the meaning from the next byte.
bool matches_wildcards(std::string_view pattern, std::string_view text);

}  // namespace tvmscript::server
