// Runs the searches for faults on a kernel, and reports what they find.
#include "analysis/checks/faults/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"
#include "analysis/checks/faults/samples.h"
#include "grammar/document.h"

namespace tvmscript::analysis::checks {
namespace {

// What the kernel's decorator calls the module of TensorIR.
std::string_view module_alias(const grammar::Statement& definition) {
  for (const grammar::Statement decorator : definition.decorators()) {
    const std::string_view text = decorator.line().text();
    for (const std::string_view name : {".prim_func", ".jit"}) {
      if (const size_t end = text.find(name); end != std::string_view::npos)
        return text.substr(1, end - 1);
    }
  }
  return "T";
}

// Not inside a macro, whose other callers may not all reach the barrier.
void offer_barrier(const grammar::Document& document, const ir::PrimFunction& kernel,
                   const Fault& finding, Diagnostic& diagnostic) {
  const grammar::Line* line = finding.barrier_place->statement->span.line;
  const grammar::Statement statement = document.statement_of(line);
  grammar::Statement definition = statement;
  while (definition && definition.header() != grammar::Kind::function_definition)
    definition = definition.parent();
  if (!definition || &definition.line() != kernel.span.line || line->text().starts_with("elif"))
    return;
  const uint32_t begin = statement.range().begin;
  const uint32_t row = document.position(begin, grammar::Encoding::utf8).line;
  const std::string indentation = document.slice({document.line_range(row).begin, begin});
  if (indentation.find_first_not_of(" \t") != std::string::npos) return;
  diagnostic.fix("Insert a barrier", {{line},
                                      fmt::format("{}.{}\n{}", module_alias(definition),
                                                  finding.barrier_call, indentation)});
}

// A dump cannot be run, and the fault is not its reader's to mend there. So it is only pointed out,
// unless the text alone shows it.
void report(const Checker& checker, const ir::PrimFunction& kernel, std::vector<Fault> findings) {
  Reporter& reporter = checker.reporter;
  for (Fault& finding : findings) {
    Diagnostic& found = finding.diagnostic;
    const bool is_plain = finding.is_at_fixed_sizes || found.rule == &rules::float_index;
    const Severity severity = checker.is_dump && !is_plain ? Severity::hint : found.severity;
    Diagnostic& diagnostic =
        reporter.report(*found.rule, severity, found.span, std::move(found.message));
    diagnostic.notes.insert(diagnostic.notes.end(), found.notes.begin(), found.notes.end());
    if (finding.barrier_place) offer_barrier(*reporter.document, kernel, finding, diagnostic);
  }
}

}  // namespace

void check_overruns(const Checker& checker, const ir::PrimFunction& kernel) {
  const KernelOutline outline(kernel);
  report(checker, kernel, Samples(kernel, outline, checker.stop).run(find_overruns));
}

void check_faults(const Checker& checker, const ir::PrimFunction& kernel) {
  const KernelOutline outline(kernel);
  Samples samples(kernel, outline, checker.stop);
  std::vector<Fault> overruns = samples.run(find_overruns);
  Search misfits(samples.general().model, checker.stop);
  find_misfit_indices(misfits);
  // A witness says more than a guard that is off by one.
  std::erase_if(misfits.findings, [&](const Fault& finding) {
    return std::ranges::count(overruns, finding.subject, &Fault::subject) > 0;
  });
  report(checker, kernel, std::move(overruns));
  report(checker, kernel, std::move(misfits.findings));
  // A statement with an error is missing from the IR, and may be the write or the barrier.
  if (checker.reporter.error_count() > 0) return;
  report(checker, kernel, std::move(samples.general().refused_barriers));
  for (const Pass pass : {find_divergent_barriers, find_races, find_unwritten_reads})
    report(checker, kernel, samples.run(pass));
  if (std::ranges::none_of(samples.general().model.accesses, &Access::is_tile)) return;
  for (const Pass pass : {find_tile_races, find_unwritten_accumulators})
    report(checker, kernel, samples.run(pass));
}

}  // namespace tvmscript::analysis::checks
