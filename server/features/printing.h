// Scripts and types as TVM prints them.
#pragma once

#include <optional>
#include <string>

#include "server/features/diagnostics.h"

namespace tvmscript::ir {
struct Type;
}

namespace tvmscript::server {

struct Printed {
  std::string text;
  // Why some scripts are missing from the text.
  std::vector<Diagnostic> obstacles;
};

// Every script, or with an offset only the one there. `annotations` is `all` or `minimal`.
Printed print_scripts(const Snapshot& snapshot, Annotations annotations,
                      std::optional<uint32_t> offset = {});

// `type` in the spelling of the script at `offset`. Opaque parts are shown by their names.
std::string type_text(const Snapshot& snapshot, const ir::Type* type, uint32_t offset);
// The same, if it can stand there as an annotation.
std::optional<std::string> annotation_text(const Snapshot& snapshot, const ir::Type* type,
                                           uint32_t offset);

}  // namespace tvmscript::server
