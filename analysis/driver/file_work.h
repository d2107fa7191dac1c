// The work on all scripts of one version of a file.
#pragma once

#include <memory>
#include <vector>

#include "analysis/driver/analysis.h"
#include "analysis/driver/script_work.h"

namespace tvmscript::analysis {

class FileWork final : public ScriptList {
 public:
  // `earlier` and `change` are null for a cold analysis.
  FileWork(const File& file, const std::vector<Script>& scripts, const Analysis* earlier,
           const Change* change);

  // Changes a long function of the earlier analysis in place, if the edit lies within one. True if
  // it has touched that analysis, which is then unfit to be read.
  bool revise_long_function();
  std::vector<std::shared_ptr<const ScriptResult>> run();

  const Script& script(size_t index) const override { return scripts_[index]; }
  std::optional<size_t> index_of(const grammar::Line* definition) const override;
  std::shared_ptr<const ScriptResult> result(size_t index) override;

 private:
  struct Slot {
    Reuse reuse;
    std::shared_ptr<const ScriptResult> kept;
    std::unique_ptr<ScriptWork> work;
  };

  void find_earlier_results();
  void plan(size_t index);
  void run_in_parallel();

  const File& file_;
  const std::vector<Script>& scripts_;
  const Analysis* earlier_;
  const Change* change_;
  std::vector<Slot> slots_;
};

}  // namespace tvmscript::analysis
