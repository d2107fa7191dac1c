// Threads that store the same value do no harm. This traces what two stores write back to the
// inputs and constants that it is computed from.
#include <algorithm>
#include <array>
#include <set>

#include "analysis/checks/faults/passes.h"

namespace tvmscript::analysis::checks {
namespace {

constexpr int max_traced_stores = 48;

// An element of an input, a parameter, or a number.
using Leaf = std::pair<const void*, std::vector<double>>;

class ValueTrace {
 public:
  // Between threads of one block, a value that they have exchanged may be the same for all.
  ValueTrace(Search& search, bool is_within_block)
      : search_(search), is_within_block_(is_within_block) {}

  // False if some part cannot be traced.
  bool trace_store(const Instance& writer) {
    const Access& store = access_of(writer);
    std::vector<int64_t> run;
    for (const Term* index : Search::indices(store))
      run.push_back(search_.at(writer, index)->number);
    if (!traced_.insert({&store, run}).second) return true;
    if (traced_.size() > max_traced_stores || (store.is_collective && is_within_block_))
      return false;
    return std::ranges::all_of(store.sources, [&](const Source& source) {
      const auto is_left_out = [&](const Scope* scope) {
        const Site site{.scope = scope};
        return search_.may_run({&site, writer.renaming})->is_false();
      };
      if (is_left_out(source.scope) || (source.read && is_left_out(source.read->scope)))
        return true;
      if (source.read) return trace_read({source.read, writer.renaming});
      if (source.term) {
        const std::optional<int64_t> number = search_.at(writer, source.term)->constant();
        leaves.insert({nullptr, {static_cast<double>(number.value_or(0))}});
        return number.has_value();
      }
      if (!source.constant) return false;
      const bool is_number = source.constant->is(ir::Scalar::Kind::floating);
      leaves.insert({is_number ? nullptr : source.constant, {source.constant->floating}});
      return true;
    });
  }

  std::set<Leaf> leaves;

 private:
  // As in a butterfly, which ends with one value in every thread.
  bool is_exchanged(const Access& read) const {
    const auto is_by_thread = [](const Term* index) { return (index->roles & role::thread) != 0; };
    if (!is_within_block_ || read.memory->sharing == Storage::Sharing::thread ||
        std::ranges::none_of(read.element, is_by_thread))
      return false;
    return std::ranges::any_of(read.memory->accesses, [&](const Access* write) {
      const Scope* scope = common_scope(write->scope, read.scope);
      while (scope && !scope->is_ordered()) scope = scope->parent;
      return write->is_write && scope && write->element != read.element;
    });
  }

  bool trace_read(const Instance& reader) {
    const Access& read = access_of(reader);
    if (!read.is_placed || read.memory->has_aliases || is_exchanged(read)) return false;
    const auto& accesses = read.memory->accesses;
    for (auto write = accesses.rbegin(); write != accesses.rend(); ++write) {
      if (!(*write)->is_write || (*write)->position > read.position) continue;
      if (!(*write)->is_placed) return false;
      const std::optional<Instance> writer = last_write(**write, reader);
      if (!writer) continue;
      if (!writer->site || !trace_store(*writer)) return false;
      // Under a condition on data, an earlier value may have stayed.
      if (std::ranges::none_of(search_.conditions(**write), is_unknown)) return true;
    }
    std::vector<double> element;
    for (const Term* index : read.element)
      element.push_back(static_cast<double>(search_.at(reader, index)->constant().value_or(-1)));
    if (!read.memory->is_allocated) leaves.insert({read.memory, element});
    return std::ranges::none_of(search_.model.opaque_statements,
                                [&](const Site& site) { return site.position < read.position; });
  }

  // The last run of `write` that gives the element its value, in the reader's own iteration. It has
  // no site if that cannot be decided.
  std::optional<Instance> last_write(const Access& write, const Instance& reader) {
    const Access& read = access_of(reader);
    TermList shared = Search::copy_indices(write, read);
    append(shared, Search::indices({.scope = common_scope(write.scope, read.scope)}));
    const Instance writer = search_.beside(reader, write, shared);
    TermList conditions{search_.same_element(writer, reader), search_.may_run(writer)};
    Solution found = search_.solve(conditions);
    if (found.outcome == Outcome::none) return std::nullopt;
    if (!found || std::ranges::any_of(write.element, is_unknown)) return Instance();
    for (const Term* counter : Search::indices({.scope = write.scope})) {
      if (!has(shared, counter)) search_.maximize(counter, conditions, found.point);
    }
    return search_.fixed(writer, found.point);
  }

  Search& search_;
  bool is_within_block_;
  std::set<std::pair<const Access*, std::vector<int64_t>>> traced_;
};

}  // namespace

bool store_different_values(Search& search, const Instance& first, const Instance& second) {
  const TermList indices = Search::indices(*first.site);
  const auto differs_in = [&](Roles role) {
    return std::ranges::any_of(indices, [&](const Term* index) {
      if (index->roles != role) return false;
      const Term* own = search.at(first, index);
      return own != search.at(second, index);
    });
  };
  const bool is_within_block = differs_in(role::thread) && !differs_in(role::block);
  ValueTrace one(search, is_within_block);
  ValueTrace other(search, is_within_block);
  return one.trace_store(first) && other.trace_store(second) && one.leaves != other.leaves;
}

}  // namespace tvmscript::analysis::checks
