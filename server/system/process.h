// This process, and others.
#pragma once

#include <string>
#include <vector>

namespace tvmscript::server {

// Once, before any thread starts. Takes what `main` was given, and returns the arguments after the
// program's name, in UTF-8.
std::vector<std::string> start_process(int count, char** arguments);

// With links followed. Empty if the system does not tell.
std::string program_path();

bool is_process_running(int id);

// Waits for no thread, and destroys nothing.
[[noreturn]] void exit_at_once(int status);

}  // namespace tvmscript::server
