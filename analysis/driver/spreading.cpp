#include "analysis/driver/spreading.h"

#include <atomic>
#include <exception>

namespace tvmscript::analysis {

void spread(const Options& options, size_t count, const std::function<void(size_t)>& work,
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
  options.parallel ? options.parallel(take_turns) : take_turns();
  if (failure) std::rethrow_exception(failure);
}

void parse_meanwhile(const File& file, std::span<const Script> scripts,
                     const std::function<void()>& work) {
  const grammar::Document& document = file.outline->document();
  if (scripts.empty() || document.size() < bytes_worth_a_thread) return work();
  // The first script is enough, since `work` takes a small part of the time that parsing does.
  const grammar::Statement first = scripts.front().definition;
  std::atomic<uint32_t> next = first.index();
  spread(
      file.options, 1, [&](size_t) { work(); },
      [&] {
        const uint32_t index = next++;
        return index <= first.last_descendant().index() &&
               grammar::Statement(&document, index).node();
      });
}

}  // namespace tvmscript::analysis
