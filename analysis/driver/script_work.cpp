#include "analysis/driver/script_work.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/checks/checks.h"
#include "analysis/checks/memory_plans/memory_plans.h"
#include "analysis/core/rules.h"
#include "analysis/driver/questions.h"
#include "analysis/driver/statements/revision.h"
#include "analysis/python/assumptions.h"
#include "analysis/python/functions.h"
#include "analysis/python/scripts.h"
#include "analysis/relax/dialect.h"
#include "analysis/tir/dialect.h"

namespace tvmscript::analysis {
namespace {

using grammar::Statement;

bool is_kernel(DecoratorKind kind) {
  return kind == DecoratorKind::prim_function || kind == DecoratorKind::jit_function;
}

// The definition with its decorators and its body, as indices of statements.
grammar::Range extent_of(Statement definition) {
  return {definition.first_decorator().index(), definition.last_descendant().index() + 1};
}

void add_own_text(Lowering& lowering, Statement definition) {
  lowering.session.dependencies.add_extent(definition);
  const grammar::Range extent = extent_of(definition);
  for (uint32_t index = extent.begin; index < extent.end; ++index) {
    const grammar::Line& line = Statement(&definition.document(), index).line();
    if (line.error()) lowering.session.broken_lines.push_back(&line);
  }
}

bool has_lines_outside(const Occurrences& occurrences, Statement definition) {
  const grammar::Range extent = extent_of(definition);
  return std::ranges::any_of(occurrences.by_line(), [&](const auto& entry) {
    const Statement statement = definition.document().statement_of(entry.first);
    return !statement || statement.index() < extent.begin || statement.index() >= extent.end;
  });
}

checks::Checker checker_for(const File& file, Lowering& lowering) {
  return {lowering.result.arena, lowering.context, file.options, file.stop,
          file.version,          file.is_dump};
}

// Sums the parts up.
void combine(ScriptResult& script) {
  Reports& all = script.reports;
  for (const auto& [span, message] : script.syntax_errors) {
    all.diagnostics.push_back({&rules::syntax_error, Severity::error, span, message});
  }
  for (const ScriptResult::Part& part : script.parts) {
    const Reports& own = part->reports;
    std::ranges::copy(own.diagnostics, std::back_inserter(all.diagnostics));
    if (!all.unknown) all.unknown = own.unknown;
    all.value_count += own.value_count;
    all.typed_value_count += own.typed_value_count;
    if (!own.assumptions.empty()) python::merge_assumptions(all.assumptions, own.assumptions);
    for (const auto& [macro, count] : part->expansion_counts)
      script.expansion_counts[macro] += count;
    script.has_foreign_lines |= part->has_foreign_lines;
    script.reads_other_scripts |=
        !part->answers.scripts.empty() || !part->answers.expansion_counts.empty();
  }
  script.has_errors = std::ranges::any_of(
      all.diagnostics, [](const Diagnostic& found) { return found.severity == Severity::error; });
}

}  // namespace

// A part that is lowered, and not yet checked.
struct ScriptWork::Draft {
  Draft(ScriptWork& work, size_t position)
      : lowering(std::make_unique<Lowering>(work.file_, *result)),
        questions(work, position, result->answers) {}

