// Lists the commands, and turns their failures into an exit status.
#include "server/cli/main.h"

#include "server/cli/commands.h"
#include "server/system/files.h"
#include "server/system/process.h"
#include "server/text/unicode.h"

namespace tvmscript::server {

int run_program(int count, char** arguments) {
  std::vector<std::string> words = start_process(count, arguments);
  try {
    const std::vector<Command> commands = {
        check_command(), format_command(),  migrate_command(), print_command(),   summary_command(),
        diff_command(),  extract_command(), graph_command(),   explain_command(), server_command(),
    };
    return static_cast<int>(run_command(commands, std::move(words)));
  } catch (const std::exception& error) {
    write_error("error: " + printable(error.what()) + "\n");
    return static_cast<int>(Status::failure);
  }
}

}  // namespace tvmscript::server
