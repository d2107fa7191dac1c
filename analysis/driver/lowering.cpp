#include "analysis/driver/lowering.h"

#include "analysis/driver/dialects.h"
#include "analysis/driver/statements/revision.h"
#include "analysis/python/host.h"

namespace tvmscript::analysis {

FunctionResult::FunctionResult() = default;
FunctionResult::~FunctionResult() = default;

Lowering::Lowering(const File& file, FunctionResult& result)
    : outline(file.outline),
      result(result),
      session(file.options, file.imports),
      context(outline->document(), result.arena, file.version, session, all_frontends()) {
  result.document = outline->shared_document();
  session.main_module = &python::host_module_of(context, *outline);
  session.is_dump = file.is_dump;
  context.stop = file.stop;
  if (file.options.records_occurrences) context.occurrences = &result.occurrences;
}

void Lowering::enter(grammar::Statement script) {
  session.script = script;
  for (grammar::Statement around = script; around; around = around.parent()) {
    session.dependencies.add_header(around);
  }
  context.function_name = script.node().name().span();
  context.scope = context.arena.make<Scope>(session.main_module->scope_at(context, script));
}

void Lowering::finish() {
  for (Diagnostic& diagnostic : context.reports.diagnostics) context.place_in_source(diagnostic);
  result.reports = std::move(context.reports);
  result.expansion_counts = std::move(session.expansion_counts);
  session.dependencies.sort();
  result.dependencies = std::move(session.dependencies);
  for (const auto& [line, occurrences] : result.occurrences.by_line()) {
    for (const Occurrence& occurrence : occurrences) {
      if (occurrence.is_definition() && occurrence.definition->use_count == 0) {
        result.unused_definitions.insert(occurrence.definition);
      }
    }
  }
}

Value bound_value_of(const Script& script, const ir::Module* module, const ir::Function* function) {
  const grammar::Decorators decorators = script.definition.decorators();
  // Another decorator may replace the script by anything, and a `T.jit` is no function yet.
  if (decorators.front() != decorators.back() || script.kind == DecoratorKind::jit_function) {
    return {};
  }
  return module != nullptr ? Value(module) : Value(function);
}

}  // namespace tvmscript::analysis
