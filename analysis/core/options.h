// What an analysis is told besides the text.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grammar/document.h"
#include "grammar/spreading.h"
#include "ir/version.h"

namespace tvmscript::analysis {

namespace python {
class Outline;
}

struct LoadedModule {
  std::string path;
  std::shared_ptr<const grammar::Document> document;
  // For all importers to share. Without it, each makes its own.
  std::shared_ptr<const python::Outline> outline;
};

// Finds the module that the file at `importer` imports as `module`: "a.b", or "..a" if relative.
// Several threads may call it at once.
using Loader =
    std::function<std::optional<LoadedModule>(std::string_view importer, std::string_view module)>;

struct Options {
  std::optional<ir::Version> configured_version;  // from flags or settings
  std::optional<ir::Version> installed_version;
  std::string example_values;  // as `--bind` takes them: "d=128,dtype=float16"
  std::string path;            // of the document, for `loader`
  std::string target;          // for kernels that name none
  Loader loader;
  grammar::Parallel parallel;
  bool allows_omissions = false;     // in notebooks and documents, `...` stands for code left out
  bool records_occurrences = false;  // only editor features need them
  // A Relax function of at least so many statements is revised by statement after an edit.
  uint32_t long_function_size = 400;
};

}  // namespace tvmscript::analysis
