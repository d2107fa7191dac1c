// What a `Document` holds.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "grammar/document.h"
#include "grammar/nesting.h"
#include "grammar/piece_table.h"
#include "grammar/scanner.h"
#include "grammar/unicode.h"

namespace tvmscript::grammar {

struct Scan {
  std::vector<ScannedStatement> statements;
  std::vector<Range> comments;
};

struct Document::Contents {
  using Lines = std::vector<std::shared_ptr<const Line>>;

  // It holds no offsets, so it is shared by versions that differ only inside their lines.
  struct Structure {
    std::vector<Nesting> nestings;
    std::vector<uint32_t> statement_by_line_id;
  };

  PieceTable<std::string> text;
  PieceTable<std::vector<uint32_t>> line_starts;
  PieceTable<std::vector<Range>> comments;
  PieceTable<std::string>::Joined joined_text;
  PieceTable<std::vector<Range>>::Joined joined_comments;

  // One of each for every statement.
  PieceTable<std::vector<ScannedStatement>> statements;
  PieceTable<Lines> lines;

  std::shared_ptr<const Structure> structure;
  bool is_all_ascii = false;
  uint32_t lookahead = 0;  // no statement's reach lies further than this past its line

  // For columns far into a long line: the width of the text before each block of bytes.
  struct BlockWidths {
    std::once_flag is_counted;
    std::vector<uint32_t> before;
  };
  mutable BlockWidths utf16_widths;
  mutable BlockWidths code_point_widths;

  const Nesting& nesting(uint32_t index) const { return structure->nestings[index]; }

  // These share one block of memory, which is much quicker to make and to free. A line of an edit
  // has its own, so that it keeps no other alive.
  static Lines lines_in_one_block(std::shared_ptr<const std::string> text,
                                  std::span<const ScannedStatement> all);
  static std::shared_ptr<const Line> new_line(std::string_view text,
                                              const ScannedStatement& statement, uint32_t id);
  void set_structure(std::span<const ScannedStatement> all,
                     std::vector<uint32_t> statement_by_line_id);

  // Derives the next version.
  class Revision;
};

// Adds the physical lines that start after the beginning of `range`, up to and at its end.
void add_line_starts(std::string_view text, Range range, std::vector<uint32_t>& starts);

inline uint32_t longest_lookahead(std::span<const ScannedStatement> statements) {
  uint32_t longest = 0;
  for (const ScannedStatement& statement : statements) {
    longest = std::max(longest, statement.reach - statement.line_end);
  }
  return longest;
}

}  // namespace tvmscript::grammar
