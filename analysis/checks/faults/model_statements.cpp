// The model of sequences, branches and blocks.
#include <algorithm>
#include <array>

#include "analysis/checks/faults/model_builder.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;

// Above any product of two sampled settings, and within an int32.
constexpr int64_t largest_size = int64_t{1} << 30;
constexpr int64_t largest_setting = int64_t{1} << 30;
// A chain of bindings could double them at each step.
constexpr size_t max_bound_sources = 32;

std::optional<int64_t> declared_limit(const ir::PrimFunction& kernel, std::string_view key,
                                      const Scalar* size) {
  const ir::Attribute* limits = ir::find_attribute(kernel.attributes, key);
  const ir::Attribute* limit = limits ? ir::find_attribute(limits->entries, size->text) : nullptr;
  if (!limit) return std::nullopt;
  if (limit->is(ir::Attribute::Kind::integer)) return limit->integer;
  return limit->scalar ? limit->scalar->constant() : std::nullopt;
}

}  // namespace

ModelBuilder::ModelBuilder(KernelModel& model, const ir::PrimFunction& kernel,
                           const KernelOutline& outline, const Settings& settings)
    : model_(model), terms_(model.terms), kernel_(kernel), outline_(outline) {
  for (const Scalar* size : outline.sizes) {
    const int64_t least = declared_limit(kernel, "tir_var_lower_bound", size).value_or(1);
    const int64_t most = declared_limit(kernel, "tir_var_upper_bound", size).value_or(largest_size);
    const int64_t low = std::clamp<int64_t>(least, 1, largest_size);
    const Term* term = terms_.variable(role::size, {low, std::clamp(most, low, largest_size)});
    model.symbols.emplace_back(size, bindings_[size].term = term);
  }
  for (const Scalar* setting : outline.settings) {
    const Term* term = terms_.variable(role::setting, {0, largest_setting});
    model.symbols.emplace_back(setting, term);
    setting_variables_[setting] = bindings_[setting].term = term;
  }
  for (const auto& [setting, value] : settings) bindings_[setting].term = terms_.constant(value);
}

void ModelBuilder::build() {
  open({.kind = Scope::Kind::name});
  for (const Scalar* fact : kernel_.host_facts) model_.facts.push_back(condition_of(fact));
  for (const ir::Parameter& parameter : kernel_.parameters) {
    if (parameter.buffer) add_buffer(*parameter.buffer, false);
  }
  visit(kernel_.body);
  close_to(nullptr);
  settle_aliases();
}

Scope& ModelBuilder::open(Scope scope) {
  if (!scope.condition) scope.condition = terms_.constant(1);
  scope.parent = scope_;
  scope.depth = static_cast<int>(open_scopes_.size());
  scope.is_doubtful |= scope_ && scope_->is_doubtful;
  scope.begin = position_ + 1;
  scope_ = open_scopes_.emplace_back(&model_.scopes.emplace_back(scope));
  return *scope_;
}

void ModelBuilder::close_to(const Scope* outer) {
  while (scope_ != outer) {
    scope_->end = position_ + 1;
    open_scopes_.pop_back();
    scope_ = open_scopes_.empty() ? nullptr : open_scopes_.back();
  }
}

// Odd positions are left for the barriers that TVM inserts.
Site ModelBuilder::site(const Scalar* origin, grammar::Span span) {
  if (!span && nesting_) span = nesting_->statement->span;
  return {origin, span, position_ += 2, scope_, launch_, nesting_};
}

const Term* ModelBuilder::as_extent(const Term* term) {
  if (term->roles == role::setting && std::ranges::count(model_.extents, term) == 0)
    model_.extents.push_back(term);
  return term;
}

void ModelBuilder::add_barrier(Barrier::Kind kind, const Scalar* origin) {
  if (!launch_ || is_quiet_) return;
  launch_->has_signals |= kind == Barrier::Kind::signal;
  model_.barriers.push_back({site(origin, {}), kind});
}

void ModelBuilder::visit(const ir::Statements& body) {
  const Scope* outer = scope_;
  Launch* const outer_launch = launch_;
  const size_t slot_count = slots_.size();
  for (const Statement* statement : body) {
    Nesting& nesting =
        model_.nestings.emplace_back(Nesting{statement, nesting_, scope_, position_ + 1});
    nesting_ = &nesting;
    visit(*statement);
    sources_.clear();
    nesting.end = position_ + 1;
    nesting_ = nesting.parent;
    if (jump_of(*statement) != 0) break;
  }
  close_to(outer);
  launch_ = outer_launch;
  slots_.resize(slot_count);
}

