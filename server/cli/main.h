// The entry point of the command line.
#pragma once

namespace tvmscript::server {

// Returns the exit status.
int run_program(int count, char** arguments);

}  // namespace tvmscript::server
