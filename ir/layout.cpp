// What follows from a buffer's layout.
#include "ir/layout.h"

#include <algorithm>

namespace tvmscript::ir {
namespace {

bool is_on_threads(const Layout::Term& term) {
  constexpr std::string_view memory_axes[] = {"m", "P", "F", "Bank", "TCol", "TLane"};
  return std::find(std::begin(memory_axes), std::end(memory_axes), term.axis) ==
         std::end(memory_axes);
}

}  // namespace

bool has_thread_axis(const Layout& layout) {
  return std::any_of(layout.shard.begin(), layout.shard.end(), is_on_threads) ||
         std::any_of(layout.replica.begin(), layout.replica.end(), is_on_threads) ||
         std::any_of(layout.offset.begin(), layout.offset.end(), is_on_threads);
}

Layout storage_layout(Layout layout) {
  for (auto* terms : {&layout.shard, &layout.replica, &layout.offset})
    std::erase_if(*terms, is_on_threads);
  return layout;
}

std::optional<int64_t> element_count(Scalars shape) {
  int64_t count = 1;
  for (const Scalar* size : shape) {
    if (!size->constant() || __builtin_mul_overflow(count, size->integer, &count)) return {};
  }
  return count;
}

std::optional<int64_t> size_of(const Layout& layout) {
  ScalarList extents;
  for (const Layout::Term& term : layout.shard) extents.push_back(term.extent);
  return element_count(extents);
}

std::optional<int64_t> span_of(const Layout& layout) {
  int64_t span = 1;
  for (const auto* terms : {&layout.shard, &layout.replica, &layout.offset}) {
    for (const Layout::Term& term : *terms) {
      // An offset moves the last address by one stride.
      const int64_t extent = term.extent != nullptr ? term.extent->constant().value_or(0) : 2;
      int64_t reach = 0;
      if (extent <= 0 || !term.stride->constant() ||
          __builtin_mul_overflow(extent - 1, term.stride->integer, &reach) ||
          __builtin_add_overflow(span, reach, &span)) {
        return {};
      }
    }
  }
  return span;
}

}  // namespace tvmscript::ir
