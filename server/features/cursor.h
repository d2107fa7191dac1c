// What is being typed at an offset, read from the text before it: the rest may not parse yet.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/features/meanings.h"

namespace tvmscript::server {

// A bracket that is open at the cursor.
struct OpenBracket {
  char bracket = '(';
  // The dotted name before it: "R.nn.conv2d".
  std::string_view callee;
  // The arguments before the current one.
  std::vector<std::string_view> arguments;
  // The current argument up to the cursor.
  std::string_view current;
};

struct Cursor {
  uint32_t offset = 0;
  const analysis::Script* script = nullptr;
  // The innermost header whose block holds the cursor.
  grammar::Statement parent;
  // The logical line up to the cursor.
  std::string_view text;
  std::shared_ptr<const std::string> storage;  // of `text`
  // The outermost first.
  std::vector<OpenBracket> brackets;
  bool is_in_string = false;
  // The part of a name that is typed already, and the dotted name before its dot.
  std::string_view word;
  std::optional<std::string_view> qualifier;

  // The innermost call. Null if there is none.
  const OpenBracket* call() const;
  // Where the script's own spelling and functions can be looked up.
  uint32_t script_offset() const { return script->definition.range().begin; }
};

// Nothing outside scripts, and in comments.
std::optional<Cursor> cursor_at(const Snapshot& snapshot, uint32_t offset);

// The `a` of an argument "a=1". Empty for a positional one.
std::string_view keyword_of(std::string_view argument);

// The function that a dotted name such as "cls.main" stands for.
const ir::Function* named_function(const Snapshot& snapshot, const Cursor& cursor,
                                   std::string_view dotted);
bool names_module(const Snapshot& snapshot, const Cursor& cursor, std::string_view name);

// Calls `visit` with each name that holds `word` and can be used at the cursor, nearest first, for
// as long as it says so. Of a very long block, only the start and the nearest part are read.
void for_each_visible(const Snapshot& snapshot, const Cursor& cursor, std::string_view word,
                      const std::function<bool(const analysis::Definition&)>& visit);
const analysis::Definition* find_visible(const Snapshot& snapshot, const Cursor& cursor,
                                         std::string_view name);

// What a mention that `meanings` covers stands for, also in a string and in a line that is broken.
const analysis::Definition* definition_of(const Snapshot& snapshot, const Meanings& meanings,
                                          const Mention& mention);

}  // namespace tvmscript::server
