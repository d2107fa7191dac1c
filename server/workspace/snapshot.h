// One version of a file with its settings: what every command and editor feature starts from.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/core/cancellation.h"
#include "server/settings/settings.h"
#include "server/workspace/modules.h"
#include "server/workspace/source.h"

namespace tvmscript::analysis {
struct Analysis;
}

namespace tvmscript::server {

// A range of the snapshot's document, or of a module that it imports.
struct Location {
  std::string path;
  std::shared_ptr<const grammar::Document> document;
  grammar::Range range;
};

// What the snapshots of one run or one editor session have in common.
struct AnalysisInputs {
  std::shared_ptr<const Settings> settings;
  std::shared_ptr<Modules> modules = std::make_shared<Modules>();
  // An editor gets hints, and needs to know where each name occurs.
  bool is_for_editor = false;
};

// While it lives, every analysis that this thread asks for throws `analysis::Cancelled` once `stop`
// is stopped. So no feature has to pass the token on.
class Cancellable {
 public:
  explicit Cancellable(analysis::StopToken stop);
  Cancellable(const Cancellable&) = delete;
  ~Cancellable();

  const analysis::StopToken stop;
  // What those analyses have replaced, so that it can be freed after the answer has been sent.
  std::vector<std::shared_ptr<const void>> replaced;
};

class Snapshot {
 public:
  Snapshot(Source source, AnalysisInputs inputs);
  // A later version of the file of `earlier`, which takes over the results that still hold.
  Snapshot(Source source, const Snapshot& earlier);
  ~Snapshot();

  const Source& source() const { return source_; }
  const grammar::Document& document() const { return *source_.document(); }
  const Settings& settings() const { return *inputs_.settings; }
  const AnalysisInputs& inputs() const { return inputs_; }

  // Made when first asked for, by any thread. Under a `Cancellable`, it may throw.
  const analysis::Analysis& analysis() const;
  // Nothing for a span that is empty, or in text that was never part of a file.
  std::optional<Location> locate(grammar::Span span) const;

  // Whether the analysis has looked for a module at this absolute path. Any thread may ask.
  bool depends_on(const std::string& path) const;
  // Whether a file at such a path has been written, made or deleted since.
  bool has_changed_imports() const;
  // Whether the analysis has looked for callers in files such as this one. Null stands for any
  // text.
  bool may_be_called_from(const std::string& path, const grammar::Document* text) const;

 private:
  struct FileState;

  Source source_;
  AnalysisInputs inputs_;
  std::shared_ptr<FileState> file_state_;
  mutable std::shared_ptr<const analysis::Analysis> analysis_;  // set under the driver's lock
  mutable std::atomic<bool> is_analysed_ = false;
};

// The TVM version that the file is read as, and why.
VersionChoice version_in_use(const Snapshot& snapshot);

}  // namespace tvmscript::server