void ModelBuilder::visit(const Statement& statement) {
  using Kind = Statement::Kind;
  switch (statement.kind) {
    case Kind::store:
      return visit_store(*statement.as<ir::Store>());
    case Kind::branch:
      return visit_branch(*statement.as<ir::Branch>());
    case Kind::tile_call:
      return visit_tile_call(*statement.as<ir::TileCall>());
    case Kind::scope_ids:
      return visit_scope_ids(*statement.as<ir::ScopeIds>());
    case Kind::opaque:
      visit_opaque(statement);
      break;
    case Kind::loop:
      visit_loop(*statement.as<ir::Loop>());
      break;
    case Kind::while_loop:
      visit_while(statement);
      break;
    case Kind::block:
      visit_block(*statement.as<ir::Block>());
      break;
    case Kind::launch: {
      const auto& launch = *statement.as<ir::Launch>();
      visit_thread(launch, launch.variable, launch.thread, terms_.constant(0),
                   integer_of(launch.value));
      break;
    }
    case Kind::assertion:
      open({.kind = Scope::Kind::exit, .condition = condition_of(statement.value)});
      visit(statement.body);
      break;
    case Kind::annotation:
      visit_annotation(*statement.as<ir::Annotation>());
      break;
    case Kind::evaluate:
    case Kind::return_value:
      if (!statement.value) break;
      if (statement.value->is_call("assume") && statement.value->operands.size() == 1) {
        open({.kind = Scope::Kind::exit,
              .condition = terms_.truth(quiet_value_of(statement.value->operands[0]))});
        break;
      }
      value_of(statement.value);
      if (jump_of(statement) != 0) use_sources(0);
      break;
    default:
      if (const auto* binding = statement.as<ir::Bind>()) bind(binding->variable, binding->value);
      if (const auto* raw = statement.as<ir::RawAllocation>()) add_raw_allocation(*raw);
      if (const auto* view = statement.as<ir::Declaration>()) add_view(*view->buffer, view->value);
      if (const auto* allocation = statement.as<ir::Allocation>()) {
        Storage& memory = *add_buffer(*allocation->buffer, true).memory;
        memory.is_volatile = ir::find_attribute(allocation->annotations, "tirx.volatile");
      }
      visit(statement.body);
  }
  guard_what_follows(statement, nullptr);
}

void ModelBuilder::visit_annotation(const ir::Annotation& annotation) {
  Launch* const outer = launch_;
  const bool was_hand_threaded = is_hand_threaded_;
  is_hand_threaded_ |= annotation.key == "hand_threaded";
  if (annotation.key == "tirx.device_entry") {
    start_launch();
    launch_->is_tirx = true;
  }
  if (launch_ && (launch_->is_tirx || is_hand_threaded_)) launch_->gets_barriers = false;
  visit(annotation.body);
  launch_ = outer;
  is_hand_threaded_ = was_hand_threaded;
}

void ModelBuilder::visit_opaque(const Statement& statement) {
  model_.opaque_statements.push_back(site(nullptr, statement.span));
  add_barrier(Barrier::Kind::signal, nullptr);
  forget(nullptr);
  if (statement.body.empty()) return;
  const Scope* outer = scope_;
  open({.condition = terms_.truth(unknown_here(ir::dtypes::boolean)), .is_doubtful = true});
  visit(statement.body);
  close_to(outer);
  forget(nullptr);
}

void ModelBuilder::bind(const Scalar* variable, const Scalar* value) {
  if (!value) return;
  Binding binding{value_of(value)};
  if (sources_.size() > max_bound_sources) sources_.assign(1, {scope_});
  binding.sources = sources_;
  bindings_[variable] = std::move(binding);
}

