#include "analysis/driver/driver.h"

#include <algorithm>
#include <tuple>

#include "analysis/core/versions.h"
#include "analysis/driver/discovery.h"
#include "analysis/driver/file_work.h"
#include "analysis/driver/foreign_kernels.h"
#include "analysis/driver/host_evaluator.h"
#include "analysis/driver/specializer.h"
#include "analysis/driver/statements/revision.h"
#include "analysis/driver/version_detection.h"
#include "analysis/python/directives.h"
#include "analysis/python/imports.h"
#include "analysis/python/missing_imports.h"
#include "grammar/spreading.h"

namespace tvmscript::analysis {
namespace {

using grammar::Document;
using grammar::Statement;

// A result keeps the version of the text that it was made from. Past so many, all start afresh.
constexpr size_t most_kept_versions = 32;

// Puts them in text order. A macro that is wrong in itself is reported once, not for each call.
void sort_diagnostics(const Document& document, std::vector<Diagnostic>& diagnostics) {
  std::erase_if(diagnostics, [&](const Diagnostic& found) { return !document.range(found.span); });
  const auto place = [&](const Diagnostic& diagnostic) {
    const grammar::Range range = *document.range(diagnostic.span);
    return std::tuple(range.begin, range.end, diagnostic.rule->code);
  };
  std::ranges::stable_sort(diagnostics, {}, place);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, place).begin(), diagnostics.end());
}

uint32_t silent_spellings_in(std::span<const Statement> statements, ir::Version version) {
  uint32_t count = 0;
  for (const Statement each : statements) {
    count += count_silent_spellings(each.document(), {each.index(), each.index() + 1}, version);
  }
  return count;
}

// Whether the file's spellings surely tell the version that they told.
bool keeps_spellings(const Analysis& earlier, const Analysis& later, const Change& change) {
  const auto marks = [](const Analysis& analysis, std::span<const Statement> statements) {
    std::vector<std::string_view> all;
    for (const Statement statement : statements) {
      const Script* script = analysis.script_of(statement);
      if (script == nullptr && statement.parent()) continue;
      const Aliases aliases = script != nullptr ? script->aliases : Aliases();
      std::ranges::copy(version_marks(statement, aliases), std::back_inserter(all));
    }
    return all;
  };
  const auto is_alike = [](const Script& old, const Script& now) {
    return old.aliases == now.aliases;
  };
  // With the same nesting a definition keeps its index, and else it keeps its line.
  const auto is_same = [&](const Script& old, const Script& now) {
    return is_alike(old, now) &&
           (change.shared.has_same_nesting ? old.definition.index() == now.definition.index()
                                           : &old.definition.line() == &now.definition.line());
  };
  // Such a statement takes its body along, which is not listed as changed.
  const auto enters_or_leaves_script = [&](Statement now) {
    const Statement old = earlier.document->statement_of(&now.line());
    return old && (earlier.script_of(old) == nullptr) != (later.script_of(now) == nullptr);
  };
  return std::ranges::equal(earlier.scripts, later.scripts, is_same) &&
         std::ranges::none_of(change.fresh, enters_or_leaves_script) &&
         marks(earlier, change.gone) == marks(later, change.fresh);
}

void add_results(Analysis& analysis) {
  const bool has_bad_import = !analysis.diagnostics.empty();
  for (size_t index = 0; index < analysis.scripts.size(); ++index) {
    const ScriptResult& result = *analysis.results[index];
    Script& script = analysis.scripts[index];
    script.module = result.module;
    script.function = result.function;
    script.unknown = result.reports.unknown;
    script.assumptions = result.reports.assumptions;
    script.has_errors = result.has_errors || has_bad_import;
    std::ranges::copy(result.reports.diagnostics, std::back_inserter(analysis.diagnostics));
    analysis.value_count += result.reports.value_count;
    analysis.typed_value_count += result.reports.typed_value_count;
    if (!result.has_foreign_lines) continue;
    for (const ScriptResult::Part& part : result.parts) {
      if (part->has_foreign_lines) analysis.results_with_foreign_lines.push_back(part.get());
    }
  }
}

