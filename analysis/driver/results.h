// What lowering gives for one function, and for one script.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "analysis/core/occurrences.h"
#include "analysis/core/reporter.h"
#include "analysis/core/script.h"
#include "analysis/python/dependencies.h"
#include "ir/arena.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {

namespace relax {
struct ModuleHeader;
}
namespace statements {
class RevisableFunction;
}

struct FunctionResult;
struct ScriptResult;

// What a function was told of others. It is lowered again when one of the answers changes.
struct Answers {
  struct Sibling {
    std::string name;
    const ir::Function* function = nullptr;  // null if it came later
    std::shared_ptr<const FunctionResult> owner;
  };

  std::shared_ptr<const FunctionResult> module_header;
  std::vector<Sibling> siblings;
  // By the line of a definition; null for one that was no earlier script.
  std::map<const grammar::Line*, std::shared_ptr<const ScriptResult>> scripts;
  std::map<const grammar::Line*, int> expansion_counts;
};

// Also of the other parts that are lowered by themselves: a module's header, its final check, and a
// macro that nothing expands.
struct FunctionResult {
  FunctionResult();
  ~FunctionResult();

  // The version that it was lowered from, whose lines its IR points into.
  std::shared_ptr<const grammar::Document> document;
  ir::Arena arena;
  const ir::Function* function = nullptr;
  const relax::ModuleHeader* module = nullptr;
  Reports reports;

  Occurrences occurrences;
  bool has_foreign_lines = false;  // some of the occurrences lie outside its own text
  std::unordered_set<const Definition*> unused_definitions;
  // Those of them that code which is not evaluated does not read either, and those of macros. An
  // editor works this out once, for a function that never changes.
  mutable std::once_flag has_unread_definitions;
  mutable std::vector<const Definition*> unread_definitions;

  python::Dependencies dependencies;
  Answers answers;
  std::map<const grammar::Line*, int> expansion_counts;  // by macro
  bool is_relax = false;
  bool has_early_call = false;

  // No two results have the same. A line that was lowered again in place has a later one.
  uint64_t stamp = next_stamp();
  ir::HashMap<const grammar::Line*, uint64_t> revised_stamps;
  static uint64_t next_stamp();
  // Two versions of a document that give a line the same stamp have recorded the same for it.
  // Nothing outside functions, where lines may be evaluated from anywhere.
  std::optional<uint64_t> stamp_of(const grammar::Line* line) const;

  // Only a long Relax function has this, and only the driver touches it.
  std::unique_ptr<statements::RevisableFunction> revisable;
};

struct ScriptResult : std::enable_shared_from_this<ScriptResult> {
  using Part = std::shared_ptr<const FunctionResult>;

  // In the order of lowering. A module has its header, its functions and its final check; any other
  // script has one part.
  std::vector<Part> parts;
  ir::HashMap<const grammar::Line*, size_t> part_by_header;
  std::vector<grammar::SyntaxError> syntax_errors;

  // Of all parts together.
  const ir::Module* module = nullptr;
  const ir::Function* function = nullptr;
  Reports reports;
  std::map<const grammar::Line*, int> expansion_counts;
  bool has_errors = false;
  bool has_foreign_lines = false;
  bool reads_other_scripts = false;
};

}  // namespace tvmscript::analysis
