// What has to change in a file for a newer TVM to read it as the older one did.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/driver/analysis.h"

namespace tvmscript::analysis::migration {

struct Change {
  enum class Kind : uint8_t {
    required,  // the newer version refuses the old spelling
    silent,    // it accepts it, with another meaning
    dormant,   // it ignores it, and the edit makes TVM rely on it again
    cosmetic,  // it accepts it, with the same meaning
    obstacle,  // there is no safe edit
  };

  Kind kind = Kind::required;
  grammar::Span span;  // empty in a comment
  std::string message;
  std::vector<grammar::Edit> edits;  // those of different changes never overlap
  bool is_in_script = false;
  // Its own function shows the version that it is from, whatever the rest of the file says.
  bool is_dated = false;
};

enum class Reach : uint8_t {
  scripts,
  whole_file,  // with its uses of TVM's Python API
};

// `source` holds the versions that the file may be written for. Where a meaning depends on which
// it is, that is an obstacle. A comment in text that is replaced moves above its statement.
std::vector<Change> plan(const std::shared_ptr<const grammar::Document>& document,
                         const Options& options, ir::Versions source, ir::Version target,
                         Reach reach = Reach::scripts);

// Puts plain pytest in the place of the helpers that `tvm.testing` has lost. It comes before
// `plan`, because it brings to light kernels that had no decorator. What it leaves, `plan` reports.
std::vector<Change> plan_test_helpers(const std::shared_ptr<const grammar::Document>& document,
                                      ir::Versions source, ir::Version target);

}  // namespace tvmscript::analysis::migration
