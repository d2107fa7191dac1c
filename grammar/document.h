// One version of a Python file: its text, split into logical lines that nest by indentation.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grammar/nesting.h"
#include "grammar/syntax.h"

namespace tvmscript::grammar {

class Document;
class Block;
class Decorators;

// A logical line in its place, with the block under it if it is a header. Every clause (`elif`,
// `else`) and every decorator is a statement of its own, and so is each part of `if a: b; c`.
// A handle, passed by value.
class Statement {
 public:
  Statement() = default;
  Statement(const Document* document, uint32_t index) : document_(document), index_(index) {}

  explicit operator bool() const { return document_ != nullptr; }
  friend bool operator==(Statement, Statement) = default;

  const Document& document() const { return *document_; }
  // The position among all statements of the document, in text order.
  uint32_t index() const { return index_; }

  const Line& line() const;
  std::shared_ptr<const Line> shared_line() const;
  Kind header() const { return line().header(); }
  Node node() const { return line().root(); }
  Span span() const;

  // The line alone, and the line with its block.
  Range range() const;
  Range range_with_body() const;

  Block body() const;
  // Each is false where there is none.
  Statement next_sibling() const;
  Statement previous_sibling() const;
  Statement parent() const;
  // The last statement of its block at any depth, or itself without one.
  Statement last_descendant() const;

  // The outermost decorator of this definition, or itself without one.
  Statement first_decorator() const;
  // Outermost first.
  Decorators decorators() const;

 private:
  const Nesting& nesting() const;
  Statement relative(uint32_t index) const {
    return index == no_statement ? Statement() : Statement(document_, index);
  }

  const Document* document_ = nullptr;
  uint32_t index_ = 0;
};

// Sibling statements.
class Block {
 public:
  struct Iterator {
    Statement statement;

    Statement operator*() const { return statement; }
    void operator++() { statement = statement.next_sibling(); }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Block() = default;
  explicit Block(Statement first) : first_(first) {}

  bool empty() const { return !first_; }
  Statement front() const { return first_; }
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {}; }

 private:
  Statement first_;
};

// The statements right above a definition.
class Decorators {
 public:
  struct Iterator {
    using value_type = Statement;
    using difference_type = std::ptrdiff_t;

    Statement statement;

    Statement operator*() const { return statement; }
    Iterator& operator++() { return *this = {statement.next_sibling()}; }
    Iterator operator++(int) { return std::exchange(*this, {statement.next_sibling()}); }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Decorators(Statement first, Statement definition) : first_(first), definition_(definition) {}

  bool empty() const { return first_ == definition_; }
  Statement front() const { return first_; }
  Statement back() const { return definition_.previous_sibling(); }
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {definition_}; }

 private:
  Statement first_;
  Statement definition_;
};

struct Edit {
  Range range;
  std::string text;
};

// The edits must not overlap; they may come in any order.
std::string apply_edits(std::string_view text, std::vector<Edit> edits);

enum class Encoding : uint8_t { utf8, utf16, code_points };

// Both count from 0. A byte-order mark takes no column.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
};

// Immutable, and safe to read from several threads.
class Document {
 public:
  // `text` is UTF-8, as it is in the file: with its own line ends and byte-order mark.
  static std::shared_ptr<const Document> parse(std::string text);

  // The same as parsing the edited text. Lines that the edit leaves alone are shared.
  std::shared_ptr<const Document> edited(const Edit& edit) const;

  // An edited document is kept in pieces. The first call of `text` joins them, which takes as long
  // as a copy of the file, so what runs at each keystroke uses `size` and `slice`.
  std::string_view text() const;
  uint32_t size() const;
  // May stay false after the last other character is deleted.
  bool is_all_ascii() const;
  std::string slice(Range range) const;

  // How many statements at each end have the very lines of `earlier`. Quick after a few edits.
  struct Shared {
    uint32_t head = 0;
    uint32_t tail = 0;
    bool has_same_nesting = false;  // if true, every index has the same header kind and relatives
  };
  Shared shared_with(const Document& earlier) const;

  Block body() const;
  uint32_t statement_count() const;
  // The last statement that starts at or before `offset`.
  Statement statement_at(uint32_t offset) const;
  // False for a line of another document.
  Statement statement_of(const Line* line) const;

  // Nothing for a span of another document.
  std::optional<Range> range(Span span) const;

  // Every comment in text order, also those inside lines, from `#` to the physical line's end.
  std::span<const Range> comments() const;
  std::vector<Range> comments_with(std::string_view part) const;

  // The errors of `statement` and of everything under it: in the lines themselves, which this
  // parses, and in their arrangement (indentation, a missing block, an `else` without `if`).
  std::vector<SyntaxError> syntax_errors(Statement statement) const;

  // Physical lines. Positions and offsets past an end are moved back to it.
  uint32_t line_count() const;
  Range line_range(uint32_t line) const;  // without the line end
  Position position(uint32_t offset, Encoding encoding) const;
  uint32_t offset(Position position, Encoding encoding) const;

  ~Document();

 private:
  friend class Statement;
  struct Contents;

  explicit Document(std::unique_ptr<Contents> contents);

  const Line& line_past_first_run(uint32_t index) const;

  std::unique_ptr<Contents> contents_;
  // Views of the contents, so that the steps between statements can be inlined.
  std::span<const Nesting> nestings_;
  std::span<const std::shared_ptr<const Line>> first_lines_;
};

inline const Line& Statement::line() const {
  return index_ < document_->first_lines_.size() ? *document_->first_lines_[index_]
                                                 : document_->line_past_first_run(index_);
}

inline const Nesting& Statement::nesting() const { return document_->nestings_[index_]; }
inline Statement Statement::next_sibling() const { return relative(nesting().next_sibling); }
inline Statement Statement::previous_sibling() const {
  return relative(nesting().previous_sibling);
}
inline Statement Statement::parent() const { return relative(nesting().parent); }
inline Statement Statement::last_descendant() const {
  return {document_, nesting().last_descendant};
}

inline Block Statement::body() const {
  return nesting().last_descendant > index_ ? Block(Statement(document_, index_ + 1)) : Block();
}

// With those of its decorators.
std::vector<SyntaxError> syntax_errors_of(Statement definition);

// A text that stands inside a string, such as the dimension "n * 2", as an expression statement.
std::unique_ptr<Line> parse_expression(std::string text);

}  // namespace tvmscript::grammar
