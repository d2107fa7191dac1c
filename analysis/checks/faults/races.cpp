// Looks for two threads, blocks or parallel iterations that touch one element in no set order.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/arithmetic/inversion.h"
#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"
#include "analysis/checks/faults/stretch.h"

namespace tvmscript::analysis::checks {
namespace {

// At the smallest sizes, stores often agree only because their indices are clamped to one element.
constexpr int64_t ample_size = 5000;

// What runs at the same time: the threads of a block, the blocks of a grid, or a loop's iterations.
struct Team {
  Roles role = 0;
  const Scope* loop = nullptr;
  TermList members;  // the indices that tell its members apart
  TermList shared;   // those that all of them have in common
};

Team team_of(const Launch& launch, Roles role) {
  Team team{.role = role, .shared = Search::indices({.scope = launch.outside})};
  for (const Launch::Index& index : launch.indices) {
    if (index.variable->roles == role) team.members.push_back(index.variable);
    if (role == role::thread && index.variable->roles == role::block)
      team.shared.push_back(index.variable);
  }
  return team;
}

// TVM gives each iteration its own copy of a buffer that only the loop uses.
bool is_private_to(const Storage& memory, const Scope& loop) {
  return memory.is_allocated && loop.holds(memory.accesses.front()->position) &&
         loop.holds(memory.accesses.back()->position);
}

bool can_race(const Access& access) {
  return access.is_placed && access.is_certain && !access.is_tile && !access.scope->is_doubtful &&
         std::ranges::none_of(access.element, is_unknown);
}

bool are_apart(const Access& first, const Access& second) {
  for (size_t i = 0; i < first.element.size(); ++i) {
    const arithmetic::Interval one = first.element[i]->range;
    const arithmetic::Interval other = second.element[i]->range;
    if (one.high < other.low || other.high < one.low) return true;
  }
  return false;
}

class RaceFinder {
 public:
  explicit RaceFinder(Search& search) : search_(search), terms_(search.terms) {}

  // One report is enough for a buffer: one mistake makes many of its accesses race.
  void check(const Storage& memory) {
    std::vector<const Access*> accesses;
    for (const Access* access : memory.accesses) {
      const Subject* only = search_.only;
      if (can_race(*access) &&
          (!only || access->origin == only->first || access->origin == only->second))
        accesses.push_back(access);
    }
    if (std::ranges::none_of(accesses, &Access::is_write)) return;
    for (size_t late = 0; late < accesses.size(); ++late) {
      const Access& second = *accesses[late];
      for (size_t early = late + 1; early-- > 0 && search_.spend(1);) {
        const Access& first = *accesses[early];
        if ((first.is_write || second.is_write) && !are_apart(first, second) &&
            check_pair(first, second))
          return;
      }
    }
  }

 private:
  // `first` does not stand after `second`.
  bool check_pair(const Access& first, const Access& second) {
    const Storage& memory = *first.memory;
    for (const Scope* scope = common_scope(first.scope, second.scope); scope;
         scope = scope->parent) {
      const bool is_concurrent = scope->kind == Scope::Kind::vectorized ||
                                 (scope->kind == Scope::Kind::parallel && !first.launch);
      if (!is_concurrent || !scope->counter || is_private_to(memory, *scope)) continue;
      const Team team{role::counter,
                      scope,
                      {scope->counter},
                      Search::indices({.scope = scope->parent, .launch = first.launch})};
      if (!is_owned(team, first, second) && find(team, first, second, nullptr, nullptr))
        return true;
    }
    const Launch* launch = first.launch;
    if (!launch || launch != second.launch || launch->is_irregular) return false;
    const bool is_global = memory.sharing == Storage::Sharing::grid && !memory.allocation.launch;
    if ((is_global || memory.sharing == Storage::Sharing::block) && check_threads(first, second))
      return true;
    if (!is_global || may_wait_for_blocks(second)) return false;
    const Team blocks = team_of(*launch, role::block);
    return !is_owned(blocks, first, second) && find(blocks, first, second, nullptr, nullptr);
  }

