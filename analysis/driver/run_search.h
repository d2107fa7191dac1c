// Finds the runs of host code that get to a script with values that we can tell.
#pragma once

#include <memory>
#include <vector>

#include "analysis/driver/change.h"
#include "analysis/driver/lowering.h"
#include "analysis/driver/specialization.h"
#include "analysis/python/choices.h"

namespace tvmscript::analysis {

struct FoundRun {
  std::vector<python::Choice> choices;
  std::vector<GivenValue> values;
  std::vector<Origin> origins;
};

// What a search has found, and from what.
struct RunSearch {
  std::shared_ptr<const grammar::Document> document;  // of the statements in the choices
  std::vector<python::Input> inputs;
  size_t most = 0;
  // None has only values that another has too.
  std::vector<FoundRun> runs;
  python::Dependencies dependencies;

  // Whether the edit leaves the runs as they are, as typing in a kernel does.
  bool survives(const Change& change) const;
  // The choices of a run, with the statements of a later version for which the search holds.
  std::vector<python::Choice> choices_in(const grammar::Document& later, const FoundRun& run) const;
};

// Whether the edit is of one line in a script, and leaves it with the variables that it had of the
// Python around `script`.
bool keeps_inputs(const Change& change, const python::Outline& outline, grammar::Statement script);

// Finds at most `most` runs. `earlier` is null, or has survived each edit since it was made; it is
// given back if the script still reads the same inputs.
std::shared_ptr<const RunSearch> find_runs(const File& file, grammar::Statement script, size_t most,
                                           std::shared_ptr<const RunSearch> earlier);

}  // namespace tvmscript::analysis
