// The check that stands between the layout and a user's file, and the joining of two rounds of
// edits.
#include <doctest/doctest.h>

#include <random>

#include "grammar/edits.h"
#include "printer/formatter/equivalence.h"
#include "server/system/thread.h"
#include "server/text/composition.h"

namespace tvmscript {
namespace {

using grammar::Edit;

bool accepts(const std::string& before, const std::string& after) {
  const std::string header = "def f():\n";
  const auto document = grammar::Document::parse(header + before);
  return printer::keeps_meaning(printer::outline(document->body().front(), std::nullopt),
                                {grammar::narrowed_edit(header + before, header + after)},
                                server::run_on_all_cores);
}

TEST_CASE("layout may change spaces, parentheses and the spelling of literals") {
  CHECK(accepts("  x=(a+b)  #c", "    x = a + b  # c"));
  CHECK(accepts("  f('a' 'b', 0XfF, 1.)", "  f(\n    \"ab\", 0xFF, 1.0,\n  )"));
  CHECK(accepts("  a; b", "  a\n  b"));
}

TEST_CASE("layout may change neither the tree nor a comment") {
  CHECK_FALSE(accepts("  x = (a + b) * c", "  x = a + b * c"));
  CHECK_FALSE(accepts("  x = A[i]", "  x = A[i,]"));
  CHECK_FALSE(accepts("  x = 'a b'", "  x = 'ab'"));
  CHECK_FALSE(accepts("  x = f'{a = }'", "  x = f'{a=}'"));
  CHECK_FALSE(accepts("  x = 1.5", "  x = 15"));
  CHECK_FALSE(accepts("  x = a  # why", "  x = a"));
  CHECK_FALSE(accepts("  x = f(a)", "  x = f(a"));
  CHECK_FALSE(accepts("  a\n  b", "  a"));
  CHECK_FALSE(accepts("  if a:\n    b\n    c", "  if a:\n    b\n  c"));
}

TEST_CASE("a change is found anywhere in a script that the cores share") {
  constexpr int count = 5000;
  const auto script = [](std::string_view equals, int changed) {
    std::string text;
    for (int index = 0; index < count; ++index) {
      text += "  value" + std::string(equals) + (index == changed ? "other" : "first") + "(x)\n";
    }
    text.pop_back();
    return text;
  };
  const std::string before = script("=", -1);
  REQUIRE(before.size() > grammar::bytes_worth_a_thread);
  CHECK(accepts(before, script(" = ", -1)));
  for (const int changed : {0, 62, 63, 64, count / 2, count - 1}) {
    CHECK_FALSE(accepts(before, script(" = ", changed)));
  }
}

// In text order. They may touch, insert and delete.
std::vector<Edit> random_edits(std::mt19937& random, size_t size, char letter) {
  std::vector<Edit> edits;
  for (uint32_t end = 0;;) {
    const uint32_t begin = end + random() % 4;
    end = begin + random() % 3;
    if (end > size) return edits;
    edits.push_back({{begin, end}, std::string(random() % 3, letter)});
  }
}

TEST_CASE("two rounds of edits joined into one give the same text") {
  std::mt19937 random(1);
  const std::string text = "abcdefghijklmnop";
  for (int round = 0; round < 2000; ++round) {
    const std::vector<Edit> first = random_edits(random, text.size(), '1');
    const std::string middle = grammar::apply_edits(text, first);
    const std::vector<Edit> second = random_edits(random, middle.size(), '2');
    REQUIRE(grammar::apply_edits(text, server::EditMap(first).followed_by(second, middle)) ==
            grammar::apply_edits(middle, second));
  }
}

}  // namespace
}  // namespace tvmscript