  std::shared_ptr<FunctionResult> result = std::make_shared<FunctionResult>();
  std::unique_ptr<Lowering> lowering;
  Questions questions;
  std::unique_ptr<statements::RevisableFunction> revisable;
};

ScriptWork::ScriptWork(const File& file, ScriptList& scripts, size_t index, Reuse reuse,
                       Variant variant)
    : file_(file),
      scripts_(scripts),
      index_(index),
      script_(scripts.script(index)),
      reuse_(reuse),
      variant_(std::move(variant)) {
  add_parts();
}

ScriptWork::~ScriptWork() = default;

// As in TVM, a module's kernels are finished before its Relax functions, which may call them.
void ScriptWork::add_parts() {
  const auto add = [&](Statement definition, const relax::MemberTable::Member* member) {
    positions_[&definition.line()] = parts_.size();
    Part& part = parts_.emplace_back();
    part.member = member;
    part.definition = definition;
    part.earlier = earlier_part(definition);
  };
  add(script_.definition, nullptr);
  if (script_.kind != DecoratorKind::module) return;

  FunctionResult scratch;
  std::optional<Lowering> lowering;
  const auto is_relax = [&](Statement definition) {
    if (const ScriptResult::Part earlier = earlier_part(definition)) return earlier->is_relax;
    if (!lowering) lowering.emplace(file_, scratch).enter(script_.definition);
    const Muted muted(lowering->context);
    return python::find_decorator(lowering->context, definition).second ==
           DecoratorKind::relax_function;
  };
  std::vector<const relax::MemberTable::Member*> later;
  for (const relax::MemberTable::Member& member : members_.emplace(script_.definition).members) {
    if (member.is_assigned()) continue;
    is_relax(member.statement) ? later.push_back(&member) : add(member.statement, &member);
  }
  for (const auto* member : later) add(member->statement, member);
}

// Null unless the edit left alone all the text that it has read.
ScriptResult::Part ScriptWork::earlier_part(Statement definition) const {
  if (reuse_.earlier == nullptr) return nullptr;
  const size_t* position = reuse_.earlier->part_by_header.find(&definition.line());
  if (position == nullptr) return nullptr;
  const ScriptResult::Part& part = reuse_.earlier->parts[*position];
  const bool is_hit =
      part.get() != reuse_.revised && part->dependencies.meets(reuse_.change->parts);
  return is_hit ? nullptr : part;
}

size_t ScriptWork::stale_bytes() const {
  size_t bytes = 0;
  for (const Part& part : parts_) {
    if (part.earlier != nullptr || (members_ && part.member == nullptr)) continue;
    const grammar::Range range = part.definition.range_with_body();
    bytes += range.end - range.begin;
  }
  return bytes;
}

std::optional<size_t> ScriptWork::position_of(const grammar::Line* header) const {
  const size_t* found = positions_.find(header);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::unique_ptr<ScriptWork::Questions> ScriptWork::questions(size_t position, Answers& answers) {
  return std::make_unique<Questions>(*this, position, answers);
}

ScriptResult::Part ScriptWork::part(size_t position) {
  Part& part = parts_[position];
  const std::lock_guard lock(part.mutex);
  if (part.result != nullptr) return part.result;
  if (still_holds(position)) return part.result = part.earlier;
  return part.result = check(part, part.draft ? std::move(part.draft) : lower(position));
}

void ScriptWork::lower_ahead() {
  Part& part = parts_.front();
  const std::lock_guard lock(part.mutex);
  if (part.result == nullptr) part.draft = lower(0);
}

bool ScriptWork::still_holds(size_t position) {
  const ScriptResult::Part& earlier = parts_[position].earlier;
  Answers asked;
  return earlier != nullptr && Questions(*this, position, asked).gives(earlier->answers);
}

void ScriptWork::begin(Lowering& lowering, Questions& questions) const {
  file_.stop.throw_if_stopped();
  lowering.enter(script_.definition);
  lowering.session.earlier = &questions;
  lowering.session.assumptions = python::assumptions_at(lowering.context, script_.definition);
  if (variant_) variant_(lowering);
}

std::unique_ptr<ScriptWork::Draft> ScriptWork::lower(size_t position) {
  const Part& part = parts_[position];
  auto draft = std::make_unique<Draft>(*this, position);
  if (part.member != nullptr) draft->result->answers.module_header = this->part(0);
  Context& context = draft->lowering->context;
  begin(*draft->lowering, draft->questions);

  if (members_ && part.member == nullptr) {
    auto* builder = context.arena.make<relax::ModuleBuilder>(context, draft->questions);
    builder->lower_header();
    draft->result->module = builder;
    return draft;
  }
  // Inside a host function, what a signature sees depends on what the body mentions.
  const grammar::Range extent = extent_of(part.definition);
  if (file_.options.records_occurrences && !script_.definition.parent() && !variant_ &&
      extent.end - extent.begin >= file_.options.long_function_size) {
    draft->revisable = std::make_unique<statements::RevisableFunction>(context);
  }
  lower_function(*draft->lowering, part, draft->questions);
  return draft;
}

ScriptResult::Part ScriptWork::check(const Part& part, std::unique_ptr<Draft> draft) const {
  FunctionResult& result = *draft->result;
  const checks::Checker checker = checker_for(file_, *draft->lowering);
  bool is_read_whole = false;
  if (result.function != nullptr && result.function->kind == ir::Function::Kind::tir) {
    checks::check_kernel(checker, static_cast<const ir::PrimFunction&>(*result.function));
  } else if (result.is_relax && part.member == nullptr) {
    const auto& function = static_cast<const ir::RelaxFunction&>(*result.function);
    checks::check_memory_plan(checker, function);
    // Both look at a whole function, and only a module has a check that follows each revision.
    is_read_whole = file_.is_dump || checks::has_memory_plan(function);
  }
  result.has_foreign_lines = has_lines_outside(result.occurrences, part.definition);
  draft->lowering->finish();
  if (draft->revisable != nullptr && !is_read_whole &&
      draft->revisable->keep(std::move(draft->lowering))) {
    result.revisable = std::move(draft->revisable);
  }
  return draft->result;
}

void ScriptWork::lower_function(Lowering& lowering, const Part& part, Questions& questions) {
  Context& context = lowering.context;
  FunctionResult& result = lowering.result;
  add_own_text(lowering, part.definition);
  if (part.member != nullptr) {
    auto* builder = context.arena.make<relax::ModuleBuilder>(context, questions,
                                                             *result.answers.module_header->module);
    context.function_name = part.member->name.span();
    result.function = builder->lower_member(*part.member);
    result.has_early_call = builder->has_early_call;
  } else if (const auto decorator = context.decorator_of(part.definition)) {
    const auto lower = is_kernel(decorator->kind) ? tir::lower_function : relax::lower_function;
    result.function = lower(context, part.definition, *decorator);
  }
  result.is_relax =
      result.function != nullptr && result.function->kind == ir::Function::Kind::relax;
}

ScriptResult::Part ScriptWork::finish_module(const ScriptResult& script) {
  const relax::ModuleHeader& header = *script.parts.front()->module;
  std::vector<ir::Module::Member> members;
  bool has_early_call = false;
  for (const relax::MemberTable::Member& member : members_->members) {
    const std::string_view name = member.name.text();
    if (member.is_assigned()) {
      members.push_back({name, header.assigned_functions.at(name)});
      continue;
    }
    const FunctionResult& part = *script.parts[*positions_.find(&member.statement.line())];
    members.push_back({name, part.function});
    has_early_call |= part.has_early_call;
  }
  auto result = std::make_shared<FunctionResult>();
  Lowering lowering(file_, *result);
  Questions questions(*this, parts_.size(), result->answers);
  auto* builder = result->arena.make<relax::ModuleBuilder>(lowering.context, questions, header);
  builder->finish(std::move(members), has_early_call);
  checks::check_module(checker_for(file_, lowering), builder->module);
  result->module = builder;
  lowering.finish();
  return result;
}

std::vector<grammar::SyntaxError> ScriptWork::syntax_errors() const {
  // The usual keystroke in a model need not look at every line.
  const auto is_broken = [](Statement statement) { return statement.line().error().has_value(); };
  const bool stays_sound = reuse_.earlier != nullptr && reuse_.earlier->syntax_errors.empty() &&
                           reuse_.change->shared.has_same_nesting &&
                           !reuse_.change->may_reindent(script_.definition) &&
                           std::ranges::none_of(reuse_.change->gone, is_broken) &&
                           std::ranges::none_of(reuse_.change->fresh, is_broken);
  return stays_sound ? std::vector<grammar::SyntaxError>()
                     : grammar::syntax_errors_of(script_.definition);
}

// A message rests on example values exactly if it does not appear without them.
void ScriptWork::mark_assumed(std::vector<Diagnostic>& diagnostics,
                              const std::string& assumptions) {
  const auto without_assumptions = [](Lowering& lowering) { lowering.session.assumptions.clear(); };
  const auto plain = ScriptWork(file_, scripts_, index_, {}, without_assumptions).result();
  for (Diagnostic& diagnostic : diagnostics) {
    const auto is_same = [&](const Diagnostic& other) {
      return other.span == diagnostic.span && other.message == diagnostic.message;
    };
    if (std::ranges::any_of(plain->reports.diagnostics, is_same)) continue;
    diagnostic.message += fmt::format(" (assuming {})", assumptions);
    // An edit that suits one example would harm the general script.
    diagnostic.fixes.clear();
  }
}

std::shared_ptr<const ScriptResult> ScriptWork::result() {
  const std::lock_guard lock(mutex_);
  if (result_ != nullptr) return result_;
  auto script = std::make_shared<ScriptResult>();
  for (size_t position = 0; position < parts_.size(); ++position) {
    script->parts.push_back(part(position));
  }
  script->part_by_header = positions_;
  script->syntax_errors = syntax_errors();
  const auto is_same_error = [](const grammar::SyntaxError& one,
                                const grammar::SyntaxError& other) {
    return one.span == other.span && one.message == other.message;
  };
  // Scripts that read this one hold as long as it is the very same.
  if (const ScriptResult* old = reuse_.earlier;
      old != nullptr && !reuse_.is_edited &&
      std::ranges::equal(script->parts, std::span(old->parts).first(old->part_by_header.size())) &&
      std::ranges::equal(script->syntax_errors, old->syntax_errors, is_same_error)) {
    return result_ = old->shared_from_this();
  }
  if (members_) {
    script->module = &script->parts.emplace_back(finish_module(*script))->module->module;
  } else {
    script->function = script->parts.front()->function;
  }
  combine(*script);
  Reports& reports = script->reports;
  if (!variant_ && !reports.assumptions.empty() && !reports.diagnostics.empty()) {
    mark_assumed(reports.diagnostics, reports.assumptions);
  }
  return result_ = script;
}

std::shared_ptr<const ScriptResult> lower_macro(const File& file, const Script& macro,
                                                bool is_expanded, Reuse reuse) {
  auto script = std::make_shared<ScriptResult>();
  script->syntax_errors = grammar::syntax_errors_of(macro.definition);
  const ScriptResult* old = reuse.earlier;
  if (!is_expanded && old != nullptr && !old->parts.empty() &&
      !old->parts.front()->dependencies.meets(reuse.change->parts)) {
    script->parts = old->parts;
  } else if (!is_expanded) {
    auto result = std::make_shared<FunctionResult>();
    Lowering lowering(file, *result);
    lowering.enter(macro.definition);
    lowering.session.assumptions = python::assumptions_at(lowering.context, macro.definition);
    add_own_text(lowering, macro.definition);
    lowering.context.decorator_of(macro.definition);
    if (const ir::Function* body = python::check_alone(lowering.context, macro.definition))
      checks::check_macro(checker_for(file, lowering), static_cast<const ir::PrimFunction&>(*body));
    result->has_foreign_lines = has_lines_outside(result->occurrences, macro.definition);
    lowering.finish();
    script->parts.push_back(std::move(result));
  }
  combine(*script);
  return script;
}

}  // namespace tvmscript::analysis
