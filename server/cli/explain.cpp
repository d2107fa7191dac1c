// `tvmscript explain`.
#include <fmt/core.h>

#include "server/cli/commands.h"
#include "server/system/files.h"
#include "server/workspace/catalog.h"

namespace tvmscript::server {
namespace {

Status run(const Arguments& arguments) {
  if (arguments.has("NAME")) {
    write_output(explain(arguments.value("NAME")));
    return Status::success;
  }
  for (const std::string& code : rule_codes()) {
    write_output(fmt::format("{:28} {}\n", code, rule_summary(code)));
  }
  return Status::success;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "Describe a rule or an operator",
          {{"NAME", "A rule's code or an operator, as in R.nn.conv2d (default: list the rules)",
            Option::Kind::value}},
          run};
}

}  // namespace tvmscript::server