  bool may_wait_for_blocks(const Access& later) const {
    if (!later.launch->has_signals) return false;
    const Scope* loop = outermost_loop(later, later.launch->outside);
    return std::ranges::any_of(barriers_within(search_.model, 0, loop ? loop->end : later.position),
                               [&](const Barrier& each) {
                                 return each.kind == Barrier::Kind::signal &&
                                        each.launch == later.launch;
                               });
  }

  bool check_threads(const Access& first, const Access& second) {
    const Launch& launch = *first.launch;
    // TVM puts a barrier between a read and a write of shared memory, unless it sees one already.
    const bool is_mended = launch.gets_barriers &&
                           first.memory->sharing == Storage::Sharing::block &&
                           first.is_write != second.is_write && first.nesting != second.nesting;
    std::vector<const Scope*> carriers{nullptr};
    for (const Scope* scope = common_scope(first.scope, second.scope);
         scope->depth > launch.outside->depth; scope = scope->parent) {
      if (scope->is_ordered() && holds_barrier(*scope)) carriers.push_back(scope);
    }
    std::optional<Team> threads;
    for (const Scope* carrier : carriers) {
      for (const bool is_reversed : {false, true}) {
        if (is_reversed && (!carrier || &first == &second)) continue;
        const Access& early = is_reversed ? second : first;
        const Access& late = is_reversed ? first : second;
        Stretch stretch(search_, early, late, carrier);
        if (stretch.is_plainly_split() || (is_mended && !stretch.holds_written_barrier()) ||
            stretch.may_be_signalled())
          continue;
        if (!threads) {
          threads = team_of(launch, role::thread);
          if (is_owned(*threads, first, second)) return false;
        }
        if (find(*threads, early, late, carrier, &stretch)) return true;
      }
    }
    return false;
  }

  bool holds_barrier(const Scope& loop) const {
    return std::ranges::any_of(
        barriers_within(search_.model, loop.begin, loop.end),
        [&](const Barrier& barrier) { return loop.encloses(barrier.scope); });
  }

  // Whether the element alone tells which member touches it, and tells the same for both. This
  // settles most sound kernels without the solver.
  bool is_owned(const Team& team, const Access& first, const Access& second) {
    if (team.members.empty()) return true;
    TermList key = first.element;
    append(key, second.element);
    key.push_back(team.members[0]);
    const auto [entry, is_new] = owned_.try_emplace(std::move(key), false);
    if (!is_new) return entry->second;
    TermList unknowns = Search::indices(first);
    std::erase_if(unknowns, [&](const Term* index) { return has(team.shared, index); });
    std::vector<arithmetic::Equation> equations;
    for (size_t i = 0; i < first.element.size(); ++i)
      equations.push_back({first.element[i], second.element[i]});
    search_.spend(static_cast<int64_t>(4 * unknowns.size()));
    const arithmetic::Inverse inverse = invert(terms_, std::move(equations), unknowns);
    return entry->second = std::ranges::all_of(team.members, [&](const Term* member) {
             return has(inverse.forced, member) && inverse.find(member) == member;
           });
  }

  // As in a kernel that a schedule has yet to spread over its threads. Each makes the same stores,
  // and then reads what it has stored itself.
  bool is_repeated_by_all(Roles role, const Access& first, const Access& second) {
    if (first.is_write && second.is_write)
      return is_uniform(role, first) && is_uniform(role, second);
    const Access& store = first.is_write ? first : second;
    const Access& read = first.is_write ? second : first;
    return store.position < read.position && !is_placed_by(role, store);
  }

  static bool is_placed_by(Roles role, const Access& access) {
    const auto has_role = [&](const Term* term) { return (term->roles & role) != 0; };
    for (const Scope* scope = access.scope; scope; scope = scope->parent) {
      if (has_role(scope->condition)) return true;
    }
    return std::ranges::any_of(access.element, has_role);
  }

