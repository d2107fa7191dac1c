// The model of loops, and of the scalars that change from one iteration to the next.
#include <algorithm>
#include <bit>

#include "analysis/checks/faults/model_builder.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;

constexpr int64_t most_iterations = int64_t{1} << 31;
// Enough to halve or double any int32 to its end.
constexpr int64_t most_halvings = 32;

Scope::Kind kind_of(const ir::Loop& loop) {
  if (loop.mode == ir::Loop::Mode::parallel) return Scope::Kind::parallel;
  return loop.mode == ir::Loop::Mode::vectorized ? Scope::Kind::vectorized : Scope::Kind::serial;
}

bool uses(Terms& terms, const Term* term, const Term* counter) {
  TermList counters;
  terms.collect_variables(term, role::counter, counters);
  return std::ranges::find(counters, counter) != counters.end();
}

// Whether the term only rises, or only falls, as the counter rises. A conjunction of such
// comparisons that holds at 0 and at k holds in between.
bool is_monotonic(Terms& terms, const Term* term, const Term* counter) {
  using Kind = Term::Kind;
  if (term == counter || !uses(terms, term, counter)) return true;
  const auto is_so = [&](const arithmetic::Addend& part) {
    return is_monotonic(terms, part.term, counter);
  };
  const auto moves = [&](const arithmetic::Addend& part) {
    return uses(terms, part.term, counter);
  };
  const bool keeps_order = term->is(Kind::at_least_zero) || term->is(Kind::sum) ||
                           term->is(Kind::multiply) || term->is(Kind::power_of_two) ||
                           (term->is(Kind::divide) && term->operand(1)->range.low > 0);
  return (term->is(Kind::all) || (keeps_order && std::ranges::count_if(term->parts, moves) == 1)) &&
         std::ranges::all_of(term->parts, is_so);
}

}  // namespace

Scope& ModelBuilder::open_loop(Scope::Kind kind, const Term* extent, const Term* step) {
  const int64_t last = (extent->range.high - 1) / std::max<int64_t>(step->range.low, 1);
  const Term* counter =
      terms_.variable(role::counter, {0, std::clamp<int64_t>(last, 0, most_iterations)});
  const Term* offset = terms_.multiply(counter, step);
  return open({.kind = kind,
               .condition = terms_.less(offset, as_extent(extent)),
               .counter = counter->constant() ? nullptr : counter,
               .value = offset});
}

void ModelBuilder::visit_loop(const ir::Loop& loop) {
  const Term* first = integer_of(loop.range.min);
  const Term* extent = integer_of(loop.range.extent);
  if (loop.mode == ir::Loop::Mode::thread_binding)
    return visit_thread(loop, loop.variable, loop.thread, first, extent);
  const Term* step = loop.step ? integer_of(loop.step) : terms_.constant(1);
  // A loop that may run backwards runs some number of times, over some values.
  if (step->range.low <= 0 && !is_unknown(step)) {
    first = unknown_here(loop.variable->dtype);
    extent = unknown_here(loop.variable->dtype);
    step = terms_.constant(1);
  }
  if (extent->range.high <= 0) return;
  const Scope* outer = scope_;
  Scope& scope = open_loop(kind_of(loop), extent, step);
  scope.name = loop.variable->text;
  scope.value = terms_.add(first, scope.value);
  scope.span = loop.variable->span ? loop.variable->span : loop.span;
  scope.statement = &loop;
  const std::vector<size_t> changing =
      enter_iteration(loop, scope, scope.counter ? scope.counter : terms_.constant(0));
  bindings_[loop.variable] = {scope.value};
  visit_iteration(loop, scope, changing);
  close_to(outer);
}

void ModelBuilder::visit_while(const Statement& loop) {
  const Scope* outer = scope_;
  Scope& scope =
      open_loop(Scope::Kind::serial, terms_.constant(most_iterations), terms_.constant(1));
  scope.span = loop.span;
  scope.statement = &loop;
  scope.is_branch = !loop.value->is_call("tvm_thread_invariant");
  const Term* counter = scope.counter;
  const std::vector<size_t> changing = enter_iteration(loop, scope, counter);
  const size_t earlier_accesses = model_.accesses.size();
  const Term* condition = condition_of(loop.value);
  // A loop that waits for memory to change is how threads signal to each other.
  for (size_t i = earlier_accesses; i < model_.accesses.size(); ++i) {
    const Access& access = model_.accesses[i];
    if (access.memory->sharing != Storage::Sharing::thread &&
        outline_.may_be_written(*access.buffer))
      add_barrier(Barrier::Kind::signal, nullptr);
  }
  const auto at = [&](int64_t count) {
    return terms_.substitute(condition, {{counter, terms_.constant(count)}});
  };
  const Term* went_on = at(0);
  if (condition->roles == role::counter && at(0)->constant()) {
    int64_t count = 0;
    while (count < most_halvings && at(count)->is_true()) ++count;
    if (at(count)->is_false()) condition = terms_.less(counter, terms_.constant(count));
  }
  if (!is_monotonic(terms_, condition, counter))
    went_on = terms_.truth(unknown(ir::dtypes::boolean, {counter}));
  scope.condition = terms_.both(condition, went_on);
  visit_iteration(loop, scope, changing);
  close_to(outer);
}

