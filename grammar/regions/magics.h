// Makes a notebook cell or a block of a document into plain Python that can stand among others.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tvmscript::grammar {

// `lines` come without line ends. The result has as many lines: shell escapes and magics are
// replaced, and triple quotes that never close cannot reach into the next cell. Nothing when the
// lines are not Python: a cell for another program, or a transcript with `>>>`.
std::optional<std::vector<std::string>> as_plain_python(std::vector<std::string> lines);

}  // namespace tvmscript::grammar
