// Looks for a read of the kernel's own memory that no write has reached, and whose value matters.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/arithmetic/inversion.h"
#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"

namespace tvmscript::analysis::checks {
namespace {

// Each candidate that turns out to be written rules out its like for the next.
constexpr int max_candidates = 6;
// Of stores that pass the value on.
constexpr int max_copies = 8;
// Enough for a tree of sums over 1,024 threads.
constexpr int max_steps = 24;

// `sum[i] += x` gives a value only to what has one.
bool is_update(const Access& write) {
  return std::ranges::any_of(write.sources, [&](const Source& source) {
    const Access* read = source.read;
    return read && read->memory == write.memory && read->is_placed && write.is_placed &&
           read->scope == write.scope && read->element == write.element;
  });
}

// The counters of the loops around both.
TermList common_counters(const Site& first, const Site& second) {
  TermList counters;
  for (const Scope* scope = common_scope(first.scope, second.scope); scope; scope = scope->parent) {
    if (scope->is_ordered()) counters.push_back(scope->counter);
  }
  return counters;
}

bool is_surely_first(const Access& write, const Access& read) {
  return write.position < read.position && write.launch == read.launch &&
         write.element == read.element && write.scope->encloses(read.scope);
}

// One read, with the search for an unwritten element that it reads and for what becomes of that.
class UnwrittenRead {
 public:
  UnwrittenRead(Search& search, const Access& read)
      : search_(search), terms_(search.terms), read_(read) {}

  bool find_and_report() {
    if (!collect_writes()) return false;
    const TermList given = search_.conditions(read_);
    for (const Access* write : writes_) {
      const bool is_earlier = write->position < read_.position;
      const TermList common = common_counters(*write, read_);
      if (is_earlier && !exclude(guess_writer(*write, common), given)) return false;
      if ((!is_earlier || !common.empty()) && !exclude(guess_writer(*write, {}), given))
        return false;
    }
    const TermList inside = search_.stays_inside(read_);
    if (!unwritten_.empty() && !search_.may_hold(unwritten_, given)) return false;
    TermList conditions = given;
    append(conditions, inside);
    Instance start{&read_};
    for (const Term* index : Search::indices(read_)) start.renaming.emplace_back(index, index);
    const std::optional<Point> point = find_point(conditions);
    if (!point) return false;
    chosen_ = search_.variables(unwritten_);
    chain_.push_back(start);
    if (!admit(start, conditions)) return false;
    if (follow(start, conditions)) return true;
    const Instance reader = search_.fixed({&read_}, *point);
    const std::optional<grammar::Span> use = find_use(reader);
    if (use) report(reader, conditions, *use);
    return use.has_value();
  }

 private:
  // Whether threads may wait for each other, so that the order of the text says nothing.
  bool is_unordered(const Access& write) const {
    if (read_.memory->sharing == Storage::Sharing::thread || !read_.launch ||
        write.launch != read_.launch)
      return false;
    return read_.launch->has_signals ||
           std::ranges::any_of(search_.model.barriers, [&](const Barrier& barrier) {
             return barrier.kind == Barrier::Kind::written && barrier.position < read_.position &&
                    !barrier.scope->encloses(write.scope) &&
                    (barrier.scope->condition->roles & role::thread);
           });
  }

  // False if one of them may have written anything.
  bool collect_writes() {
    const Site& allocation = read_.memory->allocation;
    const auto may_precede = [&](const Site& site) {
      if (site.position < read_.position) return site.position > allocation.position;
      for (const Scope* scope = read_.scope; scope->depth > allocation.scope->depth;
           scope = scope->parent) {
        if (scope->is_ordered() && scope->holds(site.position)) return true;
      }
      return false;
    };
    for (const Access* access : read_.memory->accesses) {
      if (!search_.spend(1)) return false;
      if (!access->is_write || is_update(*access)) continue;
      if (!may_precede(*access) && !is_unordered(*access)) continue;
      if (!access->is_placed || is_surely_first(*access, read_)) return false;
      writes_.push_back(access);
    }
    // The nearest is the likeliest to settle it.
    std::ranges::reverse(writes_);
    const bool is_open =
        std::ranges::any_of(search_.model.opaque_statements, [&](const Site& site) {
          return may_precede(site) || (site.launch && site.launch == read_.launch &&
                                       read_.memory->sharing != Storage::Sharing::thread);
        });
    return !is_open && (writes_.empty() || std::ranges::none_of(read_.element, is_unknown));
  }