// Gives each scalar that the loop assigns its value at the start of an iteration. Returns their
// slots.
std::vector<size_t> ModelBuilder::enter_iteration(const Statement& loop, Scope& scope,
                                                  const Term* counter) {
  std::vector<size_t> changing;
  if (slots_.empty()) return changing;
  const auto assignments = outline_.assignments_in(loop);
  const std::vector<Slot> before = slots_;
  std::vector<std::pair<size_t, const ir::Store*>> updates;
  for (size_t i = 0; i < slots_.size(); ++i) {
    const ir::Store* update = nullptr;
    int count = 0;
    for (const auto& [buffer, store] : assignments) {
      if (buffer && buffer != slots_[i].buffer) continue;
      update = store;
      if (++count > 1) break;
    }
    if (count == 0) continue;
    changing.push_back(i);
    const ir::DType dtype = slots_[i].buffer->dtype;
    slots_[i].value =
        before[i].value ? unknown(dtype, {before[i].value, counter}) : unknown_here(dtype);
    if (count == 1 && update && before[i].value && scope.kind == Scope::Kind::serial &&
        (outline_.jumps_in(loop) & jump::continues) == 0 &&
        std::ranges::find(loop.body, update) != loop.body.end())
      updates.emplace_back(i, update);
  }
  // Each step is worked out while the other scalars are still unknown, so that it is the same in
  // every iteration.
  std::vector<std::pair<size_t, const Term*>> solved;
  for (const auto& [index, update] : updates) {
    if (const Term* value = after_iterations(*update, before[index].value, counter))
      solved.emplace_back(index, value);
  }
  for (const auto& [index, value] : solved) {
    slots_[index].value = value;
    if (!scope.name.empty()) continue;
    scope.name = slots_[index].buffer->name;
    scope.value = value;
  }
  return changing;
}

// The scalar after `count` runs of an update such as `i += 4` or `stride = stride // 2`, or null.
const Term* ModelBuilder::after_iterations(const ir::Store& update, const Term* start,
                                           const Term* count) {
  using Kind = Scalar::Kind;
  const Scalar* value = update.value;
  const ir::Buffer& buffer = *update.target->buffer;
  if (value->operands.size() != 2 || update.predicate || buffer.shape[0]->constant() != 1 ||
      !value->operands[0]->is(Kind::load) || value->operands[0]->buffer != &buffer)
    return nullptr;
  const Term* step = quiet_value_of(value->operands[1]);
  if (step->roles & (role::data | arithmetic::inexpressible)) return nullptr;
  if (value->is(Kind::add)) return terms_.add(start, terms_.multiply(count, step));
  if (value->is(Kind::subtract)) return terms_.subtract(start, terms_.multiply(count, step));
  const int64_t number = step->constant().value_or(0);
  if (number <= 0) return nullptr;
  if (value->is_call("bitwise_xor"))
    return terms_.bitwise(Term::Kind::bit_xor, start,
                          terms_.scale(terms_.modulo(count, 2), number));
  const bool is_shift = value->is_call("shift_left") || value->is_call("shift_right");
  if (!is_shift && !std::has_single_bit(static_cast<uint64_t>(number))) return nullptr;
  const int64_t bits = is_shift ? number : std::countr_zero(static_cast<uint64_t>(number));
  const Term* factor = terms_.power_of_two(terms_.scale(count, bits));
  if (value->is(Kind::multiply) || value->is_call("shift_left"))
    return terms_.multiply(start, factor);
  return value->is(Kind::floor_divide) || is_shift ? terms_.divide(start, factor) : nullptr;
}

void ModelBuilder::visit_iteration(const Statement& loop, const Scope& scope,
                                   const std::vector<size_t>& changing) {
  const Jumps jumps = outline_.jumps_in(loop);
  // We cannot tell whether an earlier iteration has left the loop.
  if (scope.counter && (jumps & (jump::breaks | jump::returns)) != 0) {
    scope_->condition =
        terms_.both(scope.condition, terms_.truth(unknown(ir::dtypes::boolean, {scope.counter})));
  }
  TermList at_start;
  for (const size_t index : changing) at_start.push_back(slots_[index].value);
  if (!scope.condition->is_false()) visit(loop.body);
  for (size_t i = 0; i < changing.size(); ++i) {
    Slot& slot = slots_[changing[i]];
    const Term* at_end = slot.value && jumps == 0 ? slot.value : unknown_here(slot.buffer->dtype);
    if (const auto inputs = model_.inputs.find(at_start[i]); inputs != model_.inputs.end())
      inputs->second.push_back(at_end);
    slot.value = unknown(slot.buffer->dtype, {at_start[i], at_end, scope.condition});
  }
}

}  // namespace tvmscript::analysis::checks
