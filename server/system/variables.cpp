#include "server/system/variables.h"

#include <algorithm>
#include <cctype>

#include "server/system/failure.h"
#include "server/system/files.h"
#include "server/system/native.h"
#include "server/text/split.h"

namespace tvmscript::server {
namespace {

// `reference` is "NAME" or "NAME:-default".
std::string value_of(std::string_view reference) {
  const size_t separator = reference.find(":-");
  const std::string name(reference.substr(0, separator));
  if (std::optional<std::string> value = native::variable(name)) return std::move(*value);
  if (separator == std::string_view::npos) throw Failure("the variable " + name + " is not set");
  return std::string(reference.substr(separator + 2));
}

}  // namespace

std::string environment_variable(const char* name) { return native::variable(name).value_or(""); }

std::vector<std::string> search_path(const char* name) {
  const std::string list = environment_variable(name);
  std::vector<std::string> folders;
  for (const std::string_view folder : split(list, is_windows ? ';' : ':')) {
    if (!folder.empty()) folders.push_back(absolute_path(std::string(folder)));
  }
  return folders;
}

std::string home_folder() {
  const std::string home = environment_variable("HOME");
  return with_slashes(home.empty() && is_windows ? environment_variable("USERPROFILE") : home);
}

std::string xdg_settings_folder() {
  const std::string folder = environment_variable("XDG_CONFIG_HOME");
  if (is_absolute(folder)) return with_slashes(folder);
  const std::string home = home_folder();
  return home.empty() ? "" : join_path(home, ".config");
}

std::string user_settings_folder() {
  return is_windows ? with_slashes(environment_variable("APPDATA")) : xdg_settings_folder();
}

std::string expand_path(std::string_view path) {
  std::string expanded;
  if (path == "~" || with_slashes(path).starts_with("~/")) {
    expanded = home_folder();
    if (expanded.empty()) throw Failure("the variable HOME is not set");
    path.remove_prefix(1);
  }
  const auto is_in_name = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  while (!path.empty()) {
    size_t length = 1;
    if (path.starts_with("${") && path.find('}') != std::string_view::npos) {
      length = path.find('}') + 1;
      expanded += value_of(path.substr(2, length - 3));
    } else if (path[0] == '$' && path.size() > 1 && is_in_name(path[1])) {
      length = std::find_if_not(path.begin() + 1, path.end(), is_in_name) - path.begin();
      expanded += value_of(path.substr(1, length - 1));
    } else {
      expanded += path[0];
    }
    path.remove_prefix(length);
  }
  return expanded;
}

}  // namespace tvmscript::server
