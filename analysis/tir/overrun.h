// Looks for an iteration in which an index leaves its range.
#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "grammar/span.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::tir {

// A loop or a thread index.
struct Iteration {
  const ir::Scalar* variable = nullptr;
  const ir::Scalar* first = nullptr;
  const ir::Scalar* end = nullptr;   // not included
  const ir::Scalar* step = nullptr;  // null for 1
  grammar::Span span;
};

// What must hold for the code to run.
struct Guard {
  const ir::Scalar* condition = nullptr;
  bool outcome = true;
  size_t depth = 0;  // the number of loops around it
};

// Where an expression stands. Its scalars use no variables but those of `loops` and free symbols.
struct Surroundings {
  std::vector<Iteration> loops;  // the outermost first
  std::vector<Guard> guards;
  std::unordered_set<const ir::Scalar*> sizes;  // symbols that are at least 0
};

struct Overrun {
  struct Choice {
    const Iteration* loop = nullptr;
    const ir::Scalar* value = nullptr;
  };

  const ir::Scalar* index = nullptr;  // its value in that iteration
  bool is_negative = false;
  std::vector<Choice> choices;  // for the loops that the index uses
};

// Settles nearly every access at little cost, and without a look at the guards.
bool is_plainly_inside(const Surroundings& surroundings, const ir::Scalar* index,
                       const ir::Scalar* extent);

// An iteration that surely runs, if the outermost loop that matters does, and whose `index` is
// negative or at least `extent`. Nothing also where the search gives up.
std::optional<Overrun> find_overrun(ir::Arena& arena, const Surroundings& surroundings,
                                    const ir::Scalar* index, const ir::Scalar* extent);

}  // namespace tvmscript::analysis::tir
