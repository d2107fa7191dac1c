// Buffers of TensorIR.
#pragma once

#include <string_view>
#include <vector>

#include "grammar/span.h"
#include "ir/scalar.h"

namespace tvmscript::ir {

struct Buffer {
  std::string_view name;
  grammar::Span span;
  DType dtype;
  ScalarList shape;
  // False when the shape is or may hide a tuple that we cannot see: even the rank is then opaque.
  bool has_rank = true;
  std::string_view scope = "global";
  const Scalar* data = nullptr;
  ScalarList strides;
  const Scalar* element_offset = nullptr;
};

// From `min`, `extent` many.
struct Extent {
  const Scalar* min = nullptr;
  const Scalar* extent = nullptr;
};

struct Region {
  const Buffer* buffer = nullptr;
  std::vector<Extent> extents;
  grammar::Span span;
};

}  // namespace tvmscript::ir
