// TVM's default pipeline puts a barrier between a write and a read of one shared buffer, in either
// order, unless the text has one between them. Where we are unsure, we assume that it does.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"
#include "analysis/checks/faults/stretch.h"

namespace tvmscript::analysis::checks {
namespace {

// How far back a conflict is looked for, before one is assumed.
constexpr size_t max_pending = 256;

bool is_by_thread(const Access& access) {
  return std::ranges::any_of(access.element,
                             [](const Term* index) { return (index->roles & role::thread) != 0; });
}

bool conflict(const Access& earlier, const Access& later) {
  if (earlier.is_write == later.is_write && earlier.is_placed && later.is_placed) return false;
  if (earlier.memory != later.memory) {
    // TVM takes all dynamic shared memory for one buffer.
    const auto is_dynamic = [](const Access& access) {
      return !access.buffer || access.buffer->scope == "shared.dyn";
    };
    return is_dynamic(earlier) && is_dynamic(later);
  }
  return !earlier.is_placed || earlier.element != later.element || !is_by_thread(later);
}

class BarrierPlanner {
 public:
  BarrierPlanner(Search& search, const Launch& launch) : search_(search), launch_(launch) {}

  std::vector<Barrier> plan() {
    for (const Access& access : search_.model.accesses) {
      if (access.launch == &launch_ && access.memory->sharing == Storage::Sharing::block)
        accesses_.push_back(&access);
    }
    for (size_t i = 0; i < accesses_.size(); ++i) {
      visit(*accesses_[i]);
      const Position next = i + 1 < accesses_.size() ? accesses_[i + 1]->position : UINT32_MAX;
      for (const Scope* scope = accesses_[i]->scope;
           scope->depth > launch_.outside->depth && !scope->holds(next); scope = scope->parent) {
        if (scope->is_ordered()) close_loop(*scope);
      }
    }
    return std::move(inserted_);
  }

 private:
  void forget_before(Position position) {
    std::erase_if(pending_, [&](const Access* access) { return access->position < position; });
  }

  // Of the written barriers from `begin` to before `end`.
  const Barrier* last_written(Position begin, Position end) const {
    const Barrier* last = nullptr;
    for (const Barrier& barrier : barriers_within(search_.model, begin, end)) {
      if (barrier.kind == Barrier::Kind::written) last = &barrier;
    }
    return last;
  }

  void insert_before(const Nesting& statement) {
    inserted_.push_back({{nullptr, {}, statement.begin, statement.scope, &launch_, &statement},
                         Barrier::Kind::inserted});
  }

  void visit(const Access& access) {
    if (!pending_.empty()) {
      if (const Barrier* barrier = last_written(pending_.back()->position, access.position))
        forget_before(barrier->position);
    }
    for (size_t i = pending_.size(); i-- > 0;) {
      const Access& earlier = *pending_[i];
      if (earlier.position >= access.nesting->begin ||
          (!conflict(earlier, access) && pending_.size() - i < max_pending))
        continue;
      const Nesting* statement = access.nesting;
      while (statement->parent && statement->parent->begin > earlier.position)
        statement = statement->parent;
      insert_before(*statement);
      check_refusal(earlier, access, *statement);
      forget_before(statement->begin);
      break;
    }
    pending_.push_back(&access);
  }

  // The end of one iteration may conflict with the start of the next.
  void close_loop(const Scope& loop) {
    if (pending_.empty() || last_written(pending_.back()->position, loop.end)) return;
    auto next = std::ranges::lower_bound(accesses_, loop.begin, {}, &Access::position);
    for (; next != accesses_.end() && loop.holds((*next)->position); ++next) {
      const Access& access = **next;
      const auto is_earlier = [&](const Barrier& barrier) {
        return barrier.position < access.position && loop.encloses(barrier.scope);
      };
      if (last_written(loop.begin, access.position) || std::ranges::any_of(inserted_, is_earlier))
        return;
      if (search_.spend(static_cast<int64_t>(pending_.size())) &&
          std::ranges::none_of(pending_, [&](const Access* earlier) {
            return loop.holds(earlier->position) && conflict(*earlier, access);
          }))
        continue;
      const Nesting* statement = access.nesting;
      while (statement->parent && loop.encloses(statement->parent->scope))
        statement = statement->parent;
      return insert_before(*statement);
    }
  }

  // The branch around both accesses, if it can go either way. TVM removes one that cannot.
  const Scope* branch_around(const Access& earlier, const Nesting& statement) {
    const Scope* scope = statement.scope;
    while (scope->depth > launch_.outside->depth &&
           !(scope->is_branch && scope->holds(earlier.position)))
      scope = scope->parent;
    if (scope->depth <= launch_.outside->depth) return nullptr;
    // The two sides of an `if` are planned apart.
    const Scope* common = common_scope(earlier.scope, statement.scope);
    if (statement.parent && statement.parent->statement->is(ir::Statement::Kind::branch) &&
        common == statement.parent->scope)
      return nullptr;
    TermList conditions = search_.conditions({.scope = scope->parent, .launch = &launch_});
    conditions.push_back(search_.terms.negate(scope->condition));
    return scope->is_loop() || search_.solve(conditions) ? scope : nullptr;
  }

  void check_refusal(const Access& earlier, const Access& later, const Nesting& statement) {
    const auto is_plain = [](const Access& access) {
      return access.is_placed && access.is_certain && !access.is_collective && !access.is_tile &&
             !access.scope->is_doubtful;
    };
    if (has_refused_ || earlier.memory != later.memory || !is_plain(earlier) || !is_plain(later) ||
        !conflict(earlier, later) || !earlier.nesting->statement->is(ir::Statement::Kind::store) ||
        !later.nesting->statement->is(ir::Statement::Kind::store) ||
        !barriers_within(search_.model, earlier.position, later.position).empty() ||
        std::ranges::none_of(launch_.indices, [](const Launch::Index& index) {
          return index.variable->roles == role::thread;
        }))
      return;
    if (search_.only && *search_.only != Subject{later.origin, earlier.origin}) return;
    const Scope* branch = branch_around(earlier, statement);
    if (!branch || !search_.solve(search_.conditions(later))) return;
    has_refused_ = true;
    search_
        .report({later.origin, earlier.origin}, rules::barrier_under_condition, later.span,
                fmt::format("this {} of {} needs a barrier before it, and TVM cannot insert one "
                            "inside a condition",
                            later.is_write ? "write" : "read", later.buffer->name))
        .note(earlier.span, fmt::format("{} is {} here", earlier.buffer->name,
                                        earlier.is_write ? "written" : "read"))
        .note(branch->span, "both are under this condition");
  }

  Search& search_;
  const Launch& launch_;
  std::vector<const Access*> accesses_;  // of shared memory
  std::vector<const Access*> pending_;   // those since the last barrier
  std::vector<Barrier> inserted_;
  bool has_refused_ = false;
};

}  // namespace

void insert_barriers(Search& search) {
  std::vector<Barrier> inserted;
  for (const Launch& launch : search.model.launches) {
    if (!launch.gets_barriers) continue;
    const std::vector<Barrier> planned = BarrierPlanner(search, launch).plan();
    inserted.insert(inserted.end(), planned.begin(), planned.end());
  }
  if (inserted.empty()) return;
  std::vector<Barrier>& barriers = search.model.barriers;
  barriers.insert(barriers.end(), inserted.begin(), inserted.end());
  std::ranges::stable_sort(barriers, {}, &Barrier::position);
}

}  // namespace tvmscript::analysis::checks