  // The run of `write` that would write what is read, in terms of the read's own indices. It is in
  // the same iteration of the loops in `kept`. Indices that do not pick the element come from
  // `rest`.
  Instance guess_writer(const Access& write, const TermList& kept, const Point& rest = {}) {
    const TermList shared = Search::copy_indices(write, read_);
    TermList unknowns = Search::indices(write);
    std::erase_if(unknowns,
                  [&](const Term* index) { return has(shared, index) || has(kept, index); });
    std::vector<arithmetic::Equation> equations;
    for (size_t i = 0; i < write.element.size(); ++i) {
      if (!is_unknown(write.element[i])) equations.push_back({write.element[i], read_.element[i]});
    }
    for (const Term* condition : search_.conditions(write)) {
      if (is_unknown(condition) || condition->parts.size() != 1) continue;
      // `k == 0` is kept as `-k >= 0`.
      const Term* difference = condition->operand(0);
      if (condition->is(Term::Kind::is_zero) || difference->range.high == 0)
        equations.push_back({difference, terms_.constant(0)});
    }
    search_.spend(static_cast<int64_t>(4 * unknowns.size()));
    const arithmetic::Inverse inverse = invert(terms_, std::move(equations), unknowns);
    Instance writer{&write};
    for (const Term* index : unknowns) {
      const Term* value = inverse.find(index);
      writer.renaming.emplace_back(index,
                                   value ? value : terms_.constant(*terms_.evaluate(index, rest)));
    }
    return writer;
  }

  const Term* writes_for(const Instance& writer, const Instance& reader, TermSpan given = {}) {
    const Term* same = search_.same_element(writer, reader);
    if (same->is_false()) return same;
    const Term* is_first =
        is_unordered(access_of(writer)) ? terms_.constant(1) : search_.precedes(writer, reader);
    return terms_.all(std::array{same, is_first, search_.may_run(writer, given)});
  }

  // Leaves out the runs of the read that `writer` serves. False if none is left.
  bool exclude(const Instance& writer, TermSpan given) {
    const Term* is_written = writes_for(writer, {&read_}, given);
    if (!is_written->is_false()) unwritten_.push_back(terms_.negate(is_written));
    return !is_written->is_true();
  }

  // A point at which the conditions hold, and no write has reached the element.
  std::optional<Point> find_point(const TermList& given) {
    for (int round = 0; round < max_candidates; ++round) {
      TermList conditions = given;
      append(conditions, unwritten_);
      Solution candidate = search_.solve(conditions);
      if (!candidate) return std::nullopt;
      const Instance reader = search_.fixed({&read_}, candidate.point);
      bool is_written = false;
      for (auto write = writes_.begin(); write != writes_.end() && !is_written; ++write) {
        const Instance writer =
            search_.beside(reader, **write, Search::copy_indices(**write, read_));
        const Solution found = search_.solve(std::array{writes_for(writer, reader)});
        if (found.outcome == Outcome::undecided) return std::nullopt;
        is_written = found.outcome == Outcome::found;
        if (!found) continue;
        Instance same = search_.fixed({*write}, found.point);
        std::erase_if(same.renaming, [&](const auto& entry) {
          return search_.at(writer, entry.first) != entry.first;
        });
        if (!exclude(same, {}) || !exclude(guess_writer(**write, {}, found.point), {}))
          return std::nullopt;
      }
      if (!is_written) return std::move(candidate.point);
    }
    return std::nullopt;
  }

  // Adds what lets the instance run. False if data may keep it from the unwritten element.
  bool admit(const Instance& instance, TermList& conditions, TermSpan element = {}) {
    TermList chosen = chosen_;
    if (!chosen.empty()) append(chosen, search_.variables(element));
    const std::optional<TermList> limits = search_.clear_of_data(*instance.site, chosen);
    if (!limits || (!chosen.empty() && std::ranges::any_of(element, is_unknown))) return false;
    for (const Term* limit : *limits) conditions.push_back(search_.at(instance, limit));
    append(conditions, search_.conditions(instance));
    return true;
  }

