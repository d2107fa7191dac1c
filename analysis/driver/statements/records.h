// What is noted down about a long function, so that single statements can be lowered again later.
//
// Models are thousands of bindings in one Relax function, so those are what is revised. A statement
// gets a record if it is *self-contained*: it only reads names, binds variables and reports. Any
// other change, and a change that reaches a statement without a record, lowers the function anew.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/core/context.h"
#include "analysis/core/occurrences.h"
#include "ir/hash_map.h"

namespace tvmscript::ir {
struct RelaxFunction;
}

namespace tvmscript::analysis::statements {

// What a statement that is not understood does to the rest of its function. Each one only silences
// later reports, so a revision may add one where there is nothing to silence.
using Effects = uint8_t;
namespace effects {
inline constexpr Effects gives_up_on_symbols = 1;
inline constexpr Effects is_skipped = 2;
inline constexpr Effects outputs_all = 4;
inline constexpr Effects hides_attributes = 8;
inline constexpr Effects is_unknown = 16;
}  // namespace effects

struct FunctionRecord {
  const grammar::Line* header = nullptr;
  Decorator decorator;
  ir::RelaxFunction* function = nullptr;
  Scope* scope = nullptr;
  std::vector<Scope*> inner_scopes;  // of its blocks and branches
  bool has_macros = false;
  bool has_branches = false;    // or local functions: their types depend on the effects before them
  bool has_open_block = false;  // a dataflow block that outputs all its names
};

struct StatementRecord {
  FunctionRecord* function = nullptr;
  Scope* scope = nullptr;
  uint32_t block = 0;  // among the function's binding blocks
  uint32_t value_count = 0;
  uint32_t typed_value_count = 0;
  // When the whole function was lowered: those in force before it, and those that it was the first
  // to have.
  Effects earlier_effects = 0;
  Effects own_effects = 0;
};

// What a statement gave besides IR. Most have nothing.
struct StatementReports {
  std::vector<Diagnostic> diagnostics;
  std::optional<Unknown> unknown;
  Effects added_effects = 0;  // beyond those in its record
  // Whether it is reported depends on other lines, so such a statement is redone at every edit.
  bool misses_name = false;

  bool empty() const {
    return diagnostics.empty() && !unknown && added_effects == 0 && !misses_name;
  }
};

struct Records {
  // Null for a line without a record.
  const StatementRecord* find(const grammar::Line* line) const { return statements.find(line); }
  void add_reader(const Occurrence& use);
  std::vector<Diagnostic> all_diagnostics() const;

  FunctionRecord function;
  std::optional<Unknown> first_unknown;
  ir::HashMap<const grammar::Line*, StatementRecord> statements;
  std::unordered_map<const grammar::Line*, StatementReports> reports;
  // The diagnostics that no statement with a record gave.
  std::vector<Diagnostic> fixed_diagnostics;
  // For the definitions of those statements. A line stays listed after it has stopped reading.
  ir::HashMap<const Definition*, std::vector<const grammar::Line*>> readers;

  // The arena still points into the text of lines that edits have replaced.
  std::vector<std::shared_ptr<const grammar::Line>> retired_lines;
  size_t retired_bytes = 0;

  // While the whole function is lowered: the statement that gave each diagnostic, where it has a
  // record.
  std::map<size_t, const grammar::Line*> owners;
};

}  // namespace tvmscript::analysis::statements
