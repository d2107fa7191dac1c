// Finds and reads imported modules.
#include "server/workspace/modules.h"

#include <algorithm>
#include <utility>

#include "analysis/python/outline.h"
#include "server/system/failure.h"
#include "server/system/files.h"

namespace tvmscript::server {
namespace {

// Where Python would look, however the importer is run: as part of its package, as a script, or
// from the project's folder.
std::vector<std::string> search_folders(const std::string& folder, const std::string& root) {
  std::vector<std::string> folders;
  bool is_in_package = false;
  for (std::string at = folder; !at.empty(); at = parent_path(at)) {
    const bool is_package = is_file(join_path(at, "__init__.py"));
    if (std::exchange(is_in_package, is_package) && !is_package) folders.push_back(at);
  }
  folders.insert(folders.end(), {folder, root, join_path(root, "src"), join_path(root, "python")});
  return folders;
}

}  // namespace

std::vector<std::string> module_candidates(std::string_view importer, std::string_view module,
                                           const std::string& root) {
  const size_t dots = std::min(module.find_first_not_of('.'), module.size());
  std::string name(module.substr(dots));
  std::replace(name.begin(), name.end(), '.', '/');
  std::string folder = parent_path(importer);
  for (size_t level = 1; level < dots; ++level) folder = parent_path(folder);
  if (folder.empty()) return {};

  std::vector<std::string> candidates;
  for (const std::string& at : dots > 0 ? std::vector{folder} : search_folders(folder, root)) {
    candidates.push_back(join_path(join_path(at, name), "__init__.py"));
    if (!name.empty()) candidates.push_back(join_path(at, name + ".py"));
  }
  return candidates;
}

std::optional<analysis::LoadedModule> Modules::load(const std::string& path) try {
  const std::string stamp = file_stamp(path);
  const auto is_current = [&](const Module& module) {
    return module.is_open || module.stamp == stamp;
  };
  std::unique_lock lock(mutex_);
  auto known = modules_.find(path);
  if (known == modules_.end() || !is_current(known->second)) {
    if (stamp.empty()) return std::nullopt;
    lock.unlock();
    Module read{grammar::Document::parse(read_file(path)), stamp};
    lock.lock();
    known = modules_.try_emplace(path).first;
    if (!is_current(known->second)) known->second = std::move(read);
  }
  Module& module = known->second;
  if (module.outline == nullptr)
    module.outline = std::make_shared<analysis::python::Outline>(path, module.document);
  return analysis::LoadedModule{path, module.document, module.outline};
} catch (const Failure&) {
  return std::nullopt;
}

std::vector<analysis::LoadedModule> Modules::importers(const Project& project,
                                                       const Settings& settings,
                                                       const ImportQuery& query) {
  std::vector<std::string> open;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [path, module] : modules_) {
      if (module.is_open && path.ends_with(".py")) open.push_back(path);
    }
  }
  std::vector<analysis::LoadedModule> found;
  for (const std::string& path : index_.candidates(project, settings, query, open)) {
    auto module = load(path);
    if (module && query.matches(module->document->text())) found.push_back(std::move(*module));
  }
  return found;
}

bool Modules::is_open(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto known = modules_.find(path);
  return known != modules_.end() && known->second.is_open;
}

void Modules::set_open(const std::string& path, std::shared_ptr<const grammar::Document> document) {
  const std::lock_guard lock(mutex_);
  if (document) {
    modules_[path] = {.document = std::move(document), .is_open = true};
  } else {
    modules_.erase(path);
  }
}

}  // namespace tvmscript::server
