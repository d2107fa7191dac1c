#include "analysis/python/imported_files.h"

namespace tvmscript::analysis::python {

const Outline* ImportedFiles::load(const std::string& importer, const std::string& module) {
  if (!loader_) return nullptr;
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = by_import_.try_emplace({importer, module});
  if (!is_new) return entry->second;
  const auto loaded = loader_(importer, module);
  return entry->second = loaded ? outline_of(*loaded) : nullptr;
}

std::vector<const Outline*> ImportedFiles::importers(std::string_view module,
                                                     std::string_view name) {
  if (!search_) return {};
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = importers_.try_emplace({std::string(module), std::string(name)});
  if (is_new) {
    for (const LoadedModule& found : search_(module, name))
      entry->second.push_back(outline_of(found));
  }
  return entry->second;
}

const Outline* ImportedFiles::outline_of(const LoadedModule& module) {
  std::shared_ptr<const Outline>& outline = by_path_[module.path];
  if (outline == nullptr) outline = module.outline;
  if (outline == nullptr) outline = std::make_shared<Outline>(module.path, module.document);
  return outline.get();
}

const Outline* ImportedFiles::find(const grammar::Document& document) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [path, outline] : by_path_) {
    if (&outline->document() == &document) return outline.get();
  }
  return nullptr;
}

std::vector<LoadedModule> ImportedFiles::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<LoadedModule> modules;
  for (const auto& [path, outline] : by_path_)
    modules.push_back({path, outline->shared_document()});
  return modules;
}

}  // namespace tvmscript::analysis::python
