// A script under the values that its project gives to the functions and loops around it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "analysis/core/diagnostic.h"
#include "analysis/python/dependencies.h"

namespace tvmscript::analysis {

struct Analysis;
struct RunSearch;
struct ScriptResult;

struct GivenValue {
  std::string name;
  std::string text;
  std::string identity;  // of the variable together with its value
};

// Where values come from.
struct Origin {
  struct Step {
    grammar::Span span;
    std::string what;  // "the call make(128)"
  };

  // From the script outwards. The last one is the source of the values, and the others pass them
  // on.
  std::vector<Step> steps;
};

struct Specialization {
  std::vector<GivenValue> values;
  std::vector<Origin> origins;
  std::vector<Diagnostic> diagnostics;
};

// Those of one script. Versions of a document share them while no edit reaches what they have read.
struct Specializations {
  std::shared_ptr<const grammar::Document> document;
  std::vector<Specialization> all;
  std::shared_ptr<const RunSearch> search;
  python::Dependencies dependencies;  // of the lowerings
  bool names_lines = false;           // false where the document's lines are not those of its file

  // The first few with their occurrences of names, for hover. Few keystrokes are followed by one,
  // so they are lowered again when first asked for.
  using Results = std::vector<std::shared_ptr<const ScriptResult>>;
  const Results& shown_results() const;
  std::function<Results()> lower_shown;

 private:
  mutable std::once_flag is_shown_;
  mutable Results shown_;
};

// "d=128, from the call make(128) on line 12".
std::string describe(const Analysis& analysis, const Specializations& owner,
                     const Specialization& specialization);

}  // namespace tvmscript::analysis
