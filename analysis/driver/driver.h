// Follows one file from version to version, and redoes the functions that each edit reaches.
#pragma once

#include <memory>

#include "analysis/core/cancellation.h"
#include "analysis/driver/analysis.h"
#include "analysis/python/imported_files.h"

namespace tvmscript::analysis {

// One thread at a time may use it. What it gives may be read by any, for as long as they like.
class Driver {
 public:
  // Adds diagnostics to a finished analysis, before they are sorted and filtered.
  using Amendment = void (*)(const Options&, Analysis&);

  explicit Driver(Options options, Amendment amend = nullptr, python::ImporterSearch search = {});
  ~Driver();

  // Throws `Cancelled` once `stop` is stopped. The next call then starts from the last analysis
  // that was finished.
  std::shared_ptr<const Analysis> update(const std::shared_ptr<const grammar::Document>& document,
                                         const StopToken& stop = {});
  // The analysis that the last update has replaced. Taking it apart costs a tenth of an update, so
  // the caller chooses when.
  std::shared_ptr<const void> take_replaced();

 private:
  struct State;

  std::shared_ptr<State> state_;
};

}  // namespace tvmscript::analysis
