// A script as a list of entries, one for each statement and each comment on a line of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::printer {

struct Entry {
  grammar::Statement statement;   // false for a comment
  grammar::Range range;           // with the comment beside a statement
  std::string_view comment;       // that comment, or the entry itself
  uint32_t depth = 0;             // 0 for the script's own definition
  uint32_t line_ends_before = 0;  // 0 if it shares a physical line with the entry before it
  bool is_suppressed = false;     // by `# fmt: off` or `# fmt: skip`
  // Whether the white space before it is suppressed too.
  bool continues_suppression = false;
  bool is_selected = true;
};

// The `fmt: off` and `fmt: on` comments of a document.
class Switches {
 public:
  explicit Switches(const grammar::Document& document);

  // Whether formatting is off at `statement`, in its own block or in one around it.
  bool is_off(grammar::Statement statement) const;

 private:
  struct Switch {
    uint32_t offset = 0;
    grammar::Statement owner;  // the header of the block that it stands in
    bool turns_off = false;
  };

  std::vector<Switch> switches_;
};

// From the first decorator of `definition` to the last comment that is indented under it.
// With `ranges`, only the entries on the physical lines of those that they touch are selected.
std::vector<Entry> outline(grammar::Statement definition,
                           const std::optional<std::vector<grammar::Range>>& ranges);

// The comment on the last physical line of `statement`, unless another statement stands between.
std::string_view comment_beside(grammar::Statement statement);

// The first line end from `offset` on, or "\n" if there is none.
std::string_view line_end_after(std::string_view text, uint32_t offset);

// The white space that the physical line at `offset` starts with.
std::string_view margin_at(std::string_view text, uint32_t offset);

// `elif`, `else`, `except` or `finally`.
bool continues_statement(grammar::Kind header);

}  // namespace tvmscript::printer