std::vector<Diagnostic> check_imports(const File& file) {
  FunctionResult result;
  Lowering lowering(file, result);
  python::check_import_versions(lowering.context, file.outline->document());
  lowering.finish();
  return std::move(result.reports.diagnostics);
}

}  // namespace

// Every analysis shares it, since their results point into the options and the imported files.
struct Driver::State {
  State(Options chosen, Amendment amend, python::ImporterSearch search)
      : options(std::move(chosen)), amend(amend), imports(options.loader, std::move(search)) {}

  struct Version {
    Analysis analysis;
    Discovery discovery;
    std::vector<Diagnostic> import_diagnostics;
    bool is_dump = false;
    bool may_have_schedules = false;
  };

  // What a reader's pointer owns.
  struct Lease {
    Lease(std::shared_ptr<State> state, std::shared_ptr<const Version> version)
        : state(std::move(state)), version(std::move(version)) {
      ++this->state->reader_count;
    }
    Lease(const Lease&) = delete;
    ~Lease() { --state->reader_count; }

    std::shared_ptr<State> state;
    std::shared_ptr<const Version> version;
  };

  std::shared_ptr<const Version> analyze(const std::shared_ptr<const Document>& document,
                                         StopToken stop);
  void choose_version(Version& next, const Version* earlier, const Change* change) const;

  const Options options;
  const Amendment amend;
  python::ImportedFiles imports;
  std::shared_ptr<const Version> latest;
  std::shared_ptr<const Version> replaced;
  std::vector<std::weak_ptr<const Document>> kept_versions;
  std::atomic<int> reader_count = 0;
};

void Driver::State::choose_version(Version& next, const Version* earlier,
                                   const Change* change) const {
  Analysis& analysis = next.analysis;
  const auto is_top = [](Statement statement) { return !statement.parent(); };
  const bool keeps_top = earlier != nullptr && std::ranges::none_of(change->gone, is_top) &&
                         std::ranges::none_of(change->fresh, is_top);
  next.is_dump = keeps_top ? earlier->is_dump : is_dump(*analysis.document);
  if (options.configured_version) {
    analysis.version = *options.configured_version;
    analysis.version_source = VersionSource::configured;
  } else if (earlier != nullptr && next.is_dump == earlier->is_dump &&
             (keeps_top || !next.is_dump) &&
             keeps_spellings(earlier->analysis, analysis, *change)) {
    analysis.version = earlier->analysis.version;
    analysis.version_source = earlier->analysis.version_source;
  } else {
    std::tie(analysis.version, analysis.version_source) =
        detect_version(*analysis.document, analysis.scripts, options.installed_version);
  }
}

