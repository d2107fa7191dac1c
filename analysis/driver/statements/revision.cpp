// A statement that is lowered again keeps the addresses of its definitions and variables, so later
// statements, which point to those, stay as they are unless a type has changed.
#include "analysis/driver/statements/revision.h"

#include <algorithm>
#include <set>

#include "analysis/driver/statements/past_scope.h"
#include "analysis/driver/statements/recorder.h"
#include "analysis/python/scripts.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/module_builder.h"

namespace tvmscript::analysis::statements {
namespace {

using grammar::Document;
using grammar::Line;
using grammar::Statement;
using ir::Expression;

using Definitions = std::vector<Definition*>;

bool points_into(const Diagnostic& diagnostic, const std::set<const Line*>& lines) {
  const auto is_in = [&](const auto& part) { return lines.contains(part.span.line); };
  return is_in(diagnostic) || std::ranges::any_of(diagnostic.notes, is_in) ||
         std::ranges::any_of(diagnostic.fixes,
                             [&](const Fix& fix) { return std::ranges::any_of(fix.edits, is_in); });
}

// Whether rules may look through the variable at what it was bound to, as at a copy or a tuple.
bool is_transparent(const Expression* variable) {
  const Expression* value = variable->bound_value;
  return value != nullptr && (!value->is_any_call() || variable->type->is(ir::Type::Kind::object));
}

class Revision {
 public:
  Revision(Lowering& lowering, Records& records, const Document& earlier,
           const Replacements& replacements)
      : context_(lowering.context),
        session_(lowering.session),
        result_(lowering.result),
        records_(records),
        earlier_(earlier),
        later_(*context_.document),
        replacements_(replacements) {}

  bool run() {
    session_.undefined_names.clear();
    session_.missing_names.clear();
    // Binding positions are found by the earlier lines, so all go out before any comes in.
    std::vector<Definitions> freed;
    for (const Replacement& replacement : replacements_.all) {
      freed.push_back(take_out(replacement));
    }
    for (const Replacement& replacement : replacements_.all) put_in(replacement);
    if (!queue_affected()) return false;

    for (size_t index = 0; index < freed.size(); ++index) {
      const Replacement& replacement = replacements_.all[index];
      if (!redo_before(replacement.later.begin)) return false;
      for (uint32_t fresh = replacement.later.begin; fresh < replacement.later.end; ++fresh) {
        queue_.erase(fresh);
        if (!lower(Statement(&later_, fresh), freed[index])) return false;
      }
      if (!drop(freed[index], replacement.place) || bindings_of(replacement.place).empty()) {
        return false;
      }
    }
    return redo_before(later_.statement_count()) && conclude();
  }

 private:
  static std::vector<ir::Binding>& bindings_of(const StatementRecord& record) {
    return record.function->function->body.blocks[record.block].bindings;
  }

  // The bindings that the statements of `range` made.
  static std::span<ir::Binding> bindings_in(const Document& document, const StatementRecord& record,
                                            grammar::Range range) {
    const auto position = [&](const ir::Binding& binding) {
      // The temporary of a function's result comes last, and is put down to the function.
      const Line* line = binding.statement.line;
      return line == record.function->header ? document.statement_count()
                                             : document.statement_of(line).index();
    };
    std::vector<ir::Binding>& bindings = bindings_of(record);
    return {std::ranges::lower_bound(bindings, range.begin, {}, position),
            std::ranges::lower_bound(bindings, range.end, {}, position)};
  }

  // Undoes what the line did but for its bindings, and gives its definitions.
  void retract(const Line* line, Definitions& definitions) {
    const StatementRecord& record = *records_.statements.find(line);
    context_.reports.value_count -= record.value_count;
    context_.reports.typed_value_count -= record.typed_value_count;
    records_.reports.erase(line);
    for (const Occurrence& occurrence : result_.occurrences.take(line)) {
      if (occurrence.definition == nullptr) continue;
      touched_.insert(occurrence.definition);
      if (occurrence.is_definition()) {
        definitions.push_back(const_cast<Definition*>(occurrence.definition));
        hidden_.insert(occurrence.definition);
      } else {
        --occurrence.definition->use_count;
      }
    }
  }

  Definitions take_out(const Replacement& replacement) {
    Definitions definitions;
    old_bindings_.push_back(bindings_in(earlier_, replacement.place, replacement.earlier));
    for (uint32_t index = replacement.earlier.begin; index < replacement.earlier.end; ++index) {
      const Statement statement(&earlier_, index);
      const Line* line = &statement.line();
      retract(line, definitions);
      records_.statements.erase(line);
      gone_.insert(line);
      records_.retired_lines.push_back(statement.shared_line());
      records_.retired_bytes += sizeof(Line) + bytes_per_character * line->text().size();
      std::erase(session_.broken_lines, line);
    }
    return definitions;
  }

