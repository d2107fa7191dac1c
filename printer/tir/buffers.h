// The calls that describe buffers, as TVM prints them.
#pragma once

#include <functional>
#include <string_view>

#include "printer/tir/kernel_printer.h"

namespace tvmscript::printer {

struct BufferCall {
  Syntax subject;  // what `T.match_buffer` matches
  // The memory, where the call must name it. Up to 0.25 the buffer itself knows.
  const ir::Scalar* data = nullptr;
  bool owns_memory = true;  // else a pointer that is new gets a line of its own
  bool is_annotation = false;
  // Of an annotation: whether a dimension goes in quotes.
  std::function<bool(const ir::Scalar*)> is_quoted;
  Syntax annotations;
};

// `T.<callee>(shape, dtype, ...)` without the defaults. Symbols that it needs are added to `body`.
Syntax describe_buffer(KernelPrinter& printer, const ir::Buffer& buffer, std::string_view callee,
                       Body& body, const BufferCall& call = {});

Syntax describe_layout(KernelPrinter& printer, const ir::Layout& layout);

// `parent.view(...)` and its like, if one of them gives the declared buffer. Else absent.
Syntax describe_view(KernelPrinter& printer, const ir::Declaration& declaration);

// A mutable scalar at the start of its memory.
bool is_whole_scalar(const ir::Buffer& buffer);

}  // namespace tvmscript::printer
