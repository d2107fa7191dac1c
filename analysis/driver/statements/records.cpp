#include "analysis/driver/statements/records.h"

namespace tvmscript::analysis::statements {

void Records::add_reader(const Occurrence& use) {
  const Definition* definition = use.definition;
  if (definition == nullptr) return;
  const bool is_variable =
      definition->value.expression() != nullptr || definition->value.is_opaque();
  if (!is_variable || find(definition->span.line) == nullptr) return;
  std::vector<const grammar::Line*>& lines = readers[definition];
  if (lines.empty() || lines.back() != use.span.line) lines.push_back(use.span.line);
}

std::vector<Diagnostic> Records::all_diagnostics() const {
  std::vector<Diagnostic> all = fixed_diagnostics;
  for (const auto& [line, found] : reports) {
    all.insert(all.end(), found.diagnostics.begin(), found.diagnostics.end());
  }
  return all;
}

}  // namespace tvmscript::analysis::statements
