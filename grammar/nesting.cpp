// Keeps a stack of open blocks, as Python's tokenizer does, but goes on after a mistake.
#include "grammar/nesting.h"

#include <utility>

#include "grammar/limits.h"
#include "grammar/scanner.h"

namespace tvmscript::grammar {
namespace {

struct OpenBlock {
  Indentation indentation;
  uint32_t header = no_statement;
  uint32_t last_child = no_statement;
  uint32_t reported_columns = UINT32_MAX;  // more lines at this wrong depth are the same mistake

  bool takes(uint32_t columns) const {
    return columns == indentation.columns || columns == reported_columns;
  }
};

// A line between two depths stays in the inner block, unless it is of a kind that usually follows
// a block and lies nearer to the outer one.
bool leaves(const ScannedStatement& statement, const OpenBlock& inner, const OpenBlock& outer) {
  const uint32_t columns = statement.indentation.columns;
  if (columns > inner.indentation.columns || inner.takes(columns)) return false;
  if (columns <= outer.indentation.columns || outer.takes(columns)) return true;
  return statement.header != Kind::absent &&
         columns - outer.indentation.columns <= inner.indentation.columns - columns;
}

class Nester {
 public:
  explicit Nester(std::span<const ScannedStatement> statements)
      : statements_(statements), nestings_(statements.size()) {}

  std::vector<Nesting> run() && {
    for (uint32_t index = 0; index < statements_.size(); ++index) {
      const Placement placement = statements_[index].placement;
      if (placement == Placement::after_colon) blocks_.push_back({.header = index - 1});
      if (placement == Placement::starts_line) nestings_[index].fault = find_block(index);
      append(index);
    }
    while (blocks_.size() > 1) close_block(statements_.size());
    return std::move(nestings_);
  }

 private:
  IndentationFault find_block(uint32_t index) {
    const ScannedStatement& statement = statements_[index];
    const Indentation own = statement.indentation;
    if (const uint32_t header = blocks_.back().header;
        header != no_statement && statements_[header + 1].placement == Placement::after_colon) {
      close_block(index);
    }
    if (index > 0 && opens_block(statements_[index - 1].header) &&
        own.columns > statements_[index - 1].indentation.columns) {
      if (blocks_.size() >= indentation_limit) {
        nestings_[index - 1].fault = IndentationFault::too_deep;
        return IndentationFault::none;
      }
      blocks_.push_back({own, index - 1});
      return own.characters > statements_[index - 1].indentation.characters
                 ? IndentationFault::none
                 : IndentationFault::ambiguous;
    }
    const size_t depth = blocks_.size();
    while (blocks_.size() > 1 && leaves(statement, blocks_.back(), blocks_[blocks_.size() - 2]))
      close_block(index);
    OpenBlock& block = blocks_.back();
    if (own.columns == block.indentation.columns) {
      return own.characters == block.indentation.characters ? IndentationFault::none
                                                            : IndentationFault::ambiguous;
    }
    if (std::exchange(block.reported_columns, own.columns) == own.columns)
      return IndentationFault::none;
    return depth == blocks_.size() && own.columns > block.indentation.columns
               ? IndentationFault::unexpected
               : IndentationFault::unmatched;
  }

  void close_block(uint32_t next) {
    nestings_[blocks_.back().header].last_descendant = next - 1;
    blocks_.pop_back();
  }

  void append(uint32_t index) {
    OpenBlock& block = blocks_.back();
    Nesting& nesting = nestings_[index];
    nesting.parent = block.header;
    nesting.last_descendant = index;
    nesting.previous_sibling = std::exchange(block.last_child, index);
    if (nesting.previous_sibling != no_statement)
      nestings_[nesting.previous_sibling].next_sibling = index;
  }

  std::span<const ScannedStatement> statements_;
  std::vector<Nesting> nestings_;
  std::vector<OpenBlock> blocks_{1};
};

}  // namespace

std::vector<Nesting> nest(std::span<const ScannedStatement> statements) {
  return Nester(statements).run();
}

}  // namespace tvmscript::grammar
