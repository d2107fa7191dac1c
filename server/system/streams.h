// The standard streams. They carry bytes as they are, and a console shows them as UTF-8.
#pragma once

#include <string_view>

namespace tvmscript::server {

enum class Stream { output = 1, errors = 2 };

// One that understands escape sequences.
bool is_terminal(Stream stream);

// Throws a `Failure`, unless the reader has merely gone.
void write_output(std::string_view text);
void write_error(std::string_view text);

}  // namespace tvmscript::server