  // The old bindings go to the first new line, which then overwrites them without moving the rest.
  void put_in(const Replacement& replacement) {
    const std::span<ir::Binding> old = old_bindings_[&replacement - replacements_.all.data()];
    if (replacement.later.begin == replacement.later.end) {
      splice(bindings_of(replacement.place), old, {});
      return;
    }
    for (ir::Binding& binding : old) {
      binding.statement = Statement(&later_, replacement.later.begin).span();
    }
    for (uint32_t index = replacement.later.begin; index < replacement.later.end; ++index) {
      const Line& line = Statement(&later_, index).line();
      records_.statements[&line] = replacement.place;
      if (line.error()) session_.broken_lines.push_back(&line);
    }
  }

  static void splice(std::vector<ir::Binding>& bindings, std::span<ir::Binding> old,
                     std::span<const ir::Binding> fresh) {
    if (old.size() == fresh.size()) {
      std::ranges::copy(fresh, old.begin());
      return;
    }
    const auto first = bindings.begin() + (old.data() - bindings.data());
    bindings.insert(bindings.erase(first, first + std::ssize(old)), fresh.begin(), fresh.end());
  }

  bool queue_affected() {
    const auto is_stale = [&](const Diagnostic& found) { return points_into(found, gone_); };
    for (const auto& [line, found] : records_.reports) {
      if (std::ranges::any_of(found.diagnostics, is_stale) || found.misses_name) {
        if (!queue(line)) return false;
      }
    }
    return std::ranges::none_of(records_.fixed_diagnostics, is_stale);
  }

  // False if the line cannot be lowered again.
  bool queue(const Line* line) {
    const Statement statement = later_.statement_of(line);
    if (!statement) return true;
    if (records_.find(line) == nullptr) return false;
    queue_.insert(statement.index());
    return true;
  }

  bool queue_readers(const Definition* definition, bool must_follow) {
    const auto* readers = records_.readers.find(definition);
    if (readers == nullptr) return true;
    bool can_follow = true;
    for (const Line* line : *readers) {
      // The list may name lines that read it no longer, and that stand before it by now.
      const Statement reader = later_.statement_of(line);
      if (reader && reader.index() >= next_index_) can_follow &= queue(line);
    }
    return can_follow || !must_follow;
  }

  bool redo_before(uint32_t end) {
    while (!queue_.empty() && *queue_.begin() < end) {
      const Statement statement(&later_, queue_.extract(queue_.begin()).value());
      Definitions freed;
      retract(&statement.line(), freed);
      if (!lower(statement, freed) || !drop(freed, *records_.statements.find(&statement.line()))) {
        return false;
      }
    }
    next_index_ = end;
    return true;
  }

  bool lower(Statement statement, Definitions& freed) {
    // One statement costs more here than in a cold analysis.
    constexpr size_t always_worth = 500;
    if (++lowered_count_ > always_worth + records_.statements.size() / 4) return false;
    const Line* line = &statement.line();
    StatementRecord& record = *records_.statements.find(line);
    const FunctionRecord& function = *record.function;
    next_index_ = statement.index() + 1;
    result_.revised_stamps[line] = FunctionResult::next_stamp();
    context_.reports.diagnostics.clear();
    context_.reports.unknown.reset();
    session_.budget.steps = 0;

    PastScope past(record, statement, hidden_);
    std::optional<Outcome> outcome;
    std::vector<ir::Binding> bindings;
    {
      const NestedScope scope(context_, &past);
      relax::FunctionBuilder builder(context_, later_.statement_of(function.header),
                                     function.decorator);
      outcome = lower_again(context_, builder, statement, record);
      for (ir::BindingBlock& block : builder.function().body.blocks) {
        bindings = std::move(block.bindings);
      }
    }
    // An effect that ends may have kept reports back.
    if (!outcome || (record.own_effects & ~outcome->effects) != 0) return false;
    record.value_count = outcome->value_count;
    record.typed_value_count = outcome->typed_value_count;
    keep_reports(line, record, *outcome);
    if (!adopt_definitions(line, record, freed, bindings)) return false;

    const grammar::Range own{statement.index(), statement.index() + 1};
    splice(bindings_of(record), bindings_in(later_, record, own), bindings);
    return !bindings_of(record).empty() || is_more_to_come(statement);
  }

  bool is_more_to_come(Statement statement) const {
    return !replacements_.has_same_nesting &&
           statement.index() < replacements_.all.front().later.end;
  }

