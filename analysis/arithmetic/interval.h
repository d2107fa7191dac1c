// Interval arithmetic on constants. It builds no nodes, so it suits a check of every access.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "ir/scalar.h"

namespace tvmscript::analysis::arithmetic {

// Both ends are included. A condition is 0 or 1.
struct Interval {
  int64_t low = 0;
  int64_t high = 0;
};

struct VariableInterval {
  const ir::Scalar* variable = nullptr;
  Interval values;
};

// Holds every value of `scalar`, and is exact where each variable has one value. Nothing for any
// other variable, a load, an unknown intrinsic or an overflow.
std::optional<Interval> interval_of(const ir::Scalar* scalar,
                                    std::span<const VariableInterval> variables);

}  // namespace tvmscript::analysis::arithmetic
