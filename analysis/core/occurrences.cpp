#include "analysis/core/occurrences.h"

#include <algorithm>

namespace tvmscript::analysis {

// Most lines are evaluated once, so the last run in the store grows where it is.
void Occurrences::add(const Occurrence& occurrence) {
  if (last_run_ == nullptr || last_line_ != occurrence.span.line) {
    last_line_ = occurrence.span.line;
    last_run_ = &by_line_[last_line_];
  }
  Run& run = *last_run_;
  if (run.size == run.capacity) {
    if (run.size == 0 || run.first + run.capacity != free_.data() || free_.empty()) move(run);
    if (run.size == run.capacity) {
      free_ = free_.subspan(1);
      ++run.capacity;
    }
  }
  run.first[run.size++] = occurrence;
  ++size_;
}

void Occurrences::move(Run& run) {
  const uint32_t capacity = std::max(2 * run.size, 1U);
  if (free_.size() < capacity) {
    constexpr size_t smallest_chunk = 64, largest_chunk = 2048;
    free_ = chunks_.emplace_back(
        std::max<size_t>(capacity, std::clamp(size_, smallest_chunk, largest_chunk)));
  }
  std::copy_n(run.first, run.size, free_.data());
  run = {free_.data(), run.size, capacity};
  free_ = free_.subspan(capacity);
}

std::vector<Occurrence> Occurrences::take(const grammar::Line* line) {
  const std::span<const Occurrence> taken = in(line);
  by_line_.erase(line);
  last_run_ = nullptr;
  size_ -= taken.size();
  return {taken.begin(), taken.end()};
}

}  // namespace tvmscript::analysis
