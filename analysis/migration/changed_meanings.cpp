#include "analysis/migration/changed_meanings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/core/rules.h"
#include "analysis/driver/version_detection.h"
#include "analysis/migration/migration.h"
#include "analysis/python/bindings.h"
#include "analysis/python/directives.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis {
namespace {

using migration::Change;
using ChangeKind = Change::Kind;

bool is_other_version(const Diagnostic& found) { return found.rule == &rules::other_version; }

// Drops what a fix must not do: lines that a comment accepts, and imports of TVM's Python API.
void keep_fixable(const grammar::Document& document, std::vector<Change>& changes) {
  std::vector<Diagnostic> places;
  for (const Change& change : changes) {
    if (change.kind == ChangeKind::obstacle || !change.span) continue;
    const grammar::Statement statement = document.statement_of(change.span.line);
    if (python::is_import(statement) && !python::has_word(statement.line().text(), "script"))
      continue;
    places.push_back({&rules::other_version, Severity::error, change.span});
  }
  remove_suppressed(document, places);
  std::set<std::pair<const grammar::Line*, uint32_t>> kept;
  for (const Diagnostic& place : places) kept.emplace(place.span.line, place.span.begin);
  std::erase_if(changes, [&](const Change& change) {
    return change.kind == ChangeKind::obstacle ||
           !kept.contains({change.span.line, change.span.begin});
  });
}

// The changes of a plan, sorted into the fixes that make them.
class Fixes {
 public:
  explicit Fixes(const Analysis& analysis) : analysis_(analysis) {}

  void add(const Change& change) {
    const Script* script = script_at(change.span);
    bool is_shared = script == nullptr || (change.kind == ChangeKind::silent && !change.is_dated);
    for (const grammar::Edit& edit : change.edits) {
      // An edit counts from the statement that it stands in or after, and a dump's header has none.
      const grammar::Statement statement = analysis_.document->statement_at(edit.range.begin);
      if (!statement || statement.range().begin > edit.range.begin) continue;
      const uint32_t begin = statement.range().begin;
      FixEdit placed{{&statement.line(), edit.range.begin - begin, edit.range.end - begin},
                     edit.text};
      std::erase(placed.text, '\r');
      edits_.emplace(std::pair(edit.range.begin, edit.range.end),
                     Entry{std::move(placed), script, change.kind == ChangeKind::dormant});
      is_shared |= python::is_import(statement);
    }
    if (is_shared) shared_.insert(script);
  }

  // First the migration of the script at `span`; then, if that is not the same, what `--fix` does.
  std::vector<Fix> at(grammar::Span span, bool is_dormant) const {
    const Script* own = script_at(span);
    Fix local, safe{.is_safe = true};
    std::set<const Script*> scripts;
    bool has_dormant = false;
    for (const auto& [range, entry] : edits_) {
      has_dormant |= entry.is_dormant;
      if (!entry.is_dormant) safe.edits.push_back(entry.edit);
      if (own != nullptr && entry.script != own && !shared_.contains(entry.script)) continue;
      local.edits.push_back(entry.edit);
      if (entry.script != nullptr) scripts.insert(entry.script);
    }
    if (local.edits.empty()) return {};
    const auto title = [&](std::string_view what, std::string_view exception = {}) {
      return fmt::format("{} {} to TVM {}{}", migration_verb, what,
                         ir::to_string(analysis_.version), exception);
    };
    local.title =
        title(scripts.empty()                         ? "this line"
              : scripts.size() == 1 && own != nullptr ? "this script"
                                                      : counted(std::ssize(scripts), "script"));
    local.is_safe = !has_dormant && local.edits.size() == edits_.size();
    if (local.is_safe || is_dormant) return {std::move(local)};
    safe.title = title("all scripts", has_dormant ? ", except for attribute keys" : "");
    return {std::move(local), std::move(safe)};
  }

 private:
  struct Entry {
    FixEdit edit;
    const Script* script = nullptr;
    bool is_dormant = false;
  };

  const Script* script_at(grammar::Span span) const {
    return analysis_.script_of(analysis_.document->statement_of(span.line));
  }

  const Analysis& analysis_;
  std::multimap<std::pair<uint32_t, uint32_t>, Entry> edits_;  // in text order
  // Every fix takes these along. Only the rest of the file shows that they are old, so their
  // warnings would vanish unfixed; or they add an import that others need. Null is the host code.
  std::set<const Script*> shared_;
};

// The uses of one spelling become one diagnostic later, which has the fixes of the first.
void attach(const Fixes& fixes, const std::map<size_t, ChangeKind>& mended, Analysis& result) {
  const auto offset_of = [&](size_t index) {
    return result.document->range(result.diagnostics[index].span).value_or(grammar::Range()).begin;
  };
  std::map<std::string_view, size_t> firsts;
  for (const auto& [index, kind] : mended) {
    size_t& first = firsts.try_emplace(result.diagnostics[index].message, index).first->second;
    if (offset_of(index) < offset_of(first)) first = index;
  }
  for (Diagnostic& found : result.diagnostics) {
    if (is_other_version(found) && firsts.contains(found.message)) found.fixes.clear();
  }
  for (const auto& [message, index] : firsts) {
    Diagnostic& found = result.diagnostics[index];
    found.fixes = fixes.at(found.span, mended.at(index) == ChangeKind::dormant);
  }
}

}  // namespace

void add_changed_meanings(const Options& options, Analysis& result) {
  // The plan of a migration walks the whole file, which only these signs make worth while.
  if (result.silent_spelling_count == 0 &&
      std::ranges::none_of(result.diagnostics, is_other_version)) {
    return;
  }
  const grammar::Document& document = *result.document;
  const ir::Version source =
      std::min(versions_spelled(document, result.scripts).last, result.version);
  std::multimap<const grammar::Line*, size_t> refused;
  for (size_t index = 0; index < result.diagnostics.size(); ++index) {
    const Diagnostic& found = result.diagnostics[index];
    if (is_other_version(found)) refused.emplace(found.span.line, index);
  }
  std::vector<Change> changes =
      migration::plan(result.document, options, {source, source}, result.version);
  keep_fixable(document, changes);

  Fixes fixes(result);
  std::map<size_t, ChangeKind> mended;  // by the index of the diagnostic
  for (const Change& change : changes) {
    bool is_wanted =
        change.is_in_script || python::is_import(document.statement_of(change.span.line));
    // Beside a spelling that is refused, an old decorator needs no warning of its own.
    const bool is_implied =
        change.span.line->header() == grammar::Kind::decorator && !refused.empty();
    if ((change.kind == ChangeKind::silent || change.kind == ChangeKind::dormant) &&
        change.is_in_script && !is_implied) {
      mended.emplace(result.diagnostics.size(), change.kind);
      result.diagnostics.push_back(
          {&rules::other_version, Severity::warning, change.span, change.message});
    }
    for (auto [entry, end] = refused.equal_range(change.span.line); entry != end; ++entry) {
      Diagnostic& found = result.diagnostics[entry->second];
      if (change.kind != ChangeKind::required || (change.edits.empty() && found.fixes.empty()))
        continue;
      if (found.span.end <= change.span.begin || change.span.end <= found.span.begin) continue;
      if (mended.emplace(entry->second, change.kind).second && found.fixes.empty())
        found.message = change.message;
      is_wanted = true;
    }
    if (is_wanted) fixes.add(change);
  }
  attach(fixes, mended, result);
}

}  // namespace tvmscript::analysis
