// Comparing files on disk: two of them, or the dumps of a whole pipeline.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/dumps/comparison.h"

namespace tvmscript::server::dumps {

// Makes the snapshot of a file, without analysing it. Any thread may call it.
using Reader = std::function<std::unique_ptr<const Snapshot>(const std::string& path)>;

Comparison compare_files(const std::string& before, const std::string& after, const Reader& read);

struct Pass {
  std::string name;
  std::string path;
  // The dump that it is compared with. Empty for the first of a module, and after a failure.
  std::string base;
  Comparison comparison;  // without its replacements
  std::string failure;
  bool is_change = false;  // it differs from its base, or follows other dumps without one
};

// The files that TVM's `DumpIR` wrote into `folder`, in order. `input`, unless it is empty, is the
// module before the first pass. Throws a `Failure` if the folder has no such files.
std::vector<Pass> compare_passes(const std::string& input, const std::string& folder,
                                 const Reader& read);

}  // namespace tvmscript::server::dumps
