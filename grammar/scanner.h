// Finds the statements and comments of a text without parsing them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "grammar/syntax.h"
#include "grammar/tokens.h"

namespace tvmscript::grammar {

// Measured twice, as Python does, to notice when the order of two lines depends on a tab's width.
struct Indentation {
  uint32_t columns = 0;  // a tab goes to the next multiple of 8
  uint32_t characters = 0;

  friend bool operator==(Indentation, Indentation) = default;
};

constexpr bool opens_block(Kind header) { return header > Kind::decorator; }

enum class Placement : uint8_t { starts_line, after_colon, after_semicolon };

struct ScannedStatement {
  Range range;
  uint32_t line_end = 0;  // where the scan goes on after its logical line
  uint32_t reach = 0;     // no byte from here on had a say in how that line was read
  Indentation indentation;
  Kind header = Kind::absent;
  Placement placement = Placement::starts_line;
};

// It carries nothing from one logical line to the next, so a scan can start after any of them.
class Scanner {
 public:
  Scanner(std::string_view text, uint32_t offset, std::vector<ScannedStatement>& statements,
          std::vector<Range>& comments);

  // Adds the next logical line and the comments up to its end. False when only comments were left.
  bool scan_line();
  uint32_t offset() const { return offset_; }

 private:
  // Where a line ends if its brackets turn out never to close.
  struct Fallback {
    uint32_t line_end = 0;
    uint32_t last = 0;
  };

  bool skip_to_code();
  void skip_ordinary_bytes();
  void scan_code();
  bool scan_string();
  bool continues_after_line_end();
  bool starts_statement(uint32_t offset, bool is_indented) const;
  void move_fallback(uint32_t next, bool may_continue);
  void fall_back();
  void split(uint32_t begin);
  uint32_t add_header(uint32_t begin);
  void add(Range range, Kind header, Placement placement);

  std::string_view text_;
  uint32_t offset_;
  std::vector<ScannedStatement>& statements_;
  std::vector<Range>& comments_;

  // Of the logical line being read.
  Indentation indentation_;
  Kind header_ = Kind::absent;
  uint32_t depth_ = 0;
  uint32_t last_ = 0;  // the end of the latest token
  uint32_t reach_ = 0;
  std::optional<Fallback> fallback_;
  bool is_fallback_final_ = false;
  std::vector<Range> separators_;  // from the end of the token before to each outer `;` or `:`
  Tokens tokens_;
};

}  // namespace tvmscript::grammar
