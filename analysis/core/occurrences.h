// Where names occur in scripts, and what each means.
#pragma once

#include <span>
#include <vector>

#include "analysis/core/scope.h"
#include "grammar/span.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {

// A variable, or a name of a dialect.
struct Occurrence {
  grammar::Span span;
  const Definition* definition = nullptr;
  const Name* name = nullptr;

  bool is_definition() const { return definition != nullptr && definition->span == span; }
};

// Kept by line, so that an edit replaces those of its line alone.
class Occurrences {
 public:
  // Those of one line.
  struct Run {
    Occurrence* first = nullptr;
    uint32_t size = 0;
    uint32_t capacity = 0;

    const Occurrence* begin() const { return first; }
    const Occurrence* end() const { return first + size; }
  };
  using ByLine = ir::HashMap<const grammar::Line*, Run>;

  Occurrences() = default;
  Occurrences(const Occurrences&) = delete;

  void add(const Occurrence& occurrence);
  std::vector<Occurrence> take(const grammar::Line* line);

  // In the order of evaluation. A macro's line has them once for each expansion.
  std::span<const Occurrence> in(const grammar::Line* line) const {
    const Run* run = by_line_.find(line);
    return run != nullptr ? std::span(run->begin(), run->end()) : std::span<const Occurrence>();
  }
  const ByLine& by_line() const { return by_line_; }
  size_t size() const { return size_; }

 private:
  // To the start of `free_`, with room for more.
  void move(Run& run);

  ByLine by_line_;
  const grammar::Line* last_line_ = nullptr;
  Run* last_run_ = nullptr;  // in `by_line_`, of that line
  std::vector<std::vector<Occurrence>> chunks_;
  std::span<Occurrence> free_;  // the rest of the last chunk
  size_t size_ = 0;
};

}  // namespace tvmscript::analysis
