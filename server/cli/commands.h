// The commands. Each is a file of this folder, declared here and listed in main.cpp.
#pragma once

#include "server/cli/arguments.h"

namespace tvmscript::server {

Command check_command();
Command format_command();
Command migrate_command();
Command print_command();
Command summary_command();
Command diff_command();
Command extract_command();
Command graph_command();
Command explain_command();
Command server_command();

}  // namespace tvmscript::server