  void keep_reports(const Line* line, const StatementRecord& record, const Outcome& outcome) {
    StatementReports found{.diagnostics = std::exchange(context_.reports.diagnostics, {}),
                           .added_effects = static_cast<Effects>(
                               outcome.effects & ~(record.earlier_effects | record.own_effects)),
                           .misses_name = outcome.misses_name};
    if ((record.earlier_effects & effects::is_unknown) == 0)
      found.unknown = context_.reports.unknown;
    for (Diagnostic& diagnostic : found.diagnostics) context_.place_in_source(diagnostic);
    if (!found.empty()) records_.reports[line] = std::move(found);
  }

  // Moves the line's new definitions to the addresses of the freed ones of the same names.
  bool adopt_definitions(const Line* line, const StatementRecord& record, Definitions& freed,
                         std::vector<ir::Binding>& bindings) {
    std::vector<Occurrence> occurrences = result_.occurrences.take(line);
    for (Occurrence& occurrence : occurrences) {
      if (!occurrence.is_definition()) continue;
      auto* fresh = const_cast<Definition*>(occurrence.definition);
      if (fresh->use_count > 0) return false;
      const auto old = std::ranges::find(freed, fresh->name, &Definition::name);
      if (old == freed.end()) {
        if (!add(fresh, record)) return false;
        continue;
      }
      Definition* kept = *old;
      freed.erase(old);
      if (!overwrite(*kept, *fresh, bindings)) return false;
      occurrence.definition = kept;
    }
    for (const Occurrence& occurrence : occurrences) {
      result_.occurrences.add(occurrence);
      if (occurrence.definition != nullptr) touched_.insert(occurrence.definition);
      if (!occurrence.is_definition()) records_.add_reader(occurrence);
    }
    return true;
  }

  bool overwrite(Definition& kept, const Definition& fresh, std::vector<ir::Binding>& bindings) {
    auto* old_variable = const_cast<Expression*>(kept.value.expression());
    const Expression* new_variable = fresh.value.expression();
    hidden_.erase(&kept);
    kept.span = fresh.span;
    if (old_variable == nullptr || new_variable == nullptr) {
      kept.value = fresh.value;
      return queue_readers(&kept, true);
    }
    const bool is_changed = old_variable->type != new_variable->type;
    const bool may_show = is_transparent(old_variable) || is_transparent(new_variable);
    *old_variable = *new_variable;
    for (ir::Binding& binding : bindings) {
      if (binding.variable == new_variable) binding.variable = old_variable;
    }
    return (!is_changed && !may_show) || queue_readers(&kept, is_changed);
  }

  // A new name must hide nothing. Then only statements that miss a name can be waiting for it.
  bool add(Definition* definition, const StatementRecord& record) {
    const FunctionRecord& function = *record.function;
    const std::string_view name = definition->name;
    const auto has_name = [&](const Scope* scope) { return scope->definitions().contains(name); };
    const NestedScope outside(context_, function.scope);
    if (function.has_open_block || std::ranges::any_of(function.inner_scopes, has_name) ||
        context_.lookup(name) != nullptr || python::unbound_name(context_, name) != nullptr) {
      return false;
    }
    record.scope->add(definition);
    return true;
  }

  // Likewise, a name that goes must uncover nothing in its scope.
  bool drop(const Definitions& definitions, const StatementRecord& record) {
    for (const Definition* definition : definitions) {
      const std::string_view name = definition->name;
      Scope* const outer = record.function->scope;
      const std::vector<Definition*>& replaced = record.scope->replaced();
      if (std::ranges::find(replaced, name, &Definition::name) != replaced.end() ||
          (record.scope != outer && outer->definitions().contains(name))) {
        return false;
      }
      record.scope->remove(name);
      if (!queue_readers(definition, true)) return false;
      records_.readers.erase(definition);
    }
    return true;
  }

  // Whether the statements after a dataflow block would read the same if it output every name.
  bool is_indifferent_to_outputs(Statement header, const StatementRecord& record) const {
    const uint32_t last = later_.statement_of(record.function->header).last_descendant().index();
    for (uint32_t index = header.last_descendant().index() + 1; index <= last; ++index) {
      const Line* line = &Statement(&later_, index).line();
      const auto found = records_.reports.find(line);
      if (found != records_.reports.end() && found->second.misses_name) return false;
      for (const Occurrence& occurrence : result_.occurrences.in(line)) {
        if (occurrence.definition == nullptr) continue;
        const auto* inner = record.scope->definitions().find(occurrence.definition->name);
        if (inner != nullptr && *inner != occurrence.definition) {
          return false;
        }
      }
    }
    return true;
  }

  bool are_harmless(Effects added, Statement statement, const StatementRecord& record) const {
    if ((added & ~effects::is_unknown) == 0) return true;
    return !record.function->has_branches && records_.fixed_diagnostics.empty() &&
           ((added & effects::outputs_all) == 0 ||
            is_indifferent_to_outputs(statement.parent(), record));
  }

