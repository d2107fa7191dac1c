// `tvmscript explain`.
#include <fmt/core.h>

#include "server/catalog/backends.h"
#include "server/catalog/catalog.h"
#include "server/cli/commands.h"
#include "server/system/files.h"

namespace tvmscript::server {
namespace {

void write_row(std::string_view name, std::string_view summary) {
  write_output(fmt::format("{:28} {}\n", name, summary));
}

Status run_explain(const Arguments& arguments) {
  const std::string name = arguments.value("NAME", "rules");
  if (name == "rules") {
    for (const std::string& code : rule_codes()) write_row(code, rule_summary(code));
  } else if (name == "operators") {
    for (const auto& [path, summary] : operator_summaries()) write_row(path, summary);
  } else if (name == "backends") {
    for (const auto& [path, summary] : backend_summaries()) write_row(path, summary);
  } else if (name == "names") {
    write_output(list_names());
  } else {
    write_output(explain(name));
  }
  return Status::success;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "Describe a rule, an operator or another name of a dialect",
          {{"NAME",
            "A rule's code, a name such as R.nn.conv2d or T.ptx.ld, or `rules`, `operators`, "
            "`backends` or `names` for a list",
            Option::Kind::value}},
          run_explain};
}

}  // namespace tvmscript::server
