// Faults of tile operations. TVM deals their elements out to threads as it sees fit, so only what
// goes wrong under every such dealing is reported.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/checks/faults/call_effects.h"
#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"
#include "analysis/checks/faults/stretch.h"

namespace tvmscript::analysis::checks {
namespace {

constexpr int64_t warp_size = 32;

const ir::TileCall* tile_call_of(const Access& access) {
  return access.is_tile ? access.nesting->statement->as<ir::TileCall>() : nullptr;
}

int64_t least_threads(const Launch& launch) {
  int64_t count = 1;
  for (const Launch::Index& index : launch.indices) {
    if (index.variable->roles == role::thread)
      count *= std::clamp<int64_t>(index.extent->range.low, 1, 1024);
  }
  return count;
}

// Unlike the other operations of a whole block, a copy ends without a barrier.
bool fills_together(const Access& access) {
  const ir::TileCall* call = tile_call_of(access);
  return call && call->function == "cta.copy" && access.is_write && access.launch &&
         access.buffer->scope.starts_with("shared") && !access.launch->is_irregular &&
         !access.scope->is_doubtful && least_threads(*access.launch) > warp_size;
}

bool may_be_ordered(const KernelModel& model, const Access& fill, const Access& read) {
  const Scope* loop = outermost_loop(read, fill.nesting->scope);
  const Position end = loop && loop->statement ? loop->end : read.position;
  return std::ranges::any_of(
      barriers_within(model, fill.position, end),
      [](const Barrier& barrier) { return !barrier.origin || !is_election(*barrier.origin); });
}

void report_race(Search& search, const Access& fill, const Access& read, std::string message) {
  search.report({read.origin, fill.origin}, rules::data_race, read.span, std::move(message))
      .note(fill.span, fmt::format("all threads of the block fill {} here", fill.buffer->name));
  search.offer_barrier(fill, read, nullptr);
}

// An asynchronous operation reads its whole region on behalf of the thread that starts it.
bool check_whole_read(Search& search, const Access& fill, const Access& read) {
  const auto same_range = [](const Term* left, const Term* right) {
    return left->range.low == right->range.low && left->range.high == right->range.high &&
           (left->constant() || left->is(Term::Kind::variable));
  };
  const std::string_view function = tile_call_of(read)->function;
  if (!function.starts_with("tile.") || !function.ends_with("_async") ||
      !std::ranges::equal(fill.indices, read.indices, same_range) ||
      !search.solve(search.conditions(read)))
    return false;
  report_race(search, fill, read,
              fmt::format("this reads all of {} while other threads still write their parts of it",
                          read.buffer->name));
  return true;
}

// Of two threads that read one element, at most one has written it.
bool check_shared_read(Search& search, const Access& fill, const Access& read) {
  Terms& terms = search.terms;
  if (std::ranges::any_of(read.indices, is_unknown) ||
      std::ranges::any_of(fill.indices, is_unknown))
    return false;
  Instance other{&read};
  TermList differences;
  TermList chosen = search.variables(read.indices);
  for (const Term* index : Search::indices(read)) {
    const bool is_thread = index->roles == role::thread;
    if (!is_thread && has(Search::indices(fill), index)) continue;
    other.renaming.emplace_back(index, search.copy_of(index));
    if (is_thread) differences.push_back(terms.less(index, search.copy_of(index)));
    chosen.push_back(index);
  }
  const std::optional<TermList> limits = search.clear_of_data(read, chosen);
  if (!limits) return false;
  TermList conditions = search.conditions(fill);
  append(conditions, search.conditions(read));
  append(conditions, search.conditions(other));
  conditions.push_back(terms.any(differences));
  for (const Term* limit : *limits) append(conditions, std::array{limit, search.at(other, limit)});
  for (size_t i = 0; i < read.indices.size(); ++i) {
    conditions.push_back(terms.equal(read.indices[i], fill.indices[i]));
    conditions.push_back(terms.equal(read.indices[i], search.at(other, read.indices[i])));
  }
  const Solution witness = search.solve(conditions);
  if (!witness) return false;
  const Instance first = search.fixed({&read}, witness.point);
  report_race(search, fill, read,
              fmt::format("{} and {} both read {} while one thread of the block writes it",
                          search.member_name(first, role::thread),
                          search.member_name(search.fixed(other, witness.point), role::thread),
                          search.element_name(first)));
  return true;
}

bool always_accumulates(const Access& access) {
  const ir::TileCall* call = tile_call_of(access);
  if (!call || call->function != "tile.gemm_async") return false;
  const ir::Attribute& last = call->arguments.back();
  return (last.is(ir::Attribute::Kind::boolean) && last.integer != 0) ||
         (last.scalar && last.scalar->dtype.is_bool() && last.scalar->constant() == 1);
}

}  // namespace

void find_tile_races(Search& search) {
  for (const Storage& memory : search.model.memories) {
    for (auto fill = memory.accesses.begin(); fill != memory.accesses.end(); ++fill) {
      if (!fills_together(**fill)) continue;
      for (auto next = fill + 1; next != memory.accesses.end() && search.spend(1); ++next) {
        const Access& read = **next;
        if (may_be_ordered(search.model, **fill, read)) break;
        if (read.is_write || read.buffer != (*fill)->buffer || read.scope->is_doubtful ||
            read.indices.size() != (*fill)->indices.size() ||
            !(*fill)->nesting->scope->encloses(read.scope) ||
            (search.only && *search.only != Subject{read.origin, (*fill)->origin}))
          continue;
        // One barrier mends all that was filled before it.
        if ((read.is_tile ? check_whole_read : check_shared_read)(search, **fill, read)) return;
      }
    }
  }
}

// Tensor memory is reached by address, so any other write to it may be the one that was needed.
void find_unwritten_accumulators(Search& search) {
  const KernelModel& model = search.model;
  const Access* first = nullptr;
  for (const Access& access : model.accesses) {
    if (!access.is_write || !access.buffer || access.buffer->scope != "tmem") continue;
    if (!always_accumulates(access) || access.scope->is_doubtful) return;
    if (!first) first = &access;
  }
  const auto may_write = [](const Barrier& barrier) {
    return barrier.origin && may_write_tensor_memory(*barrier.origin);
  };
  if (!first || !model.opaque_statements.empty() ||
      std::ranges::any_of(model.barriers, may_write) || !search.solve(search.conditions(*first)))
    return;
  search.report({first->origin}, rules::uninitialised_read, first->span,
                fmt::format("every product is added to {}, which nothing gives a start value; "
                            "accum must be false for the first",
                            first->buffer->name));
}

}  // namespace tvmscript::analysis::checks
