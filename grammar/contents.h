// What a `Document` holds.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grammar/document.h"
#include "grammar/nesting.h"
#include "grammar/scanner.h"

namespace tvmscript::grammar {

struct Document::Contents {
  std::string text;
  std::vector<uint32_t> line_starts;
  std::vector<Range> comments;

  // One of each for every statement.
  std::vector<ScannedStatement> statements;
  std::vector<std::shared_ptr<const Line>> lines;
  std::vector<Nesting> nestings;

  std::vector<uint32_t> statement_by_line_id;

  // Creates the lines that are still null, and nests the statements.
  void complete();
  // Adds the physical lines that start after `begin`, up to and at `end`.
  void add_line_starts(uint32_t begin, uint32_t end);

  // The steps of `Document::edited`, once `text` is the new one.
  void move_line_starts(const Contents& old, Range replaced, uint32_t growth);
  Range rescan(const Contents& old, Range replaced, uint32_t growth);
  void share_lines(const Contents& old, Range rescanned, Range replaced, uint32_t growth);
};

}  // namespace tvmscript::grammar
