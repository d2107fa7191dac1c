// The variables of the process' environment.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tvmscript::server {

// Empty if it is not set.
std::string environment_variable(const char* name);
// The folders of a list such as `PATH`, made absolute.
std::vector<std::string> search_path(const char* name);
// The next three are empty without a home.
std::string home_folder();
// `$XDG_CONFIG_HOME`, else `~/.config`. Git has its settings there on Windows too.
std::string xdg_settings_folder();
// Where the user's settings are: that folder, or `%APPDATA%` on Windows.
std::string user_settings_folder();

// Replaces a leading `~`, `$NAME`, `${NAME}` and `${NAME:-default}`. Throws a `Failure` for a
// variable that is not set.
std::string expand_path(std::string_view path);

}  // namespace tvmscript::server
