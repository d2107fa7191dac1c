// Writes or hides types and respells calls, keeping only the edits that leave the IR as it is.
#include "server/features/respelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/driver/analysis.h"
#include "analysis/driver/vocabulary.h"
#include "analysis/relax/type_relations.h"
#include "ir/structure.h"
#include "printer/respelling/respelling.h"
#include "server/features/scripts.h"

namespace tvmscript::server {
namespace {

using analysis::Script;

// Each trial analyses the file again. A change that has not passed one by then is left out.
constexpr int most_trials = 100;

// Those that the script itself defines: a module may also take one in from elsewhere.
std::vector<const ir::Function*> functions_of(const Script& script) {
  if (script.function != nullptr) return {script.function};
  std::vector<const ir::Function*> functions;
  if (script.module == nullptr) return functions;
  for (const ir::Module::Member& member : script.module->members) {
    const auto header = script.definition.document().statement_of(member.function->span.line);
    if (header && header.parent() == script.definition &&
        std::ranges::count(functions, member.function) == 0) {
      functions.push_back(member.function);
    }
  }
  return functions;
}

// For each script, its IR and what is wrong with it.
std::vector<std::string> printed_results(const analysis::Analysis& analysis) {
  const printer::PrintOptions options{.version = analysis.version,
                                      .vocabulary = analysis::vocabulary()};
  std::vector<std::string> all;
  auto diagnostic = analysis.diagnostics.begin();
  for (const Script& script : analysis.scripts) {
    std::string text = fmt::format("{} {}\n", script.has_errors, script.unknown.has_value());
    // Either form may keep something that the other leaves out.
    const auto add = [&](const auto* definition) {
      if (definition == nullptr) return;
      ir::StructureWriter structure;
      structure.write(*definition);
      text += structure.bytes + printer::print_script(*definition, options);
    };
    add(script.module);
    add(script.function);
    const uint32_t end = script.definition.range_with_body().end;
    for (; diagnostic != analysis.diagnostics.end() &&
           analysis.document->range(diagnostic->span)->begin <= end;
         ++diagnostic) {
      if (diagnostic->severity != analysis::Severity::hint) text += diagnostic->rule->code;
    }
    all.push_back(std::move(text));
  }
  return all;
}

// One script's changes, halved until each part has either passed or is a single one that fails.
struct Sieve {
  std::vector<std::span<const printer::Change>> passed;
  std::vector<std::span<const printer::Change>> waiting;  // the last is on trial

  void judge(bool has_passed) {
    const std::span<const printer::Change> batch = waiting.back();
    waiting.pop_back();
    if (has_passed) {
      passed.push_back(batch);
    } else if (batch.size() > 1) {
      waiting.push_back(batch.subspan(batch.size() / 2));
      waiting.push_back(batch.first(batch.size() / 2));
    }
  }
};

Edits edits_of(std::span<const Sieve> sieves) {
  Edits edits;
  std::set<std::pair<uint32_t, std::string_view>> seen;
  const auto add = [&](std::span<const printer::Change> batch) {
    for (const printer::Change& change : batch) {
      for (const grammar::Edit& edit : change) {
        if (seen.emplace(edit.range.begin, edit.text).second) edits.push_back(edit);
      }
    }
  };
  for (const Sieve& sieve : sieves) {
    std::ranges::for_each(sieve.passed, add);
    if (!sieve.waiting.empty()) add(sieve.waiting.back());
  }
  std::ranges::stable_sort(edits, {}, [](const grammar::Edit& edit) {
    return std::pair(edit.range.begin, edit.range.end);
  });
  return edits;
}

// Returns only edits that have been analysed together and found to change no script.
Edits sift(const Snapshot& snapshot, std::span<const std::vector<printer::Change>> changes) {
  std::vector<Sieve> sieves(changes.size());
  for (size_t index = 0; index < changes.size(); ++index) {
    if (!changes[index].empty()) sieves[index].waiting.emplace_back(changes[index]);
  }
  const std::vector<std::string> before = printed_results(snapshot.analysis());
  // New spellings must not have the file read as another version.
  auto settings = std::make_shared<Settings>(snapshot.settings());
  settings->tvm_version = version_in_use(snapshot);
  const AnalysisInputs inputs{settings, snapshot.inputs().modules};

  for (int trial = 0;; ++trial) {
    if (trial == most_trials) {
      for (Sieve& sieve : sieves) sieve.waiting.clear();
    }
    Edits edits = edits_of(sieves);
    if (edits.empty()) return edits;
    const std::vector<std::string> after =
        printed_results(Snapshot(snapshot.source().variant(edits), inputs).analysis());
    bool was_on_trial = false;
    bool has_more = false;
    for (size_t index = 0; index < sieves.size(); ++index) {
      if (sieves[index].waiting.empty()) continue;
      sieves[index].judge(after.size() == before.size() && after[index] == before[index]);
      was_on_trial = true;
      has_more |= !sieves[index].waiting.empty();
    }
    if (after == before && !has_more) return edits;
    if (!was_on_trial) return {};
  }
}

}  // namespace

Edits respelling_edits(const Snapshot& snapshot, Annotations annotations, Spelling spelling,
                       const printer::FormatOptions& layout) {
  if (annotations == Annotations::keep && spelling == Spelling::keep) return {};
  const analysis::Analysis& analysis = snapshot.analysis();
  ir::Arena arena;
  const auto covers = [&arena](const ir::Type* annotation, const ir::Type* type) {
    return analysis::relax::fit(arena, annotation, type) == analysis::relax::Fit::covered;
  };
  std::vector<grammar::Statement> definitions;
  for (const Script& script : analysis.scripts) definitions.push_back(script.definition);
  const auto statements = printer::open_statements(snapshot.document(), definitions, layout);

  std::vector<std::vector<printer::Change>> changes(analysis.scripts.size());
  for (size_t index = 0; index < changes.size(); ++index) {
    const Script& script = analysis.scripts[index];
    // What holds for example values need not hold for the script.
    if (!script.assumptions.empty()) continue;
    const printer::RespellOptions options{
        .annotations = static_cast<printer::Annotations>(annotations),
        .is_canonical = spelling == Spelling::canonical,
        .spelling = author_spelling(snapshot, script.definition.range().begin),
        .includes_kernels = !script.has_errors && !script.unknown,
        .covers = covers};
    changes[index] = printer::respell(functions_of(script), statements[index], options);
  }
  if (std::ranges::all_of(changes, [](const auto& own) { return own.empty(); })) return {};
  return sift(snapshot, changes);
}

}  // namespace tvmscript::server
