// Runs the analysis for a snapshot.
#include "server/workspace/snapshot.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "analysis/analyze.h"
#include "server/system/files.h"
#include "server/system/thread.h"
#include "server/workspace/foreign_kernels.h"

namespace tvmscript::server {
namespace {

thread_local Cancellable* current_work = nullptr;

// Calls `visit` with each path that it tries.
template <typename Visit>
std::optional<analysis::LoadedModule> load_module(const AnalysisInputs& inputs,
                                                  const std::string& root,
                                                  std::string_view importer,
                                                  std::string_view module, Visit visit) {
  for (const std::string& path : module_candidates(importer, module, root)) {
    visit(path);
    if (auto found = inputs.modules->load(path)) return found;
  }
  return std::nullopt;
}

}  // namespace

Cancellable::Cancellable(analysis::StopToken stop) : stop(std::move(stop)) { current_work = this; }

Cancellable::~Cancellable() { current_work = nullptr; }

// What the versions of one file have in common.
struct Snapshot::FileState {
  std::mutex driver_mutex;
  std::unique_ptr<analysis::Driver> driver;
  std::mutex dependencies_mutex;
  // For an editor, each path with its `file_stamp` from when it was first looked for.
  std::map<std::string, std::string> dependencies;
  std::set<ImportQuery> queries;  // under the same mutex
  std::string path;
  bool is_for_editor = false;
  std::once_flag project_flag;
  Project found_project;

  const Project& project() {
    std::call_once(project_flag, [this] { found_project = find_project(path); });
    return found_project;
  }

  // A caller imports the file itself, which must not make each of its edits a change of a module.
  void depend_on(const std::string& other) {
    if (!is_for_editor || other == path) return;
    const std::lock_guard lock(dependencies_mutex);
    if (!dependencies.contains(other)) dependencies[other] = file_stamp(other);
  }

  std::optional<analysis::LoadedModule> load(const AnalysisInputs& inputs,
                                             std::string_view importer, std::string_view module) {
    const auto visit = [this](const std::string& tried) { depend_on(tried); };
    auto found = load_module(inputs, inputs.settings->root, importer, module, visit);
    if (found || module.starts_with('.') || project().root == inputs.settings->root) return found;
    return load_module(inputs, project().root, importer, module, visit);
  }

  analysis::python::ImporterSearch importer_search(const AnalysisInputs& inputs) {
    return [this, inputs](std::string_view module, std::string_view name) {
      const ImportQuery query{std::string(module), std::string(name)};
      const Project& searched = project();
      {
        const std::lock_guard lock(dependencies_mutex);
        queries.insert(query);
      }
      auto found = inputs.modules->importers(searched, *inputs.settings, query);
      for (const analysis::LoadedModule& importer : found) depend_on(importer.path);
      return found;
    };
  }

  analysis::Options options(const Source& source, const AnalysisInputs& inputs) {
    const Settings& settings = *inputs.settings;
    path = absolute_path(source.path());
    is_for_editor = inputs.is_for_editor;
    analysis::Options chosen{.example_values = settings.bind, .path = path};
    chosen.target = settings.target;
    chosen.allows_omissions = source.allows_omissions();
    chosen.records_occurrences = inputs.is_for_editor;
    chosen.parallel = run_on_all_cores;
    if (settings.tvm_version) chosen.configured_version = settings.tvm_version->version;
    if (settings.installed_version) chosen.installed_version = settings.installed_version->version;
    chosen.loader = [this, inputs](std::string_view importer, std::string_view module) {
      return load(inputs, importer, module);
    };
    return chosen;
  }
};

Snapshot::Snapshot(Source source, AnalysisInputs inputs)
    : source_(std::move(source)),
      inputs_(std::move(inputs)),
      file_state_(std::make_shared<FileState>()) {}

Snapshot::Snapshot(Source source, const Snapshot& earlier)
    : source_(std::move(source)), inputs_(earlier.inputs_), file_state_(earlier.file_state_) {}

Snapshot::~Snapshot() = default;

const analysis::Analysis& Snapshot::analysis() const {
  if (is_analysed_) return *analysis_;
  const std::lock_guard lock(file_state_->driver_mutex);
  if (is_analysed_) return *analysis_;
  const analysis::StopToken stop =
      current_work != nullptr ? current_work->stop : analysis::StopToken();
  stop.throw_if_stopped();
  std::unique_ptr<analysis::Driver>& driver = file_state_->driver;
  if (driver == nullptr) {
    driver = analysis::make_driver(file_state_->options(source_, inputs_),
                                   file_state_->importer_search(inputs_));
  }
  analysis_ = driver->update(source_.document(), stop);
  auto replaced = driver->take_replaced();
  if (current_work != nullptr && replaced) current_work->replaced.push_back(std::move(replaced));
  is_analysed_ = true;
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
  const std::lock_guard lock(file_state_->dependencies_mutex);
  return file_state_->dependencies.contains(path);
}

bool Snapshot::has_changed_imports() const {
  const std::lock_guard lock(file_state_->dependencies_mutex);
  return std::ranges::any_of(file_state_->dependencies, [this](const auto& dependency) {
    const auto& [path, stamp] = dependency;
    return file_stamp(path) != stamp && !inputs_.modules->is_open(path);
  });
}

bool Snapshot::may_be_called_from(const std::string& path, const grammar::Document* text) const {
  const std::lock_guard lock(file_state_->dependencies_mutex);
  const std::set<ImportQuery>& queries = file_state_->queries;
  if (queries.empty() || path == file_state_->path || !path.ends_with(".py") ||
      !is_within(path, file_state_->project().root)) {
    return false;
  }
  return text == nullptr || std::ranges::any_of(queries, [&](const ImportQuery& query) {
           return query.matches(text->text());
         });
}

analysis::ForeignKernels foreign_kernels(const Snapshot& snapshot) {
  analysis::Options options{.path = absolute_path(snapshot.source().path())};
  options.loader = [&](std::string_view importer, std::string_view module) {
    return load_module(snapshot.inputs(), snapshot.settings().root, importer, module,
                       [](const std::string&) {});
  };
  return analysis::count_foreign_kernels(snapshot.analysis(), options);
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
