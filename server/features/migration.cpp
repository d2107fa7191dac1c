// Plans a migration, and checks its result as the target version would read it.
#include "server/features/migration.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/core/rules.h"
#include "analysis/driver/version_detection.h"
#include "analysis/migration/migration.h"
#include "analysis/python/directives.h"
#include "analysis/python/outline.h"
#include "printer/formatter/equivalence.h"
#include "server/system/failure.h"
#include "server/text/composition.h"

namespace tvmscript::server {
namespace {

using grammar::Range;

// A version that is set or installed tells where the file comes from only if it is older than the
// target: most people upgrade first, and migrate then. Nor does it overrule a newer spelling, so a
// second run changes nothing.
ir::Versions source_of(const Snapshot& snapshot, ir::Versions spelled, ir::Version target) {
  const Settings& settings = snapshot.settings();
  if (settings.tvm_version) {
    const ir::Version set = settings.tvm_version->version;
    const ir::Version version = set < target ? std::max(set, spelled.first) : spelled.last;
    return {version, version};
  }
  const auto& installed = settings.installed_version;
  if (installed && installed->version < target && spelled.contains(installed->version)) {
    return {installed->version, installed->version};
  }
  return spelled;
}

// The place that `offset` had before the edits. Inside new text, that is the start of its edit.
uint32_t offset_before(const Edits& edits, const EditMap& map, uint32_t offset) {
  const std::vector<Range>& written = map.written();
  const auto next = std::ranges::lower_bound(written, offset, {}, &Range::begin);
  if (next == written.begin()) return offset;
  const Range now = *std::prev(next), old = edits[next - written.begin() - 1].range;
  return offset < now.end ? old.begin : old.end + (offset - now.end);
}

Diagnostic obstacle(Range range, std::string message) {
  return {range, Level::error, std::string(analysis::rules::other_version.code),
          std::move(message)};
}

Snapshot read_as(const Snapshot& snapshot, Source source, ir::Version version) {
  auto settings = std::make_shared<Settings>(snapshot.settings());
  settings->tvm_version = {version};
  return {std::move(source), {std::move(settings), snapshot.inputs().modules}};
}

// Adds the errors that the scripts have in `target`, and did not have before. One that has an
// obstacle already would mostly repeat it.
void add_new_errors(const Snapshot& snapshot, ir::Version source, const Snapshot& after,
                    Migrated& migrated) {
  const Snapshot before = read_as(snapshot, snapshot.source(), source);
  const ir::Version target = after.analysis().version;
  const EditMap map(migrated.edits);
  const auto line_of = [&](uint32_t offset) {
    return snapshot.document().position(offset, grammar::Encoding::utf8).line;
  };
  std::set<std::pair<const analysis::Rule*, uint32_t>> old_errors;
  for (const analysis::Diagnostic& old : before.analysis().diagnostics) {
    if (old.severity != analysis::Severity::error) continue;
    old_errors.emplace(old.rule, line_of(snapshot.document().range(old.span).value().begin));
  }
  std::set<uint32_t> reported;
  for (const Diagnostic& known : migrated.obstacles) reported.insert(line_of(known.range.begin));
  for (const analysis::Diagnostic& found : after.analysis().diagnostics) {
    if (found.severity != analysis::Severity::error) continue;
    const Range now = after.document().range(found.span).value();
    const Range range{offset_before(migrated.edits, map, now.begin),
                      offset_before(migrated.edits, map, now.end)};
    const bool was_there = old_errors.contains({found.rule, line_of(range.begin)});
    if (found.rule == &analysis::rules::syntax_error && !was_there) {
      throw Failure(fmt::format("{}: line {} would no longer parse, so nothing was changed",
                                snapshot.source().path(), snapshot.source().place(range).line));
    }
    if (was_there && found.rule != &analysis::rules::other_version) continue;
    if (!reported.insert(line_of(range.begin)).second) continue;
    migrated.obstacles.push_back(
        obstacle(range, found.rule == &analysis::rules::other_version
                            ? found.message
                            : fmt::format("in TVM {}, {}", ir::to_string(target), found.message)));
  }
}

Migrated collect(const grammar::Document& document,
                 std::vector<analysis::migration::Change> changes) {
  Migrated migrated;
  std::vector<analysis::Diagnostic> left;
  std::set<std::pair<const grammar::Line*, std::string>> seen;
  for (analysis::migration::Change& change : changes) {
    std::ranges::move(change.edits, std::back_inserter(migrated.edits));
    if (change.kind != analysis::migration::Change::Kind::obstacle) continue;
    if (!seen.emplace(change.span.line, change.message).second) continue;
    left.push_back({&analysis::rules::other_version, analysis::Severity::error, change.span,
                    std::move(change.message)});
  }
  std::ranges::stable_sort(migrated.edits, {}, [](const grammar::Edit& edit) {
    return std::pair(edit.range.begin, edit.range.end);
  });
  if (!left.empty()) analysis::remove_suppressed(document, left);
  for (analysis::Diagnostic& found : left) {
    migrated.obstacles.push_back(
        obstacle(document.range(found.span).value_or(Range()), std::move(found.message)));
  }
  return migrated;
}

Source edited(const Snapshot& snapshot, const Edits& edits) {
  Source source = snapshot.source().variant(edits);
  if (const auto lost = lost_comment(snapshot.document(), *source.document())) {
    throw Failure(fmt::format("{}: the comment \"{}\" would be lost, so nothing was changed",
                              snapshot.source().path(), *lost));
  }
  return source;
}

Migrated migrate_spellings(const Snapshot& snapshot, ir::Version target) {
  const grammar::Document& document = snapshot.document();
  const std::vector<analysis::Script>& scripts = snapshot.analysis().scripts;
  const ir::Versions spelled = analysis::versions_spelled(document, scripts);
  ir::Versions source = source_of(snapshot, spelled, target);
  source.last = std::min(source.last, target);

  Migrated migrated =
      collect(document, analysis::migration::plan(snapshot.source().document(), {}, source, target,
                                                  analysis::migration::Reach::whole_file));
  const Snapshot after = read_as(snapshot, edited(snapshot, migrated.edits), target);
  if (!scripts.empty()) add_new_errors(snapshot, source.first, after, migrated);
  return migrated;
}

}  // namespace

Migrated migrate_scripts(const Snapshot& snapshot, ir::Version target) {
  const grammar::Document& document = snapshot.document();
  const std::vector<analysis::Script>& scripts = snapshot.analysis().scripts;
  if (scripts.empty() && document.text().find("tvm") == std::string_view::npos) return {};
  const ir::Versions spelled = analysis::versions_spelled(document, scripts);
  if (spelled.first > target) {
    const grammar::Statement first =
        scripts.empty() ? document.body().front() : scripts.front().definition;
    return {{},
            {obstacle(first ? first.range() : Range(),
                      fmt::format("this file has spellings of TVM {}; migration only goes upward",
                                  ir::to_string(spelled.first)))}};
  }
  Migrated migrated = collect(
      document, analysis::migration::plan_test_helpers(
                    snapshot.source().document(), source_of(snapshot, spelled, target), target));
  std::optional<Snapshot> prepared;
  if (!migrated.edits.empty()) {
    prepared.emplace(edited(snapshot, migrated.edits), snapshot.inputs());
  }
  Migrated rest = migrate_spellings(prepared ? *prepared : snapshot, target);
  if (prepared) {
    const EditMap map(migrated.edits);
    for (Diagnostic& found : rest.obstacles) found.range = map.back(found.range);
    rest.edits = map.followed_by(rest.edits, prepared->document().text());
  }
  migrated.edits = std::move(rest.edits);
  std::ranges::move(rest.obstacles, std::back_inserter(migrated.obstacles));
  std::ranges::stable_sort(migrated.obstacles, {},
                           [](const Diagnostic& found) { return found.range.begin; });
  return migrated;
}

ir::Version migration_target(const Settings& settings) {
  const auto& chosen = settings.tvm_version ? settings.tvm_version : settings.installed_version;
  return chosen ? chosen->version : ir::newest_version;
}

Edits migration_edits(const Snapshot& snapshot) {
  return migrate_scripts(snapshot, migration_target(snapshot.settings())).edits;
}

void follow_edits(Migrated& migrated) {
  const Edits& edits = migrated.edits;
  const EditMap map(edits);
  for (Diagnostic& obstacle : migrated.obstacles) {
    const Range range = obstacle.range;
    const auto moved = [&](uint32_t offset) {
      const auto next = std::ranges::partition_point(edits, [&](const grammar::Edit& edit) {
        return edit.range.end <= offset && edit.range.begin < range.end;
      });
      if (next == edits.begin()) return offset;
      return map.written()[next - edits.begin() - 1].end + (offset - std::prev(next)->range.end);
    };
    obstacle.range = {moved(range.begin), std::max(moved(range.begin), moved(range.end))};
  }
}

std::optional<std::string_view> lost_comment(const grammar::Document& before,
                                             const grammar::Document& after) {
  std::vector<std::string_view> kept = printer::comment_words(after, {0, after.size()});
  for (const Range header : analysis::python::commented_imports(before)) {
    const uint32_t line = before.position(header.begin, grammar::Encoding::utf8).line;
    std::ranges::copy(printer::comment_words(before, before.line_range(line)),
                      std::back_inserter(kept));
  }
  std::ranges::sort(kept);
  std::vector<std::string_view> lost;
  std::ranges::set_difference(printer::comment_words(before, {0, before.size()}), kept,
                              std::back_inserter(lost));
  return lost.empty() ? std::nullopt : std::optional(lost.front());
}

}  // namespace tvmscript::server