  // Works out what the function as a whole has.
  bool conclude() {
    // Their fixes may copy the indentation of a neighbour.
    if (!replacements_.has_same_nesting && !records_.fixed_diagnostics.empty()) return false;

    Reports& reports = result_.reports;
    reports = {.diagnostics = records_.all_diagnostics(),
               .unknown = records_.first_unknown,
               .value_count = context_.reports.value_count,
               .typed_value_count = context_.reports.typed_value_count};
    uint32_t first_unknown = later_.statement_count();
    for (const auto& [line, found] : records_.reports) {
      const StatementRecord& record = *records_.find(line);
      const Statement statement = later_.statement_of(line);
      if (!are_harmless(found.added_effects, statement, record)) return false;
      if (found.unknown && statement.index() < first_unknown) {
        first_unknown = statement.index();
        reports.unknown = found.unknown;
      }
    }
    for (const Definition* definition : touched_) {
      const auto defines_it = [&](const Occurrence& occurrence) {
        return occurrence.definition == definition && occurrence.is_definition();
      };
      if (definition->use_count == 0 &&
          std::ranges::any_of(result_.occurrences.in(definition->span.line), defines_it)) {
        result_.unused_definitions.insert(definition);
      } else {
        result_.unused_definitions.erase(definition);
      }
    }
    return !reports.unknown || !gone_.contains(reports.unknown->span.line) ||
           later_.statement_of(reports.unknown->span.line);
  }

  // Of a parsed line, roughly: its text and its nodes.
  static constexpr size_t bytes_per_character = 8;

  Context& context_;
  python::Session& session_;
  FunctionResult& result_;
  Records& records_;
  const Document& earlier_;
  const Document& later_;
  const Replacements& replacements_;

  std::set<const Line*> gone_;
  std::vector<std::span<ir::Binding>> old_bindings_;  // for each replacement
  DefinitionSet hidden_;
  DefinitionSet touched_;
  std::set<uint32_t> queue_;  // statements to lower again
  uint32_t next_index_ = 0;   // those before it are final
  size_t lowered_count_ = 0;
};

}  // namespace

RevisableFunction::RevisableFunction(Context& context) : recorder_(context, records_) {
  context.observer = &recorder_;
}

bool RevisableFunction::keep(std::unique_ptr<Lowering> lowering) {
  const FunctionResult& result = lowering->result;
  const python::Session& session = lowering->session;
  // A value that was changed in place is not the one that earlier statements saw, and a look at
  // words or at the whole class would have to be taken again after each edit.
  if (records_.function.header == nullptr || records_.function.has_macros ||
      !session.assumptions.empty() || session.budget.is_past_limit || session.has_changed_values ||
      !session.missing_names.empty() || result.dependencies.has_words()) {
    return false;
  }
  for (size_t index = 0; index < result.reports.diagnostics.size(); ++index) {
    const auto owner = records_.owners.find(index);
    (owner != records_.owners.end() ? records_.reports[owner->second].diagnostics
                                    : records_.fixed_diagnostics)
        .push_back(result.reports.diagnostics[index]);
  }
  records_.owners.clear();
  records_.first_unknown = result.reports.unknown;

  for (const auto& [line, occurrences] : result.occurrences.by_line()) {
    for (const Occurrence& occurrence : occurrences) {
      if (!occurrence.is_definition()) records_.add_reader(occurrence);
    }
  }
  first_size_ = result.arena.bytes_used();
  lowering_ = std::move(lowering);
  lowering_->context.observer = nullptr;
  lowering_->context.stop = {};
  return true;
}

std::optional<Replacements> RevisableFunction::plan(const Document& earlier, const Document& later,
                                                    const Change& change) const {
  // Replaced statements leave their IR in the arena, and their lines in the records.
  constexpr size_t slack = size_t{256} * 1024;
  const bool is_mostly_dead =
      lowering_->result.arena.bytes_used() + records_.retired_bytes > 2 * first_size_ + slack;
  if (is_host_stale_ || is_mostly_dead) return std::nullopt;
  return find_replacements(records_, earlier, later, change);
}

bool RevisableFunction::revise(const Document& earlier, std::shared_ptr<const Document> later,
                               const Replacements& replacements, python::EarlierResults& scripts,
                               relax::Siblings& siblings) {
  Context& context = lowering_->context;
  FunctionResult& result = lowering_->result;
  context.document = later.get();
  result.document = std::move(later);
  lowering_->session.earlier = &scripts;
  lowering_->session.dependencies = {};
  if (context.module != nullptr) context.module->siblings = &siblings;
  const bool is_revised = Revision(*lowering_, records_, earlier, replacements).run();
  if (context.module != nullptr) result.has_early_call = context.module->has_early_call;
  lowering_->session.dependencies.sort();
  result.dependencies.add_all(lowering_->session.dependencies);
  return is_revised && !result.dependencies.has_words();
}

}  // namespace tvmscript::analysis::statements