  // Whether no index of that role has a part in the store, or in the stores that feed it.
  bool is_uniform(Roles role, const Access& store) {
    const auto [entry, is_new] = uniform_.try_emplace({&store, role}, true);
    if (!is_new) return entry->second;
    const auto is_so = [&](const Source& source) {
      const Access* read = source.read;
      if (!read) return !source.term || (source.term->roles & role) == 0;
      return !is_placed_by(role, *read) && search_.spend(1) &&
             std::ranges::all_of(read->memory->accesses, [&](const Access* other) {
               return !other->is_write || is_uniform(role, *other);
             });
    };
    const auto is_chosen = [&](const Source& source) {
      return source.scope && (source.scope->condition->roles & role) != 0;
    };
    return entry->second = !is_placed_by(role, store) &&
                           std::ranges::all_of(store.sources, is_so) &&
                           std::ranges::none_of(store.sources, is_chosen);
  }

  // The second access, by another member. `chosen` gets the indices in which it may differ.
  Instance rival_of(const Team& team, const Access& first, const Access& second,
                    const Scope* carrier, TermList& chosen) {
    TermList shared = team.shared;
    for (const Scope* scope = carrier ? carrier->parent : common_scope(first.scope, second.scope);
         scope && team.role == role::thread; scope = scope->parent) {
      if (scope->is_ordered() && holds_barrier(*scope)) shared.push_back(scope->counter);
    }
    TermList picking = search_.variables(first.element);
    append(picking, search_.variables(second.element));
    append(picking, team.members);
    for (const Term* index : picking) {
      if (!has(shared, index) && !(carrier && index == carrier->counter)) chosen.push_back(index);
    }
    Instance rival{&second};
    for (const Term* index : Search::indices(second)) {
      if (has(shared, index)) continue;
      const bool is_carried = carrier && index == carrier->counter;
      rival.renaming.emplace_back(index,
                                  is_carried ? terms_.add(index, 1) : search_.copy_of(index));
    }
    return rival;
  }

  bool find(const Team& team, const Access& first, const Access& second, const Scope* carrier,
            Stretch* stretch) {
    if (!team.loop && is_repeated_by_all(team.role, first, second)) return false;
    TermList chosen;
    const Instance one{&first};
    const Instance other = rival_of(team, first, second, carrier, chosen);
    TermList differences;
    for (const Term* member : team.members) {
      differences.push_back(terms_.less(member, search_.at(other, member)));
      if (&first != &second || carrier)
        differences.push_back(terms_.less(search_.at(other, member), member));
    }
    TermList conditions{search_.same_element(one, other), terms_.any(differences)};
    if (conditions[0]->is_false()) return false;
    for (const Instance* instance : {&one, &other}) {
      append(conditions, search_.conditions(*instance));
      for (const Term* thread : access_of(*instance).reduced_threads)
        conditions.push_back(terms_.equal(search_.at(*instance, thread), terms_.constant(0)));
    }
    for (const Instance* instance : {&one, &other}) {
      const std::optional<TermList> limits = search_.clear_of_data(*instance->site, chosen, 2);
      if (!limits) return false;
      for (const Term* limit : *limits) conditions.push_back(search_.at(*instance, limit));
    }
    if (stretch) append(conditions, stretch->conditions(one, other, conditions));
    TermList known = conditions;
    std::erase_if(known, is_unknown);
    if (!search_.look_for(known)) return false;

    // Rows overlap if they are too short, which their caller does not let them be.
    for (const Term* size : search_.promised_sizes({conditions.data(), 1}))
      conditions.push_back(is_ample(size));
    append(conditions, search_.stays_inside(first));
    for (const bool are_ample : {false, true}) {
      for (const auto& [symbol, size] : search_.model.symbols) {
        if (are_ample && size->roles == role::size) conditions.push_back(is_ample(size));
      }
      const Solution witness = search_.solve(conditions);
      if (!witness) return false;
      const Instance early = search_.fixed(one, witness.point);
      const Instance late = search_.fixed(other, witness.point);
      if ((stretch && !stretch->is_unbroken(early, late)) || !does_harm(team, early, late))
        continue;
      report(team, early, late, carrier, conditions);
      return true;
    }
    return false;
  }