std::shared_ptr<const Driver::State::Version> Driver::State::analyze(
    const std::shared_ptr<const Document>& document, StopToken stop) {
  std::erase_if(kept_versions, [](const auto& version) { return version.expired(); });
  std::shared_ptr<const Version> earlier =
      kept_versions.size() > most_kept_versions ? nullptr : latest;
  std::optional<Change> change;
  if (earlier != nullptr) change = find_change(*earlier->analysis.document, *document);
  if (!change) earlier = nullptr;

  auto next = std::make_shared<Version>();
  Analysis& analysis = next->analysis;
  analysis.document = document;
  analysis.outline = earlier != nullptr ? std::make_shared<python::Outline>(
                                              document, *earlier->analysis.outline, change->parts)
                                        : std::make_shared<python::Outline>(options.path, document);
  File file{options, imports, analysis.outline, ir::newest_version, false, std::move(stop)};
  next->discovery =
      earlier != nullptr ? discover_again(file, earlier->discovery, *change) : discover(file);
  analysis.scripts = next->discovery.scripts;
  const auto choose = [&] { choose_version(*next, earlier.get(), change ? &*change : nullptr); };
  if (earlier != nullptr || analysis.scripts.empty()) {
    choose();
  } else {
    // The first script is enough, since choosing takes a small part of the time that parsing does.
    grammar::parse_meanwhile(file.options.parallel, analysis.scripts.front().definition, choose);
  }
  file.version = analysis.version;
  file.is_dump = next->is_dump;
  if (earlier != nullptr &&
      (earlier->analysis.version != file.version || earlier->is_dump != file.is_dump ||
       earlier->analysis.scripts.empty())) {
    earlier = nullptr;
  }
  if (analysis.scripts.empty()) return next;

  FileWork work(file, analysis.scripts, earlier ? &earlier->analysis : nullptr,
                earlier ? &*change : nullptr);
  if (earlier != nullptr) {
    next->import_diagnostics = earlier->import_diagnostics;
    analysis.silent_spelling_count = earlier->analysis.silent_spelling_count +
                                     silent_spellings_in(change->fresh, file.version) -
                                     silent_spellings_in(change->gone, file.version);
    // A revision in place cannot be undone, so the rest of this update must not be cancelled, and
    // nothing may start from the earlier version if it fails.
    const StopToken wanted = std::exchange(file.stop, {});
    latest = nullptr;
    if (reader_count > 0 || !work.revise_long_function()) {
      file.stop = wanted;
      latest = earlier;
    }
    if (change->parts.has_host_code()) {
      earlier->analysis.for_each_result([](const FunctionResult& result) {
        if (result.revisable != nullptr) result.revisable->note_host_change();
      });
    }
  } else {
    next->import_diagnostics = check_imports(file);
    analysis.silent_spelling_count =
        count_silent_spellings(*document, {0, document->statement_count()}, file.version);
  }
  Specializer specializer(file, work, analysis, earlier ? &earlier->analysis : nullptr,
                          earlier ? &*change : nullptr);
  next->may_have_schedules = earlier != nullptr
                                 ? earlier->may_have_schedules ||
                                       std::ranges::any_of(change->fresh, schedules::may_make_one)
                                 : schedules::may_have_one(*document);
  analysis.diagnostics = next->import_diagnostics;
  analysis.specializations = specializer.run([&] {
    analysis.results = work.run();
    add_results(analysis);
    if (!next->may_have_schedules) return;
    std::ranges::move(HostEvaluator(analysis).follow_schedules().diagnostics,
                      std::back_inserter(analysis.diagnostics));
  });
  analysis.imports = imports.all();
  add_specialized_diagnostics(analysis);
  if (amend != nullptr) amend(options, analysis);
  sort_diagnostics(*document, analysis.diagnostics);
  remove_suppressed(*document, analysis.diagnostics);
  remove_tilelang_diagnostics(*analysis.outline, analysis.diagnostics);
  merge_other_versions(analysis.diagnostics);
  python::merge_missing_imports(analysis.diagnostics);
  if (earlier == nullptr) kept_versions.clear();
  kept_versions.push_back(document);
  return next;
}

Driver::Driver(Options options, Amendment amend, python::ImporterSearch search)
    : state_(std::make_shared<State>(std::move(options), amend, std::move(search))) {}

Driver::~Driver() = default;

std::shared_ptr<const Analysis> Driver::update(const std::shared_ptr<const Document>& document,
                                               const StopToken& stop) {
  if (state_->latest == nullptr || state_->latest->analysis.document != document) {
    state_->replaced = nullptr;
    auto next = state_->analyze(document, stop);
    state_->replaced = std::exchange(state_->latest, std::move(next));
  }
  return {std::make_shared<State::Lease>(state_, state_->latest), &state_->latest->analysis};
}

std::shared_ptr<const void> Driver::take_replaced() { return std::move(state_->replaced); }

}  // namespace tvmscript::analysis
