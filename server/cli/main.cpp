// Lists the commands, and turns their failures into an exit status.
#include "server/cli/main.h"

#include <csignal>

#include "server/cli/commands.h"
#include "server/system/files.h"
#include "server/system/heap.h"
#include "server/text/unicode.h"

namespace tvmscript::server {

int run_program(int count, char** arguments) {
  // A closed pipe or a limit on file size must fail the write, so that it can be cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  grow_heaps_in_strides();
  try {
    const std::vector<Command> commands = {
        check_command(), format_command(),  migrate_command(), print_command(),   summary_command(),
        diff_command(),  extract_command(), graph_command(),   explain_command(), server_command(),
    };
    return static_cast<int>(run_command(commands, count, arguments));
  } catch (const std::exception& error) {
    write_error("error: " + printable(error.what()) + "\n");
    return static_cast<int>(Status::failure);
  }
}

}  // namespace tvmscript::server
