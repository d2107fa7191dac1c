// What follows from a buffer's layout, from TVM 0.25.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/buffer.h"

namespace tvmscript::ir {

// Whether the layout spreads elements over threads.
bool has_thread_axis(const Layout& layout);
// The part of it that lies in one thread's memory.
Layout storage_layout(Layout layout);

// Each is nothing unless it is a constant.
std::optional<int64_t> element_count(Scalars shape);
std::optional<int64_t> size_of(const Layout& layout);
// From the first address to one past the last.
std::optional<int64_t> span_of(const Layout& layout);

}  // namespace tvmscript::ir
