// What the checks share in looking for a witness: sizes, threads and iterations that show a fault.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_set>

#include "analysis/arithmetic/solver.h"
#include "analysis/checks/faults/kernel_model.h"
#include "analysis/core/cancellation.h"
#include "analysis/core/diagnostic.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::checks {

using arithmetic::Outcome;
using arithmetic::Solution;

// What a finding is about, in every model of the kernel: the origins of one or two sites.
struct Subject {
  const ir::Scalar* first = nullptr;
  const ir::Scalar* second = nullptr;
  int dimension = 0;

  friend bool operator==(const Subject&, const Subject&) = default;
};

struct Fault {
  Subject subject;
  Diagnostic diagnostic;
  bool is_at_fixed_sizes = false;  // an overrun that no symbol has a part in
  // Where a barrier would mend a race, and the call that is one in that pipeline.
  const Nesting* barrier_place = nullptr;
  std::string_view barrier_call;
};

// One run of a site. A variable that is not renamed stands for itself.
struct Instance {
  const Site* site = nullptr;
  Substitution renaming;
};

bool has(TermSpan terms, const Term* term);
void append(TermList& list, TermSpan more);

class Search {
 public:
  // With a subject, a check looks for that fault alone.
  Search(KernelModel& model, const StopToken& stop, const Subject* only = nullptr);

  Diagnostic& report(Subject subject, const Rule& rule, grammar::Span span, std::string message);
  // Adds to the latest finding, a race between threads, where a barrier would mend it.
  void offer_barrier(const Access& first, const Access& second, const Scope* carrier);

  // False once the budget of this check is used up.
  bool spend(int64_t steps) { return budget_.spend(steps); }
  Solution solve(TermSpan conditions);
  // With fewer steps, where only a point is of use. Finding one is much cheaper than ruling all
  // out.
  Solution look_for(TermSpan conditions);
  // Solves the goal with just the conditions that share an index with it. That is cheaper, and
  // mostly enough to rule it out.
  bool may_hold(TermSpan goal, TermSpan conditions);
  // Moves the point to where `term` is largest, and adds that to the conditions.
  void maximize(const Term* term, TermList& conditions, Point& point);

  // What must hold for the site to run, without conjunctions.
  TermList conditions(const Site& site);
  TermList conditions(const Instance& instance);
  // The same, in one term. What is not known is taken to hold, as are the conditions in `given`.
  const Term* may_run(const Instance& instance, TermSpan given = {});
  TermList stays_inside(const Access& access);
  // The counters of its loops, outermost first, and the indices of its launch.
  static TermList indices(const Site& site);
  TermList variables(TermSpan among, Roles roles = role::index);
  // A size that the kernel neither loops over nor tests is its caller's promise of enough room.
  TermList promised_sizes(TermSpan among);
  // `start`, and the indices that known conditions tie to it.
  TermList connected(TermList start, TermSpan conditions);

  // A condition on data may rule out just the iterations that a witness picks. This gives nothing
  // if one depends on any of the indices in `chosen`. Else it gives the conditions that keep to the
  // first `runs` iterations of each loop whose length is not known.
  std::optional<TermList> clear_of_data(const Site& site, const TermList& chosen, int runs = 1);

  const Term* at(const Instance& instance, const Term* term) {
    return terms.substitute(term, instance.renaming);
  }
  // A second variable with the same range.
  const Term* copy_of(const Term* variable, int number = 1);
  // With a constant for each index and size.
  Instance fixed(const Instance& instance, const Point& point);
  // An instance of another site that has the sizes, and the indices in `shared`, of `instance`.
  Instance beside(const Instance& instance, const Site& site, TermSpan shared);
  // The indices that two accesses must agree in to mean the same copy of their memory.
  static TermList copy_indices(const Access& first, const Access& second);
  const Term* same_element(const Instance& first, const Instance& second);
  // Threads count as running in step.
  const Term* precedes(const Instance& first, const Instance& second);

  // " when n = 5, i = 4", of a fixed instance: the names that hold one of the variables.
  std::string when(const Instance& instance, TermSpan variables);
  // "tile[3, 0]".
  std::string element_name(const Instance& instance);
  // "thread 5", "block (1, 0)".
  std::string member_name(const Instance& instance, Roles role);

  KernelModel& model;
  Terms& terms;
  const Subject* const only;
  // Whether the messages will be thrown away, so that any witness will do.
  bool is_draft = false;
  std::vector<Fault> findings;

 private:
  Solution solve(TermSpan conditions, int64_t steps);
  const Term* relaxed(const Term* condition);
  const TermList& dependencies(const Term* term);

  const StopToken& stop_;
  arithmetic::StepBudget budget_;
  std::optional<TermList> tested_sizes_;
  std::unordered_set<const Term*> impossible_;
  ir::HashMap<const Term*, TermList> dependencies_;
  std::map<std::pair<const Term*, int>, const Term*> copies_;
};

inline const Access& access_of(const Instance& instance) {
  return static_cast<const Access&>(*instance.site);
}

}  // namespace tvmscript::analysis::checks
