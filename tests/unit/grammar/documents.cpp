// Edits, positions and sharing between the versions of a document.
#include <doctest/doctest.h>

#include <random>
#include <thread>
#include <utility>

#include "tests/unit/grammar/describe.h"

namespace tvmscript::grammar {
namespace {

constexpr std::string_view sample = R"(# head
@I.ir_module
class Module:
    """Größe
    of it."""
    def main(x: R.Tensor((n, 4)),  # first
             y):
        with R.dataflow():
            a = R.add(x, y); b = f"{a!r:>{n}}"

            c = a + \
                b
        if a: return [
            1,
        ]
        else:
            match a:
                case 1: pass
)";

bool tells_what_is_shared(const Document& document, const Document& earlier) {
  const auto lines_of = [](const Document& version) {
    std::vector<const Line*> lines;
    for (uint32_t index = 0; index < version.statement_count(); ++index)
      lines.push_back(&Statement(&version, index).line());
    return lines;
  };
  const auto now = lines_of(document);
  const auto before = lines_of(earlier);
  const auto head =
      std::mismatch(now.begin(), now.end(), before.begin(), before.end()).first - now.begin();
  const auto tail =
      std::mismatch(now.rbegin(), now.rend() - head, before.rbegin(), before.rend() - head).first -
      now.rbegin();
  const Document::Shared shared = document.shared_with(earlier);
  return shared.head == head && shared.tail == tail;
}

TEST_CASE("an edited document equals one parsed from its text") {
  const std::vector<std::string> pieces = {
      "",    "",        "a", " ", "    ", "\t", "\n", "\r\n",         "\r",       "(",
      ")",   "[",       "]", "{", "}",    "'",  "\"", "\"\"\"",       "f\"{",     "#",
      "\\",  "\\\n",    ":", ";", ",",    "é",  "😀", "\xEF\xBB\xBF", "\nreturn", "\n    x = 1\n",
      "if ", "lambda ", "@", "="};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    // Some are long enough to be cut into many pieces.
    const bool is_long = round % 100 == 0;
    auto document = Document::parse(repeated(sample, is_long ? 40 : 1));
    for (int step = 0; step < (is_long ? 100 : 12); ++step) {
      const auto begin = static_cast<uint32_t>(random() % (document->size() + 1));
      const auto length = static_cast<uint32_t>(random() % 4 == 0 ? random() % 30 : random() % 2);
      const Edit edit{{begin, begin + length}, pieces[random() % pieces.size()]};
      const std::string text = apply_edits(document->text(), {edit});
      CAPTURE(text);
      const auto earlier = std::exchange(document, document->edited(edit));
      REQUIRE(document->text() == text);
      REQUIRE(everything_in(*document) == everything_in(*Document::parse(text)));
      REQUIRE(tells_what_is_shared(*document, *earlier));
    }
  }
}

TEST_CASE("edits all over a long document leave it whole") {
  std::string text = repeated("a = f(b, c)  # " + std::string(100, 'x') + "\n", 6000);
  auto document = Document::parse(text);
  for (uint32_t line = 0; line < 6000; line += 40) {
    const uint32_t offset = document->line_range(line).begin;
    const auto earlier = std::exchange(document, document->edited({{offset, offset}, "new_"}));
    text.insert(offset, "new_");
    const Document::Shared shared = document->shared_with(*earlier);
    REQUIRE(std::tuple(shared.head, shared.tail, shared.has_same_nesting) ==
            std::tuple(line, 5999 - line, true));
  }
  CHECK(document->slice({2, 9}) == "w_a = f");
  CHECK(everything_in(*document) == everything_in(*Document::parse(text)));
}

TEST_CASE("an edit shares every line that it leaves alone") {
  const auto before = Document::parse("def f():\n" + repeated("  a = g(1); b = 2\n", 50));
  const Statement target(before.get(), 42);
  for (const std::string typed : {"x", "(", "'''", ";c"}) {
    CAPTURE(typed);
    const auto after = before->edited({{target.range().end, target.range().end}, typed});
    for (uint32_t index = 0; index < before->statement_count(); ++index) {
      const bool is_shared =
          static_cast<bool>(after->statement_of(&Statement(before.get(), index).line()));
      CHECK(is_shared == (index != target.index() || typed == ";c"));
    }
  }
}

TEST_CASE("a span of another document has no range") {
  const auto one = Document::parse("a");
  CHECK_FALSE(Document::parse("a")->range(one->body().front().span()));
}

TEST_CASE("positions count in each encoding") {
  const auto document = Document::parse(
      "\xEF\xBB\xBF"
      "a\r\né😀b\rc\n");
  CHECK(document->line_count() == 4);
  CHECK(document->position(3, Encoding::utf8).column == 0);
  CHECK(document->offset({0, 0}, Encoding::utf16) == 3);
  for (const auto& [encoding, column] :
       {std::pair(Encoding::utf8, 6U), {Encoding::utf16, 3U}, {Encoding::code_points, 2U}}) {
    CHECK(document->position(12, encoding).line == 1);
    CHECK(document->position(12, encoding).column == column);
    CHECK(document->offset({1, column}, encoding) == 12);
  }
  CHECK(document->offset({1, 2}, Encoding::utf16) == 8);
  CHECK(document->offset({1, 99}, Encoding::utf16) == 13);
  CHECK(document->offset({99, 0}, Encoding::utf16) == document->text().size());
}

TEST_CASE("lines of one shape keep their own text and operators") {
  const Line first("a = f(1) + 'x'", Kind::absent);
  const Line second("long = other( 22 ) + \"yy\"", Kind::absent);
  const Line third("a = f(1) - 'x'", Kind::absent);
  CHECK(first.root()[1][0].text() == "f(1)");
  CHECK(second.root()[1][0].text() == "other( 22 )");
  CHECK(second.node_at(14, 15).text() == "22");
  CHECK(third.root()[1].op() == Operator::subtract);
  CHECK_FALSE(Line("type a = b", Kind::absent).error());
  CHECK(Line("kind a = b", Kind::absent).error());
}

TEST_CASE("the text of a string parses as an expression only") {
  CHECK(parse_expression(" n * 2")->root()[0].op() == Operator::multiply);
  CHECK(parse_expression("n = 2")->error());
  CHECK(parse_expression("")->error());
}

TEST_CASE("threads can read the same lines") {
  const auto document = Document::parse(repeated(sample, 30));
  std::string other;
  std::thread thread([&] { other = everything_in(*document); });
  const std::string own = everything_in(*document);
  thread.join();
  CHECK(own == other);
}

}  // namespace
}  // namespace tvmscript::grammar
