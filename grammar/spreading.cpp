#include "grammar/spreading.h"

#include <algorithm>
#include <atomic>
#include <exception>

#include "grammar/document.h"

namespace tvmscript::grammar {

void spread(const Parallel& parallel, size_t count, const std::function<void(size_t)>& work,
            const std::function<bool()>& help) {
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  const auto take_turns = [&] {
    try {
      for (size_t at = next++; at < count && !has_failed; at = next++, ++done) work(at);
      while (help && done < count && !has_failed && help()) {
      }
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  };
  parallel ? parallel(take_turns) : take_turns();
  if (failure) std::rethrow_exception(failure);
}

void spread_statements(const Parallel& parallel, Statement first, Statement last,
                       const std::function<void(Statement)>& work) {
  // Neighbours lie side by side in memory, where two cores would slow each other.
  constexpr uint32_t run_length = 64;
  const bool is_long = last.range().end - first.range().begin >= bytes_worth_a_thread;
  const uint32_t run_count = (last.index() - first.index()) / run_length + 1;
  spread(is_long ? parallel : Parallel(), run_count, [&](size_t run) {
    const uint32_t begin = first.index() + run * run_length;
    const uint32_t end = std::min(begin + run_length, last.index() + 1);
    for (uint32_t index = begin; index < end; ++index) work(Statement(&first.document(), index));
  });
}

void parse_meanwhile(const Parallel& parallel, Statement definition,
                     const std::function<void()>& work) {
  const Document& document = definition.document();
  if (document.size() < bytes_worth_a_thread) return work();
  std::atomic<uint32_t> next = definition.index();
  spread(
      parallel, 1, [&](size_t) { work(); },
      [&] {
        const uint32_t index = next++;
        return index <= definition.last_descendant().index() && Statement(&document, index).node();
      });
}

}  // namespace tvmscript::grammar
