// `tvmscript print`.
#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/features/printing.h"
#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

Status run_print(const Arguments& arguments) {
  const Annotations annotations =
      arguments.value("--annotations") == "minimal" ? Annotations::minimal : Annotations::all;
  return Batch(arguments, {"--bind"}).run([&](const Snapshot& snapshot, Job& job) {
    Printed printed = print_scripts(snapshot, annotations);
    if (printed.text.empty() && printed.obstacles.empty() && arguments.value("PATH") == job.path) {
      job.errors = "warning: " + printable(job.path) + " has no script to print\n";
    }
    job.output = std::move(printed.text);
    job.complain(snapshot, printed.obstacles);
  });
}

}  // namespace

Command print_command() {
  const Option annotations{"--annotations",
                           "Which types to write (default: all)",
                           Option::Kind::value,
                           "",
                           {"all", "minimal"}};
  return {"print", "Write each script as TVM's .script() gives it",
          batch_options({annotations, bind_option()}, true), run_print};
}

}  // namespace tvmscript::server
