// The methods that declare another view of a buffer's memory, from TVM 0.25.
#pragma once

#include "analysis/tir/builtins.h"
#include "ir/buffer.h"

namespace tvmscript::analysis::tir::views {

// `A.view(4, -1)` and `A.view("uint32")`.
Value view(Context& context, const ir::Buffer& buffer, const Arguments& arguments);
// The elements that one thread holds.
Value local(Context& context, const ir::Buffer& buffer, const Arguments& arguments);
Value permute(Context& context, const ir::Buffer& buffer, const Arguments& arguments);
// `A.rearrange("(a b) c -> b (a c)", a=2)`.
Value rearrange(Context& context, const ir::Buffer& buffer, const Arguments& arguments);

// These two wait for a subscript: `A.sub[i, 0:4]` and `A.tile(1, (4, -1))[i, :]`.
Value sub(Context& context, const ir::Buffer& buffer);
Value tile(Context& context, const ir::Buffer& buffer, const Arguments& arguments);

}  // namespace tvmscript::analysis::tir::views
