#include "server/features/manual.h"

#include <fmt/core.h>

#include "analysis/core/diagnostic.h"
#include "analysis/driver/dialects.h"
#include "server/system/files.h"
#include "server/system/process.h"

namespace tvmscript::server {
namespace {

std::string find_manual() {
  const std::string programs = parent_path(program_path());
  if (programs.empty()) return "";
  // Where it is installed, and where it is built.
  for (const std::string_view place : {"../share/doc/tvmscript/html", "html"}) {
    std::string folder = absolute_path(join_path(programs, place));
    if (is_folder(join_path(folder, "rules"))) return folder;
  }
  return "";
}

}  // namespace

std::string manual_page(std::string_view code) {
  static const std::string manual = find_manual();
  if (manual.empty()) return "";
  // What only an editor reports is no rule.
  const bool is_rule = analysis::find_rule(code) != nullptr;
  return join_path(manual, is_rule ? fmt::format("rules/{}.html", code) : "editors.html");
}

}  // namespace tvmscript::server
