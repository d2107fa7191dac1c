// Spellings that belong to another version of TVM.
#pragma once

#include <string_view>

#include "analysis/context.h"

namespace tvmscript::analysis {

// Each reports a spelling that other versions have and the current one lacks, naming its
// counterpart. They give false, and report nothing, for any other spelling.
bool report_other_version(Context& context, const Name& name, grammar::Node node);
bool report_other_version(Context& context, const Keyword& keyword);

// For a keyword of another version that the callee accepts, but does not read.
void warn_of_ignored_keyword(Context& context, const Keyword& keyword);

// Reports the imports at the top of `document` that the current version lacks.
void check_import_versions(Context& context, const grammar::Document& document);

}  // namespace tvmscript::analysis
