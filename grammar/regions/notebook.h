// The code cells of a Jupyter notebook, and where they stand in its JSON.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::grammar {

struct Cell {
  uint32_t number = 0;  // counted from 1 among all cells
  std::string text;
  Range source;                // the JSON value: a string, or a list of them
  std::vector<Range> strings;  // with their quotes
};

// None for a notebook in another language. Throws a `HostError` if `json` is not a notebook.
std::vector<Cell> read_notebook(std::string_view json);

// The edit to `json` that gives `cell` this text. Lines that stay keep their spelling.
Edit rewrite_cell(std::string_view json, const Cell& cell, std::string_view text);

}  // namespace tvmscript::grammar