  const Term* is_ample(const Term* size) {
    return terms_.at_most(terms_.constant(std::min(ample_size, size->range.high)), size);
  }

  bool does_harm(const Team& team, const Instance& first, const Instance& second) {
    if (access_of(first).is_write && access_of(second).is_write)
      return store_different_values(search_, first, second);
    // A member that has run the same store reads back its own value, unless the stores differ.
    const Instance& reader = access_of(first).is_write ? second : first;
    const Site& store = access_of(first).is_write ? *first.site : *second.site;
    TermList own = team.shared;
    append(own, team.members);
    if (team.role == role::block) append(own, team_of(*store.launch, role::thread).members);
    const Instance writer = search_.beside(reader, store, own);
    const std::array conditions{search_.same_element(writer, reader),
                                search_.precedes(writer, reader), search_.may_run(writer)};
    return search_.solve(conditions).outcome == Outcome::none;
  }

  void report(const Team& team, const Instance& first, const Instance& second, const Scope* carrier,
              const TermList& conditions) {
    const auto member = [&](const Instance& instance) {
      if (!team.loop) return search_.member_name(instance, team.role);
      return fmt::format("iteration {} = {}", team.loop->name,
                         search_.at(instance, team.loop->value)->number);
    };
    const auto when = [&](const Instance& instance, const TermList& sizes) {
      TermList shown = search_.variables(access_of(instance).element);
      if (carrier) shown.push_back(carrier->counter);
      for (const Term* index : team.shared) {
        if (search_.at(instance, index)->is_true()) shown.push_back(index);
      }
      std::erase_if(shown, [&](const Term* index) { return has(team.members, index); });
      append(shown, sizes);
      return search_.when(instance, shown);
    };
    const Access& early = access_of(first);
    const Access& late = access_of(second);
    const auto verb = [](const Access& access) { return access.is_write ? "writes" : "reads"; };
    const bool are_stores = early.is_write && late.is_write;
    Diagnostic& diagnostic = search_.report(
        {late.origin, early.origin}, rules::data_race, late.span,
        fmt::format("{} {} {} while {} {}{}", member(second), verb(late),
                    search_.element_name(second), member(first),
                    are_stores ? "writes another value to it" : fmt::format("{} it", verb(early)),
                    when(second, search_.variables(conditions, role::size))));
    diagnostic.note(early.span, fmt::format("{} {} {} here{}", member(first), verb(early),
                                            search_.element_name(first), when(first, {})));
    if (team.loop) {
      diagnostic.note(
          team.loop->span,
          fmt::format("the iterations of this {} loop run at once",
                      team.loop->kind == Scope::Kind::parallel ? "parallel" : "vectorized"));
    }
    if (team.role == role::thread) search_.offer_barrier(early, late, carrier);
  }

  Search& search_;
  Terms& terms_;
  std::map<TermList, bool> owned_;
  std::map<std::pair<const Access*, Roles>, bool> uniform_;
};

}  // namespace

void find_races(Search& search) {
  const auto is_concurrent = [](const Scope& scope) {
    return scope.kind == Scope::Kind::parallel || scope.kind == Scope::Kind::vectorized;
  };
  if (search.model.launches.empty() && std::ranges::none_of(search.model.scopes, is_concurrent))
    return;
  RaceFinder finder(search);
  for (const Storage& memory : search.model.memories) {
    if (memory.sharing != Storage::Sharing::other && !memory.is_volatile) finder.check(memory);
  }
}

}  // namespace tvmscript::analysis::checks
