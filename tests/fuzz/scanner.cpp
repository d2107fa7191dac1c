// Any text splits into statements that parse or are refused, and an edit equals a fresh parse.
#include "tests/fuzz/target.h"
#include "tests/unit/grammar/describe.h"

using namespace tvmscript::fuzz;
using namespace tvmscript::grammar;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text = as_utf8(data, size);
  const auto document = Document::parse(text);
  uint32_t reached = 0;
  for (uint32_t index = 0; index < document->statement_count(); ++index) {
    const Statement statement(document.get(), index);
    const Range range = statement.range();
    require(reached <= range.begin && range.begin < range.end, "statements are in order");
    require(statement.line().text() == document->slice(range), "a line has its range's text");
    reached = range.end;
  }

  const size_t hash = std::hash<std::string>()(text);
  const uint32_t begin = character_at(text, hash);
  const Range middle{begin, character_at(text, std::min(text.size(), begin + (hash >> 32) % 16))};
  const auto cut = Document::parse(apply_edits(text, {{middle, ""}}));
  require(everything_in(*document->edited({middle, ""})) == everything_in(*cut),
          "a deletion equals a fresh parse");
  require(everything_in(*cut->edited({{begin, begin}, document->slice(middle)})) ==
              everything_in(*document),
          "an insertion equals a fresh parse");
  return 0;
}