  // `site` in the same run as `instance`, with variables of its own for the loops that it adds.
  Instance continued(const Instance& instance, const Site& site) {
    Instance result{&site, instance.renaming};
    for (const Term* index : Search::indices(site)) {
      if (!std::ranges::count(result.renaming, index, &Substitution::value_type::first))
        result.renaming.emplace_back(index,
                                     search_.copy_of(index, static_cast<int>(chain_.size())));
    }
    return result;
  }

  // Follows the value from a read to an output, a condition, an index or a call.
  bool follow(const Instance& reader, const TermList& given) {
    const Access& read = access_of(reader);
    followed_.push_back(&read);
    if (!search_.spend(static_cast<int64_t>(search_.model.accesses.size() / 8))) return false;
    for (const Source& use : search_.model.uses) {
      if (use.read != &read) continue;
      const Site site{.scope = use.scope, .launch = read.launch};
      TermList conditions = given;
      if (admit(continued(reader, site), conditions, read.element) &&
          conclude(conditions, read.span))
        return true;
    }
    for (const Access& store : search_.model.accesses) {
      const auto source = std::ranges::find(store.sources, &read, &Source::read);
      if (source == store.sources.end()) continue;
      const Site site{.scope = source->scope, .launch = store.launch};
      Instance writer = continued(continued(reader, site), store);
      TermList conditions = given;
      if (!admit({&site, writer.renaming}, conditions, read.element) ||
          !admit(writer, conditions, store.element))
        continue;
      if (store.memory->is_allocated ? follow_store(writer, conditions)
                                     : conclude(conditions, store.span))
        return true;
    }
    return false;
  }

  bool follow_store(const Instance& writer, const TermList& given) {
    const Access& store = access_of(writer);
    if (!store.is_placed || store.memory->has_aliases || chain_.size() > 2 * max_copies)
      return false;
    for (const Access* read : store.memory->accesses) {
      if (read->is_write || !read->is_placed || read->position < store.position ||
          std::ranges::count(followed_, read))
        continue;
      TermList shared = Search::copy_indices(store, *read);
      append(shared, common_counters(store, *read));
      chain_.push_back(writer);
      const Instance reader = continued(search_.beside(writer, *read, shared), *read);
      chain_.push_back(reader);
      TermList conditions = given;
      conditions.push_back(search_.same_element(writer, reader));
      if (!conditions.back()->is_false() && admit(reader, conditions, read->element) &&
          follow(reader, conditions))
        return true;
      chain_.resize(chain_.size() - 2);
    }
    return false;
  }

  bool surely_runs(const Instance& instance) {
    return !instance.site->scope->is_doubtful && search_.conditions(instance).empty();
  }

  // Follows one run's value step by step, which also leads round a loop, as in a tree of sums.
  std::optional<grammar::Span> find_use(const Instance& reader) {
    const Access& read = access_of(reader);
    if (++steps_ > max_steps || !surely_runs(reader)) return std::nullopt;
    for (const Access& store : search_.model.accesses) {
      const auto source = std::ranges::find(store.sources, &read, &Source::read);
      if (source == store.sources.end()) continue;
      const Site site{.scope = source->scope, .launch = store.launch};
      const Instance writer{&store, reader.renaming};
      if (!surely_runs({&site, reader.renaming}) || !surely_runs(writer) ||
          !std::ranges::all_of(Search::indices(store), [&](const Term* index) {
            return search_.at(writer, index)->constant().has_value();
          }))
        continue;
      if (!store.memory->is_allocated) return store.span;
      if (!store.is_placed || store.memory->has_aliases ||
          std::ranges::any_of(store.element, is_unknown))
        continue;
      const std::vector<const Access*>& accesses = store.memory->accesses;
      for (auto next = accesses.rbegin(); next != accesses.rend(); ++next) {
        const std::optional<Instance> taker = next_reader(writer, **next);
        if (const auto use = taker ? find_use(*taker) : std::nullopt) return use;
      }
    }
    return std::nullopt;
  }

