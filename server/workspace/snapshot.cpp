// Runs the analysis for a snapshot.
#include "server/workspace/snapshot.h"

#include "analysis/analysis.h"
#include "server/system/files.h"

namespace tvmscript::server {

Snapshot::Snapshot(Source source, Surroundings surroundings)
    : source_(std::move(source)), surroundings_(std::move(surroundings)) {}

Snapshot::~Snapshot() = default;

const analysis::Analysis& Snapshot::analysis() const {
  if (analysis_) return *analysis_;
  analysis::Options options;
  if (settings().tvm_version) options.configured_version = settings().tvm_version->version;
  if (settings().installed_version)
    options.installed_version = settings().installed_version->version;
  options.example_values = settings().bind;
  options.path = absolute_path(source_.path());
  options.allows_omissions = source_.allows_omissions();
  options.records_occurrences = surroundings_.is_for_editor;
  options.loader = [this](std::string_view importer,
                          std::string_view module) -> std::optional<analysis::LoadedModule> {
    for (const std::string& path : module_candidates(importer, module, settings().root)) {
      {
        const std::lock_guard lock(dependencies_mutex_);
        dependencies_.insert(path);
      }
      if (auto document = surroundings_.modules->load(path)) return {{path, std::move(document)}};
    }
    return std::nullopt;
  };
  analysis_ = std::make_unique<analysis::Analysis>(analysis::analyze(source_.document(), options));
  return *analysis_;
}

std::optional<Location> Snapshot::locate(grammar::Span span) const {
  if (!span) return std::nullopt;
  if (const auto range = document().range(span))
    return {{source_.path(), source_.document(), *range}};
  for (const analysis::LoadedModule& module : analysis().imports) {
    if (const auto range = module.document->range(span))
      return {{module.path, module.document, *range}};
  }
  return std::nullopt;
}

bool Snapshot::depends_on(const std::string& path) const {
  const std::lock_guard lock(dependencies_mutex_);
  return dependencies_.contains(path);
}

VersionChoice version_in_use(const Snapshot& snapshot) {
  const analysis::Analysis& analysis = snapshot.analysis();
  switch (analysis.version_source) {
    case analysis::VersionSource::configured:
      return *snapshot.settings().tvm_version;
    case analysis::VersionSource::installed:
      return *snapshot.settings().installed_version;
    case analysis::VersionSource::spellings:
      return {analysis.version, "the newest that the file's spellings allow"};
    case analysis::VersionSource::newest:
      break;
  }
  return {analysis.version, "the newest, since none is set or installed"};
}

}  // namespace tvmscript::server
