#include "analysis/driver/file_work.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "analysis/driver/questions.h"
#include "analysis/driver/statements/revision.h"
#include "grammar/spreading.h"

namespace tvmscript::analysis {

using grammar::Statement;

FileWork::FileWork(const File& file, const std::vector<Script>& scripts, const Analysis* earlier,
                   const Change* change)
    : file_(file), scripts_(scripts), earlier_(earlier), change_(change), slots_(scripts.size()) {
  if (earlier != nullptr) find_earlier_results();
}

std::optional<size_t> FileWork::index_of(const grammar::Line* definition) const {
  const Statement statement = file_.outline->document().statement_of(definition);
  if (!statement) return std::nullopt;
  const auto found = std::ranges::lower_bound(
      scripts_, statement.index(), {}, [](const Script& each) { return each.definition.index(); });
  if (found == scripts_.end() || found->definition != statement) return std::nullopt;
  return found - scripts_.begin();
}

void FileWork::find_earlier_results() {
  for (size_t old = 0, next = 0; old < earlier_->scripts.size(); ++old) {
    const Script& script = earlier_->scripts[old];
    const grammar::Line* line = &script.definition.line();
    const bool is_next = next < scripts_.size() && &scripts_[next].definition.line() == line;
    const auto index = is_next ? next : index_of(line);
    if (!index || scripts_[*index].kind != script.kind) continue;
    slots_[*index].reuse = {change_, earlier_->results[old].get()};
    next = *index + 1;
  }
  for (const auto* statements : {&change_->gone, &change_->fresh}) {
    for (Statement around : *statements) {
      for (; around; around = around.parent()) {
        if (const auto index = index_of(&around.line())) slots_[*index].reuse.is_edited = true;
      }
    }
  }
}

bool FileWork::revise_long_function() {
  if (earlier_ == nullptr || (change_->gone.empty() && change_->fresh.empty())) return false;
  const Statement changed = change_->gone.empty() ? change_->fresh.front() : change_->gone.front();
  const Statement function = python::owner_of(changed);
  const Statement old = function ? earlier_->document->statement_of(&function.line()) : Statement();
  const FunctionResult* result = earlier_->result_of(old);
  if (result == nullptr || result->revisable == nullptr) return false;
  const auto index = index_of(&earlier_->script_of(old)->definition.line());
  if (!index || slots_[*index].reuse.earlier == nullptr) return false;
  statements::RevisableFunction& revisable = *result->revisable;
  const auto replacements =
      revisable.plan(*earlier_->document, file_.outline->document(), *change_);
  if (!replacements) return false;

  // The function may ask about others for the first time, and those may not be planned yet.
  Reuse& reuse = slots_[*index].reuse;
  reuse.revised = result;
  for (size_t each = 0; each <= *index; ++each) plan(each);
  ScriptWork& work = *slots_[*index].work;
  const auto questions = work.questions(*work.position_of(&function.line()), revisable.answers());
  if (!revisable.revise(*earlier_->document, file_.outline->shared_document(), *replacements,
                        *questions, *questions)) {
    work.discard(&function.line());
  }
  return true;
}

void FileWork::plan(size_t index) {
  Slot& slot = slots_[index];
  if (slot.kept != nullptr || slot.work != nullptr || is_macro(scripts_[index].kind)) return;
  const ScriptResult* old = slot.reuse.earlier;
  const auto is_hit = [&](const ScriptResult::Part& part) {
    return part->dependencies.meets(change_->parts);
  };
  // A fault of indentation may come and go with the statements before the script.
  const Statement definition = scripts_[index].definition;
  const bool is_kept =
      old != nullptr && !slot.reuse.is_edited && !old->reads_other_scripts &&
      old->syntax_errors.empty() && std::ranges::none_of(old->parts, is_hit) &&
      (!change_->may_reindent(definition) || grammar::syntax_errors_of(definition).empty());
  if (is_kept) {
    slot.kept = old->shared_from_this();
  } else {
    slot.work = std::make_unique<ScriptWork>(file_, *this, index, slot.reuse);
  }
}

std::shared_ptr<const ScriptResult> FileWork::result(size_t index) {
  const Slot& slot = slots_[index];
  return slot.kept != nullptr ? slot.kept : slot.work->result();
}

// Threads take the parts in order. One that finds none left parses lines from the end of the file,
// which helps the thread that is still lowering one long function from its start.
void FileWork::run_in_parallel() {
  std::vector<std::pair<ScriptWork*, size_t>> parts;
  size_t bytes = 0;
  for (const Slot& slot : slots_) {
    if (slot.work == nullptr) continue;
    bytes += slot.work->stale_bytes();
    for (size_t position = 0; position < slot.work->part_count(); ++position) {
      parts.emplace_back(slot.work.get(), position);
    }
  }
  if (!file_.options.parallel || bytes < grammar::bytes_worth_a_thread) return;

  const grammar::Document& document = file_.outline->document();
  std::atomic<int64_t> unparsed = document.statement_count();
  grammar::spread(
      file_.options.parallel, parts.size(),
      [&](size_t at) { parts[at].first->part(parts[at].second); },
      [&] {
        const int64_t left = unparsed--;
        return left > 0 && Statement(&document, left - 1).node();
      });
}

std::vector<std::shared_ptr<const ScriptResult>> FileWork::run() {
  for (size_t index = 0; index < slots_.size(); ++index) plan(index);
  run_in_parallel();
  std::vector<std::shared_ptr<const ScriptResult>> results(slots_.size());
  std::set<const grammar::Line*> expanded;
  for (size_t index = 0; index < slots_.size(); ++index) {
    if (is_macro(scripts_[index].kind)) continue;
    results[index] = result(index);
    for (const auto& [macro, count] : results[index]->expansion_counts) expanded.insert(macro);
  }
  for (size_t index = 0; index < slots_.size(); ++index) {
    const Script& macro = scripts_[index];
    if (!is_macro(macro.kind)) continue;
    results[index] =
        lower_macro(file_, macro, expanded.contains(&macro.definition.line()), slots_[index].reuse);
  }
  return results;
}

}  // namespace tvmscript::analysis
