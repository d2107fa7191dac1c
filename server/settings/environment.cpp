#include "server/settings/environment.h"

#include "server/settings/packages.h"
#include "server/system/files.h"
#include "server/system/variables.h"
#include "server/text/split.h"

namespace tvmscript::server {
namespace {

// The folders of installed packages under a prefix, for the Pythons whose name starts so.
std::vector<std::string> package_folders(const std::string& prefix, const std::string& python) {
  // On Windows, and for a user's packages on macOS, the path does not name the Python.
  std::vector<std::string> folders = {join_path(prefix, "Lib/site-packages"),
                                      join_path(prefix, "site-packages"),
                                      join_path(prefix, "lib/python/site-packages")};
  for (const char* libraries : {"local/lib", "lib", "lib64"}) {
    const std::string parent = join_path(prefix, libraries);
    // Listing the whole of /usr/lib takes longer than checking a file.
    const bool is_exact = python.find('.') != std::string::npos;
    for (const FolderEntry& entry : is_exact ? std::vector<FolderEntry>{{python}, {"python3"}}
                                             : list_folder_or_nothing(parent)) {
      if (!entry.name.starts_with("python")) continue;
      for (const char* name : {"/site-packages", "/dist-packages"}) {
        folders.push_back(join_path(parent, entry.name + name));
      }
    }
  }
  return folders;
}

// The value of `key = value` in a virtual environment's pyvenv.cfg.
std::string configuration_of(const std::string& environment, std::string_view key) {
  const std::string text = read_bytes_or_nothing(join_path(environment, "pyvenv.cfg"));
  for (const std::string_view line : lines_of(text)) {
    const size_t sign = line.find('=');
    if (sign != std::string_view::npos && trimmed(line.substr(0, sign)) == key) {
      return std::string(trimmed(line.substr(sign + 1)));
    }
  }
  return "";
}

// The environments that a project's folder may have, by the habits of venv, conda and Pixi.
std::vector<std::string> environments_in(const std::string& folder) {
  std::vector<std::string> environments;
  for (const char* name : {".venv", "venv", ".env", "env", ".conda", ".pixi/envs/default"}) {
    environments.push_back(join_path(folder, name));
  }
  const std::string pixi = join_path(folder, ".pixi/envs");
  for (const FolderEntry& entry : list_folder_or_nothing(pixi)) {
    environments.push_back(join_path(pixi, entry.name));
  }
  std::erase_if(environments, [](const std::string& at) {
    return !is_folder(at + "/lib") && !is_folder(at + "/Lib");
  });
  return environments;
}

// The prefix of an interpreter. It is in `bin` or `Scripts`, or on Windows at the top.
std::string prefix_of(const std::string& interpreter) {
  const std::string folder = parent_path(interpreter);
  return is_folder(join_path(folder, "Lib/site-packages")) ? folder : parent_path(folder);
}

// Empty if the folder has none.
std::string interpreter_in(const std::string& folder) {
  for (const char* name : {"python", "python3"}) {
    std::string path = join_path(folder, name);
    if (is_windows && is_file(path + ".exe")) return path + ".exe";
    if (is_file(path)) return path;
  }
  return "";
}

// The prefixes that `pip install --user` fills for this interpreter, which is no link.
std::vector<std::string> user_prefixes(const std::string& interpreter) {
  const std::string home = home_folder();
  if (home.empty()) return {};
  std::vector<std::string> prefixes = {home + "/.local"};
  // Both installers name the prefix after the version: Python312, Python.framework/Versions/3.12.
  const std::string version = file_name(prefix_of(interpreter));
  if (is_windows) prefixes.push_back(join_path(user_settings_folder(), "Python/" + version));
  if (interpreter.find("/Python.framework/") != std::string::npos) {
    prefixes.push_back(home + "/Library/Python/" + version);
  }
  return prefixes;
}

// What the shims of the pyenv at `root` run in `folder`.
std::string pyenv_interpreter(const std::string& root, const std::string& folder) {
  std::string chosen = environment_variable("PYENV_VERSION");
  for (std::string at = folder; chosen.empty() && !at.empty(); at = parent_path(at)) {
    chosen = read_bytes_or_nothing(join_path(at, ".python-version"));
  }
  if (chosen.empty()) chosen = read_bytes_or_nothing(join_path(root, "version"));
  chosen = chosen.substr(0, chosen.find_first_of(": \r\n"));
  // "3.12" stands for the latest 3.12.x.
  std::string name = chosen;
  for (const FolderEntry& entry : list_folder_or_nothing(join_path(root, "versions"))) {
    if (entry.name.starts_with(chosen + ".") && entry.name.size() >= name.size()) name = entry.name;
  }
  const std::string prefix = join_path(root, "versions/" + name);
  return interpreter_in(is_folder(prefix + "/bin") ? prefix + "/bin" : prefix);
}

// An entry is empty while it is being found, which ends a circle of environments that name each
// other as their base.
template <typename Found, typename Find>
Found remembered(std::map<std::string, Found>& answers, const std::string& key, Find find) {
  const auto [known, is_new] = answers.try_emplace(key);
  if (is_new) known->second = find();
  return known->second;
}

}  // namespace

bool is_python_environment(const std::string& folder) {
  return is_file(join_path(folder, "pyvenv.cfg")) || is_folder(join_path(folder, "conda-meta"));
}

std::optional<VersionChoice> Installations::find(const std::string& folder,
                                                 const std::string& python) {
  const std::lock_guard lock(mutex_);
  if (Found found = holding(folder)) return found;
  for (const std::string& entry : search_path("PYTHONPATH")) {
    if (Found found = in_package_folder(entry, "found through PYTHONPATH in " + entry))
      return found;
  }
  if (!python.empty()) {
    if (Found found = is_folder(python) ? in_environment(python) : of_interpreter(python)) {
      return found;
    }
  }
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const std::string active = with_slashes(environment_variable(variable));
    if (Found found = active.empty() ? Found() : in_environment(active)) return found;
  }
  if (Found found = nearest(folder)) return found;
  if (!on_path_) on_path_.emplace(on_path());
  if (*on_path_) return *on_path_;
  const std::string home = with_slashes(environment_variable("TVM_HOME"));
  if (home.empty()) return std::nullopt;
  return in_package_folder(join_path(home, "python"), "found through TVM_HOME in " + home);
}

