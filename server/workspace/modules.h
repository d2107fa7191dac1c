// The Python modules that scripts import helpers from.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/core/options.h"
#include "grammar/document.h"
#include "server/workspace/projects.h"

namespace tvmscript::server {

// The files that may hold `module` ("a.b", or "..a" if relative), likeliest first. All paths are
// absolute; `root` is the project's folder.
std::vector<std::string> module_candidates(std::string_view importer, std::string_view module,
                                           const std::string& root);

// Parses each file once, for all of its importers. Any thread may use it.
class Modules {
 public:
  // With the outline that its importers share. Nothing for a file that is missing or unreadable:
  // what it defines then stays opaque.
  std::optional<analysis::LoadedModule> load(const std::string& path);

  bool is_open(const std::string& path);

  // An editor's text stands in for the file, until this is called with null.
  void set_open(const std::string& path, std::shared_ptr<const grammar::Document> document);

  // The files of `project` that match, with an editor's text where there is one. Sorted by path.
  std::vector<analysis::LoadedModule> importers(const Project& project, const Settings& settings,
                                                const ImportQuery& query);
  // Files may have been written, made or deleted.
  void mark_stale() { index_.mark_stale(); }

 private:
  struct Module {
    std::shared_ptr<const grammar::Document> document;
    std::string stamp;
    bool is_open = false;
    std::shared_ptr<const analysis::python::Outline> outline;
  };

  std::mutex mutex_;
  std::map<std::string, Module> modules_;
  ProjectIndex index_;
};

}  // namespace tvmscript::server
