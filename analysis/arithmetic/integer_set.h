// The values that an index takes over loops, arranged as TVM arranges a block's regions.
#pragma once

#include <unordered_map>

#include "ir/arena.h"
#include "ir/buffer.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::arithmetic {

// An interval with both ends included. A null end is unbounded.
struct IntegerSet {
  const ir::Scalar* min = nullptr;
  const ir::Scalar* max = nullptr;

  bool is_bounded() const { return min && max; }
  bool is_point() const { return min && min == max; }
};

// The values of each loop variable. Any other variable stands for itself.
using Domains = std::unordered_map<const ir::Scalar*, IntegerSet>;

IntegerSet set_of_extent(ir::Arena& arena, ir::Extent extent);

// The values of an index, which may be a vector.
IntegerSet evaluate_set(ir::Arena& arena, const ir::Scalar* index, const Domains& domains);
IntegerSet evaluate_set(ir::Arena& arena, IntegerSet set, const Domains& domains);

// The smallest interval that holds both, simplified.
IntegerSet unite(ir::Arena& arena, IntegerSet left, IntegerSet right);

// The simplified extent of `set`, or `whole` if it is unbounded.
ir::Extent cover(ir::Arena& arena, IntegerSet set, ir::Extent whole);
// The same for one dimension of a block's region, where a single point stays as it was written.
ir::Extent region_extent(ir::Arena& arena, IntegerSet set, ir::Extent whole);

// `domains` where `condition` has the value `outcome`.
Domains narrow(ir::Arena& arena, const Domains& domains, const ir::Scalar* condition, bool outcome);

}  // namespace tvmscript::analysis::arithmetic
