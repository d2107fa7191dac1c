// Checks the scripts of factories and tests again, at the values that their project gives them.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "analysis/driver/analysis.h"
#include "analysis/driver/script_work.h"
#include "analysis/driver/specialization.h"

namespace tvmscript::analysis {

class Specializer {
 public:
  // Finds the runs of each script, or takes them over. `earlier` and `change` are null for a cold
  // analysis.
  Specializer(const File& file, ScriptList& scripts, const Analysis& analysis,
              const Analysis* earlier, const Change* change);

  // Gives `Analysis::specializations`. It also calls `general`, which lowers the scripts for any
  // values: neither needs the other, so in an editor a spare core hides this work.
  std::vector<std::shared_ptr<const Specializations>> run(const std::function<void()>& general);

 private:
  struct Task {
    size_t script = 0;
    Specializations* owner = nullptr;
    size_t run = 0;
    std::unique_ptr<ScriptWork> work;
    python::Dependencies dependencies;
  };

  std::shared_ptr<const Specializations> plan(size_t index,
                                              std::shared_ptr<const RunSearch> search);
  std::unique_ptr<ScriptWork> work_for(const Task& task) const;
  void finish(Task& task) const;

  const File& file_;
  ScriptList& scripts_;
  std::vector<std::shared_ptr<const Specializations>> all_;
  std::vector<Task> tasks_;
  size_t bytes_ = 0;
};

// One for each fault that shows only at some values, however many calls give such values.
void add_specialized_diagnostics(Analysis& analysis);

}  // namespace tvmscript::analysis