// `condition` is that of a branch, else null.
void ModelBuilder::guard_what_follows(const Statement& statement, const Term* condition) {
  Jumps jumps = outline_.jumps_in(statement);
  if (statement.is(Statement::Kind::loop) || statement.is(Statement::Kind::while_loop))
    jumps &= jump::returns;
  if (jumps == 0 || jump_of(statement) != 0) return;
  const auto passes = [&](const ir::Statements& body) {
    if (!body.empty() && jump_of(*body.back()) != 0) return terms_.constant(0);
    const auto may_jump = [&](const Statement* each) { return outline_.jumps_in(*each) != 0; };
    return std::ranges::any_of(body, may_jump) ? terms_.truth(unknown_here(ir::dtypes::boolean))
                                               : terms_.constant(1);
  };
  const Term* goes_on = terms_.truth(unknown_here(ir::dtypes::boolean));
  if (const auto* branch = statement.as<ir::Branch>()) {
    const Term* first = passes(branch->body);
    const Term* second = passes(branch->alternative);
    goes_on = terms_.any(
        std::array{terms_.both(condition, first), terms_.both(terms_.negate(condition), second)});
  }
  open({.kind = jumps == jump::returns ? Scope::Kind::exit : Scope::Kind::guard,
        .condition = goes_on,
        .span = statement.span});
}

void ModelBuilder::visit_branch(const ir::Branch& branch) {
  const Term* condition = condition_of(branch.value);
  const bool is_of_python = branch.value->is_opaque || is_of_settings(branch.value);
  visit_either({.condition = condition,
                .span = branch.span,
                .statement = &branch,
                .is_branch = !is_of_python && !condition->constant() &&
                             !branch.value->is_call("tvm_thread_invariant"),
                .is_doubtful = branch.value->is(Scalar::Kind::opaque)},
               branch.body, branch.alternative);
  guard_what_follows(branch, condition);
}

void ModelBuilder::visit_either(const Scope& guard, const ir::Statements& body,
                                const ir::Statements& alternative) {
  const auto visit_under = [&](const Term* condition, const ir::Statements& arm) {
    if (arm.empty() || condition->is_false()) return;
    const Scope* outer = scope_;
    open(guard).condition = condition;
    visit(arm);
    close_to(outer);
  };
  std::vector<Slot> other = slots_;
  visit_under(guard.condition, body);
  std::swap(other, slots_);
  if (!alternative.empty()) visit_under(terms_.negate(guard.condition), alternative);
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Term*& value = slots_[i].value;
    if (guard.condition->is_true()) value = other[i].value;
    if (guard.condition->constant() || value == other[i].value) continue;
    value =
        value && other[i].value ? terms_.select(guard.condition, other[i].value, value) : nullptr;
  }
}

void ModelBuilder::visit_block(const ir::Block& block) {
  const Scope* outer = scope_;
  const std::vector<Slot> before = slots_;
  const Term* predicate = block.value ? condition_of(block.value) : terms_.constant(1);
  if (predicate->is_false()) return;
  // An opaque call in the block may have been a `T.where`.
  if (block.is_open)
    predicate = terms_.both(predicate, terms_.truth(unknown_here(ir::dtypes::boolean)));
  if (!predicate->is_true()) open({.condition = predicate, .span = block.span});

  TermList starts;
  TermList reduced_threads;
  for (const ir::Axis& axis : block.axes) {
    if (!axis.value) continue;
    const Term* value = integer_of(axis.value);
    const Term* first = quiet_value_of(axis.domain.min);
    bindings_[axis.variable] = {value};
    if (first->is_false()) {
      model_.bounds.push_back({site(axis.variable, axis.span), Bound::Kind::axis, value,
                               quiet_value_of(axis.domain.extent), axis.value});
      model_.bounds.back().axis = &axis;
    }
    if (axis.kind != ir::Axis::Kind::reduce || !block.has_init) continue;
    starts.push_back(terms_.equal(value, first));
    terms_.collect_variables(value, role::thread, reduced_threads);
  }
  const size_t slot_count = slots_.size();
  for (const ir::Buffer* buffer : block.allocations) add_buffer(*buffer, true);
  for (const ir::MatchedBuffer& match : block.matches) add_match(match);

  // TVM makes an all-reduce of this.
  const bool is_collective = !reduced_threads.empty() && !reduction_;
  if (is_collective) {
    reduction_ = &block;
    reduced_threads_ = reduced_threads;
    add_barrier(Barrier::Kind::exchange, nullptr);
  }
  if (block.has_init)
    visit_either({.condition = terms_.all(starts), .span = block.init_span}, block.init, {});
  visit(block.body);
  if (is_collective) reduction_ = nullptr;

  close_to(outer);
  slots_.resize(slot_count);
  for (size_t i = 0; i < slot_count && !predicate->is_true(); ++i) {
    if (slots_[i].value != before[i].value) slots_[i].value = nullptr;
  }
}

}  // namespace tvmscript::analysis::checks
