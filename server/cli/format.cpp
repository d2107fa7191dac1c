// `tvmscript format`.
#include "server/cli/commands.h"
#include "server/cli/rewrite.h"
#include "server/features/code_actions.h"
#include "server/features/formatting.h"
#include "server/system/failure.h"

namespace tvmscript::server {
namespace {

Edits edits_for(const Snapshot& snapshot, Job& job) {
  // Defaults in place of the project's settings would lay the file out wrongly.
  const std::string& mistake = snapshot.settings().style_mistake;
  if (!mistake.empty() && has_scripts(snapshot)) throw Failure(mistake);
  Formatted formatted = format_scripts(snapshot);
  job.complain(snapshot, formatted.refusals);
  return std::move(formatted.edits);
}

Status run_format(const Arguments& arguments) {
  return rewrite_files(arguments, {"reformat",
                                   "reformatted",
                                   {"--layout", "--line-length", "--annotations", "--spelling"},
                                   edits_for,
                                   Purpose::formatting});
}

}  // namespace

Command format_command() {
  constexpr Option::Kind value = Option::Kind::value;
  return {"format", "Lay out scripts in place, and nothing around them",
          rewrite_options({
              {"--layout", "As Ruff formats or as TVM prints (default: tvm for a dump, else ruff)",
               value, "", layout_names},
              {"--line-length", "The width of the ruff layout (default: Ruff's or Black's, or 88)",
               value, "COLUMNS"},
              {"--annotations", "Write or hide inferred types (default: keep)", value, "",
               annotations_names},
              {"--spelling", "Spell calls and types as TVM prints them (default: keep)", value, "",
               spelling_names},
          }),
          run_format};
}

}  // namespace tvmscript::server