  // A run of `read` that sees what the fixed writer has stored, and does not just update it.
  std::optional<Instance> next_reader(const Instance& writer, const Access& read) {
    const Access& store = access_of(writer);
    if (read.is_write || !read.is_placed || std::ranges::any_of(read.element, is_unknown) ||
        (read.nesting == store.nesting && read.element == store.element))
      return std::nullopt;
    const Instance reader = search_.beside(writer, read, Search::copy_indices(store, read));
    TermList conditions = search_.conditions(reader);
    if (std::ranges::any_of(conditions, is_unknown)) return std::nullopt;
    append(conditions,
           std::array{search_.same_element(writer, reader), search_.precedes(writer, reader)});
    const Solution found = search_.solve(conditions);
    if (!found) return std::nullopt;
    Instance taker = search_.fixed(reader, found.point);
    return is_replaced(writer, taker) ? std::nullopt : std::optional(std::move(taker));
  }

  // Whether a write between two fixed instances may replace the value.
  bool is_replaced(const Instance& writer, const Instance& reader) {
    const Access& read = access_of(reader);
    return std::ranges::any_of(read.memory->accesses, [&](const Access* write) {
      if (!write->is_write || is_update(*write) ||
          (write == writer.site && unwritten_.empty() && steps_ == 0))
        return false;
      const Instance other = search_.beside(reader, *write, Search::copy_indices(*write, read));
      const std::array conditions{
          write->is_placed ? search_.same_element(other, reader) : terms_.constant(1),
          search_.precedes(writer, other), search_.precedes(other, reader), search_.may_run(other)};
      return search_.solve(conditions).outcome != Outcome::none;
    });
  }

  bool conclude(const TermList& conditions, grammar::Span use) {
    const std::optional<Point> point = find_point(conditions);
    if (!point) return false;
    for (size_t i = 1; i + 1 < chain_.size(); i += 2) {
      if (is_replaced(search_.fixed(chain_[i], *point), search_.fixed(chain_[i + 1], *point)))
        return false;
    }
    report(search_.fixed({&read_}, *point), conditions, use);
    return true;
  }

  void report(const Instance& reader, const TermList& conditions, grammar::Span use) {
    const Storage& memory = *read_.memory;
    TermList shown = search_.variables(unwritten_, role::index | role::size);
    append(shown, search_.variables(read_.element));
    append(shown, search_.variables(conditions, role::size));
    const bool is_sum = std::ranges::any_of(memory.accesses, [&](const Access* write) {
      return write->nesting == read_.nesting && write->is_write && write->element == read_.element;
    });
    Diagnostic& diagnostic = search_.report(
        {read_.origin}, rules::uninitialised_read, read_.span,
        fmt::format("{} is {} before anything is written to it{}", search_.element_name(reader),
                    is_sum ? "updated" : "read", search_.when(reader, shown)));
    if (memory.span)
      diagnostic.note(memory.span,
                      fmt::format("{} is allocated here, with no values", memory.name));
    if (!writes_.empty() && writes_[0]->span)
      diagnostic.note(writes_[0]->span, "this write does not reach that element in time");
    if (use && use != read_.span) diagnostic.note(use, "the value ends up here");
  }

  Search& search_;
  Terms& terms_;
  const Access& read_;
  std::vector<const Access*> writes_;
  TermList unwritten_;  // rule out the runs that are known to read a written element
  TermList chosen_;     // the indices in those conditions
  // The read, and then each store that the value passes with the read that takes it up.
  std::vector<Instance> chain_;
  std::vector<const Access*> followed_;
  int steps_ = 0;
};

}  // namespace

void find_unwritten_reads(Search& search) {
  for (const Storage& memory : search.model.memories) {
    if (!memory.is_allocated || memory.has_aliases || memory.is_volatile) continue;
    for (const Access* read : memory.accesses) {
      if (read->is_write || !read->is_placed || read->scope->is_doubtful ||
          (search.only && search.only->first != read->origin))
        continue;
      // One report is enough for a buffer: its other reads mostly lack the same write.
      if (UnwrittenRead(search, *read).find_and_report()) break;
    }
  }
}

}  // namespace tvmscript::analysis::checks