Installations::Found Installations::in_package_folder(const std::string& folder,
                                                      const std::string& reason) {
  const auto version =
      remembered(package_folders_, folder, [&] { return tvm_among_packages(folder); });
  return version ? Found({*version, reason}) : std::nullopt;
}

Installations::Found Installations::in_environment(const std::string& environment,
                                                   const std::string& python) {
  return remembered(environments_, join_path(environment, python), [&]() -> Found {
    for (const std::string& folder : package_folders(environment, python)) {
      if (Found found = in_package_folder(folder, "installed in " + environment)) return found;
    }
    if (configuration_of(environment, "include-system-site-packages") != "true") return {};
    const std::string base = configuration_of(environment, "home");
    return base.empty() ? Found()
                        : of_interpreter(
                              join_path(with_slashes(base), is_windows ? "python.exe" : "python3"));
  });
}

Installations::Found Installations::of_interpreter(const std::string& interpreter) {
  return remembered(interpreters_, interpreter, [&]() -> Found {
    // A virtual environment's interpreter is a link to that of its base.
    const std::string environment = prefix_of(interpreter);
    if (is_python_environment(environment)) return in_environment(environment);
    if (!is_file(interpreter)) return {};
    const std::string real = real_path(interpreter);
    const std::string python = real.ends_with(".exe") ? "python" : file_name(real);
    for (const std::string& prefix : user_prefixes(real)) {
      if (Found found = in_environment(prefix, python)) return found;
    }
    return in_environment(prefix_of(real), python);
  });
}

// The files of TVM's own checkout are written for it, whatever is installed.
Installations::Found Installations::holding(const std::string& folder) {
  if (folder.empty()) return std::nullopt;
  return remembered(holding_, folder, [&] {
    const std::string packages = join_path(folder, "python");
    Found found;
    if (is_folder(join_path(packages, "tvm"))) {
      found = in_package_folder(packages, "that of the checkout " + folder);
    }
    return found ? found : holding(parent_path(folder));
  });
}

Installations::Found Installations::nearest(const std::string& folder) {
  if (folder.empty()) return std::nullopt;
  return remembered(nearest_, folder, [&]() -> Found {
    // The files of an installed package belong to the environment that holds them.
    if (is_python_environment(folder)) return in_environment(folder);
    bool has_own = false;
    for (const std::string& environment : environments_in(folder)) {
      if (Found found = in_environment(environment)) return found;
      has_own |= is_python_environment(environment);
    }
    return has_own ? Found() : nearest(parent_path(folder));
  });
}

Installations::Found Installations::on_path() {
  // pre-commit activates an environment of the hook's own, in front of the user's.
  const std::string active = environment_variable("VIRTUAL_ENV");
  for (const std::string& entry : search_path("PATH")) {
    if (!active.empty() && parent_path(entry) == absolute_path(active)) continue;
    std::string interpreter = interpreter_in(entry);
    if (!interpreter.empty() && file_name(entry) == "shims") {
      interpreter = pyenv_interpreter(parent_path(entry), project_);
    }
    if (!interpreter.empty()) return of_interpreter(interpreter);
  }
  return std::nullopt;
}

}  // namespace tvmscript::server
