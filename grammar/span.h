// Places in source text.
#pragma once

#include <cstdint>

namespace tvmscript::grammar {

class Line;

// Byte offsets into a document's text.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  friend bool operator==(Range, Range) = default;
};

// Part of one logical line. The offsets count from the start of that line, so a span stays true
// while the text around the line is edited. `Document::range` turns it into a `Range`.
struct Span {
  const Line* line = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  explicit operator bool() const { return line != nullptr; }
  friend bool operator==(const Span&, const Span&) = default;
};

}  // namespace tvmscript::grammar
