#include "grammar/byte_search.h"

#include <doctest/doctest.h>

#include <random>
#include <string>

namespace tvmscript::grammar {
namespace {

TEST_CASE("searches by vectors agree with the library's, at every length and offset") {
  std::mt19937 random(1);
  for (size_t round = 0; round < 2000; ++round) {
    std::string text(round % 210, ' ');
    for (size_t count = random() % 6; count > 0 && !text.empty(); --count)
      text[random() % text.size()] = "ab\n\xC3"[random() % 4];
    const auto or_end = [&](size_t found) { return std::min(found, text.size()); };
    for (size_t offset = 0; offset <= text.size(); ++offset) {
      CAPTURE(text);
      CAPTURE(offset);
      REQUIRE(find_any_byte(text, offset, 'a', '\n') == or_end(text.find_first_of("a\n", offset)));
      REQUIRE(end_of_spaces(text, offset) == or_end(text.find_first_not_of(' ', offset)));
      REQUIRE(end_of_ascii(text, offset) == or_end(text.find('\xC3', offset)));
      for (const std::string_view part : {"a", "b ", " \xC3 ", "a                  "}) {
        REQUIRE(find_part(text, part, offset, [](size_t) { return true; }) ==
                text.find(part, offset));
      }
    }
  }
}

TEST_CASE("a part is found where the caller wants it") {
  const std::string_view text = "tile tile tile tile tile tile";
  CHECK(find_part(text, "tile", 0, [](size_t at) { return at > 16; }) == 20);
  CHECK(find_part(text, "tile", 0, [](size_t) { return false; }) == std::string_view::npos);
}

}  // namespace
}  // namespace tvmscript::grammar
