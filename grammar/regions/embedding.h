// The Python of a document or notebook as one text, with the way to its host and back.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::grammar {

struct Region;

// A host file that cannot be read, or an edit that cannot be written into it. In a user's words.
struct HostError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Markup : uint8_t { none, markdown, restructured_text };

// Each line of the host gives one line of Python: code without its margin, or an empty line for
// prose. A `pass` after each block keeps an unfinished one from running into the next. Each
// has its own number in a comment, which anchors a comparison of two versions by lines.
class Embedding {
 public:
  // Of a part, only the text and its physical lines are used.
  using Part = std::shared_ptr<const Document>;

  // The parts are a notebook's code cells, with `Markup::none`, or the one text of a document.
  Embedding(std::vector<Part> parts, Markup markup);

  const std::vector<Part>& parts() const { return parts_; }
  Markup markup() const { return markup_; }
  const std::string& python() const { return python_; }

  struct HostRange {
    uint32_t part = 0;
    Range range;
  };

  // A range that runs on into a later part is cut at the end of its first.
  HostRange to_host(Range range) const;
  // An offset in prose or in a margin gives the start of its line.
  uint32_t from_host(uint32_t part, uint32_t offset) const;

  // Edits to the Python as edits to each part. Throws a `HostError` if one would touch a magic, or
  // anything outside the code.
  std::vector<std::vector<Edit>> host_edits(std::vector<Edit> edits) const;

 private:
  static constexpr uint32_t prose = UINT32_MAX;

  struct JoinedLine {
    uint32_t begin = 0;  // in the Python
    uint32_t part = 0;
    uint32_t host_begin = 0;
    Range code;  // in the part, without margin and line end
    uint32_t region = prose;
    bool is_replaced = false;
  };

  void add_part(uint32_t part);
  void add_region(uint32_t part, const Region& region);
  void add_line(uint32_t part, uint32_t line, std::string_view python);
  uint32_t line_at(uint32_t offset) const;
  uint32_t begin_of(uint32_t line) const;
  Range lines_under(const Edit& edit) const;
  void add_host_edit(Range lines, std::vector<Edit> edits,
                     std::vector<std::vector<Edit>>& result) const;

  std::vector<Part> parts_;
  Markup markup_;
  std::string python_;
  std::vector<JoinedLine> lines_;
  std::vector<uint32_t> first_lines_;  // of each part
  std::vector<std::string> margins_;   // of each region
};

}  // namespace tvmscript::grammar
