// The files that one file imports, each loaded once for all its functions and versions.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "analysis/core/options.h"
#include "analysis/python/outline.h"

namespace tvmscript::analysis::python {

// The files of the project that may import a module whose dotted name ends in the word `module`,
// and use its `name` or pass that on. In a fixed order.
using ImporterSearch =
    std::function<std::vector<LoadedModule>(std::string_view module, std::string_view name)>;

// Any thread may use it.
class ImportedFiles {
 public:
  explicit ImportedFiles(Loader loader, ImporterSearch search = {})
      : loader_(std::move(loader)), search_(std::move(search)) {}

  // Null for a module that is not found.
  const Outline* load(const std::string& importer, const std::string& module);
  std::vector<const Outline*> importers(std::string_view module, std::string_view name);
  // Null for a document that was not loaded.
  const Outline* find(const grammar::Document& document) const;
  std::vector<LoadedModule> all() const;

 private:
  const Outline* outline_of(const LoadedModule& module);

  Loader loader_;
  ImporterSearch search_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Outline>> by_path_;
  std::map<std::pair<std::string, std::string>, const Outline*> by_import_;
  std::map<std::pair<std::string, std::string>, std::vector<const Outline*>> importers_;
};

}  // namespace tvmscript::analysis::python
