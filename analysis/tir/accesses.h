// Loads, stores and regions of buffers.
#pragma once

#include <optional>
#include <string>

#include "analysis/tir/scalars.h"
#include "ir/tir.h"

namespace tvmscript::analysis::tir {

// `A[i, 0:4]`, and from 0.25 also `A[i]` where `A` has more dimensions.
class Slice : public ScalarLike {
 public:
  Slice(ir::Region region, size_t index_count, bool is_chained = false)
      : region(std::move(region)), index_count(index_count), is_chained(is_chained) {}

  const ir::Region region;
  const size_t index_count;  // as written
  const bool is_chained;     // `A[i][j]`

  std::string describe() const override;
  Value attribute(Context& context, grammar::Node node, std::string_view name) override;
  // A part of the region, and never an element.
  Value subscript(Context& context, grammar::Node node, const Operand& index) override;
  // Up to 0.26 a slice of constant extent is also a vector.
  const ir::Scalar* as_scalar(Context& context) override;
  bool is_partial() const { return index_count < region.extents.size(); }
  // Says why it cannot stand where a number must.
  void report_as_number(Context& context, grammar::Span span) const;
};

// What `T.local_scalar` and its like give, until an assignment names it.
class ScalarBuffer : public ScalarLike {
 public:
  explicit ScalarBuffer(const ir::Buffer* buffer) : buffer(buffer) {}

  const ir::Buffer* const buffer;

  std::string describe() const override { return "a mutable scalar"; }
  const ir::Scalar* as_scalar(Context& context) override;
};

// `A.vstore(...)`, which takes effect as a statement.
class PendingStore : public Object {
 public:
  explicit PendingStore(const ir::Statement* store) : store(store) {}

  const ir::Statement* const store;

  std::string describe() const override { return "a store"; }
};

const ir::Scalar* make_load(Context& context, const ir::Buffer* buffer,
                            const ir::ScalarList& indices, grammar::Span span);

// `buffer[index]`: a load or a slice.
Value index_buffer(Context& context, grammar::Node node, const ir::Buffer* buffer,
                   const Operand& index);

// The element or the vector that `buffer[index] = ...` writes. Null after a report.
const ir::Scalar* store_target(Context& context, grammar::Span span, const ir::Buffer* buffer,
                               const Operand& index);
// Casts `value` to the dtype of `target`, which is a load.
ir::Store* make_store(Context& context, const ir::Scalar* target, const Operand& value);

// Reports `A[i][j]`.
void report_chained_index(Context& context, grammar::Span span, const ir::Buffer* buffer);
// Reports `node`, which indexes `object` although that is no buffer.
void report_not_a_buffer(Context& context, grammar::Node node, const Value& object);

// Of a load or a slice.
std::optional<ir::Region> as_region(Context& context, const Value& value);
ir::Region whole_region(Context& context, const ir::Buffer* buffer, grammar::Span span = {});

}  // namespace tvmscript::analysis::tir
