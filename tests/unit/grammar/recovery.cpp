// A broken line gives one error, keeps what it can, and leaves its neighbours alone.
#include <doctest/doctest.h>

#include "grammar/limits.h"
#include "tests/unit/grammar/describe.h"

namespace tvmscript::grammar {
namespace {

std::string errors(std::string text) { return errors_of(*Document::parse(std::move(text))); }

std::string outline(std::string text) { return outline(Document::parse(std::move(text))->body()); }

bool is_one_error_on(const std::string& found, int line) {
  return found.starts_with(fmt::format("{}:", line)) && found.find('\n') == std::string::npos;
}

TEST_CASE("every prefix of a binding costs at most that binding") {
  const std::string binding =
      R"(y: R.Tensor((n, 4), "float32") = R.f(x[0], {"k": f"{a!r}"}, axis=-1))";
  for (size_t length = 1; length <= binding.size(); ++length) {
    const std::string typed = binding.substr(0, binding.find_last_not_of(' ', length - 1) + 1);
    CAPTURE(typed);
    const auto document =
        Document::parse("def f():\n  a = 1\n  " + typed + "\n  b = g(2)\n  return b\nc = 3\n");
    CHECK(outline(document->body()) == "def f():{a = 1|" + typed + "|b = g(2)|return b}|c = 3");
    const std::string found = errors_of(*document);
    CHECK((found.empty() || is_one_error_on(found, 3)));
    const Node node = Statement(document.get(), 2).node();
    if (length > 1) CHECK(node[0].text() == "y");
    if (length > binding.find(" =")) CHECK(node[1].is(Kind::call));
  }
}

TEST_CASE("every prefix of a header keeps its block") {
  for (const std::string header : {"def f(x: R.Tensor((n,)), y=1) -> T:",
                                   "for i, j in T.grid(4, 4):", "with T.sblock(\"b\") as b:"}) {
    for (size_t length = header.find(' '); length < header.size(); ++length) {
      const std::string typed = header.substr(0, header.find_last_not_of(' ', length - 1) + 1);
      CAPTURE(typed);
      const auto document = Document::parse(typed + "\n  a = g(1)\n  return a\nb = 2\n");
      CHECK(outline(document->body()) == typed + "{a = g(1)|return a}|b = 2");
      CHECK(is_one_error_on(errors_of(*document), 1));
    }
  }
}

TEST_CASE("a broken line keeps its targets and its name") {
  const Line assignment("a, b = c = f(1 +)", Kind::absent);
  REQUIRE(assignment.root().size() == 3);
  CHECK(assignment.root()[0].text() == "a, b");
  CHECK(assignment.root()[1].text() == "c");
  CHECK(assignment.root()[2].is(Kind::error));

  const Line definition("def f(x:, y) -> T:", Kind::function_definition);
  CHECK(definition.root()[0].text() == "f");
  CHECK(definition.root()[2].is(Kind::error));
  CHECK(definition.root()[3].text() == "T");

  CHECK(Line("1 +", Kind::absent).root().is(Kind::error));
}

TEST_CASE("an open bracket takes the lines indented under it") {
  CHECK(outline("a = f(g(\n  1,\n)\nb = 2\n") == "a = f(g(\n  1,\n)|b = 2");
  CHECK(outline("a = f(\n  1,  # one\n\n# two\nb = 2\n") == "a = f(\n  1,|b = 2");
  CHECK(outline("def f(\n  x: T(1,\n):\n  a = 1\n") == "def f(\n  x: T(1,\n):{a = 1}");
  CHECK(outline("a = '''x\n  y\nb = 2\n") == "a = '''x\n  y|b = 2");
  CHECK(errors("a = f(\nb = 1\nc = 2)\n") == "1:6 `(` is never closed\n3:6 `)` closes nothing");
  CHECK(Document::parse("a = f(  # one\n# two\nb = 2  # three\n")->comments().size() == 3);
}

TEST_CASE("a comment is found by a part that an edit has made") {
  const std::string filler(2000, ' ');
  const auto document = Document::parse("# one\nx = 'two'  #" + filler + "t" + filler + "\n");
  CHECK(document->comments_with("two").empty());
  const auto after = static_cast<uint32_t>(document->text().rfind('t') + 1);
  const auto found = document->edited({{after, after}, "wo"})->comments_with("two");
  REQUIRE(found.size() == 1);
  CHECK(found[0].begin == document->comments()[1].begin);
}

TEST_CASE("errors name their cause") {
  CHECK(errors("a = f(x,\n  y\n  z)") == "3:3 expected a comma or an operator, found `z`");
  CHECK(errors("a = ") == "1:3 expected an expression after `=`");
  CHECK(errors("a = R.") == "1:6 expected a name after `.`");
  CHECK(errors("a = (1]") == "1:7 `]` cannot close `(`");
  CHECK(errors("é = 'x") == "1:5 this string is never closed with '");
  CHECK(errors("a = f'{x'") == "1:7 this `{` of an f-string is never closed");
  CHECK(errors("a = b if c") == "1:5 a conditional expression needs `else`");
  CHECK(errors("f(a=1, b)") == "1:8 a positional argument cannot follow a keyword argument");
  CHECK(errors("if a\n  b") == "1:4 expected `:` after `a`");
  CHECK(errors("if a = 1:\n  b") == "1:6 unexpected `=`");
}

TEST_CASE("wrong indentation is one error, and the line stays in its block") {
  const std::string expected = "def f():{a|b|c|d}|e";
  for (const auto& [text, error] : std::initializer_list<std::pair<std::string, std::string>>{
           {"def f():\n    a\n      b\n      c\n    d\ne", "3:7 unexpected indentation"},
           {"def f():\n    a\n   b\n    c\n    d\ne",
            "3:4 this indentation matches no enclosing block"},
           {"def f():\n         a\n    b\n    c\n    d\ne",
            "3:5 this indentation matches no enclosing block"},
           {"def f():\n\ta\n        b\n\tc\n\td\ne",
            "3:9 this indentation mixes tabs and spaces unlike the lines above"}}) {
    CHECK(outline(text) == expected);
    CHECK(errors(text) == error);
  }
  CHECK(outline("class A:\n    def f():\n        a\n     def g():\n        b") ==
        "class A:{def f():{a}|def g():{b}}");
}

TEST_CASE("a definition without a name is one error, whatever its brackets hold") {
  using namespace std::string_literals;
  for (const std::string& header : {"def(\0\1\0\0@)\0"s, "def($):"s, "class(?)"s, "def"s}) {
    CAPTURE(header);
    const auto document = Document::parse(header + "\n  a\nb\n");
    CHECK(is_one_error_on(errors_of(*document), 1));
    CHECK(document->body().front().node().is(Kind::error));
  }
}

TEST_CASE("clauses need their neighbours") {
  CHECK(errors("if a:\nb") == "1:1 an indented block must follow this line");
  CHECK(errors("a\nelif b:\n  c") == "2:1 `elif` must follow an `if` block");
  CHECK(errors("try:\n  a\nb") == "1:1 `try` needs an `except` or `finally` block");
  CHECK(errors("@a\nb") == "1:1 `def` or `class` must follow a decorator");
  CHECK(is_one_error_on(errors("fi a:\n  b\n  c\nd"), 1));
  CHECK(outline("for i in f(\n  for j in g():\n    a\nb") == "for i in f({for j in g():{a}}|b");
}

TEST_CASE("limits are named") {
  CHECK(errors(repeated("(", bracket_limit) + "a" + repeated(")", bracket_limit)).empty());
  CHECK(errors(repeated("(", 5000) + "a" + repeated(")", 5000)) ==
        "1:201 brackets nest deeper than the limit of 200");
  CHECK(errors(repeated("f'{", 5000)).ends_with("limit of 200"));
  CHECK(errors(repeated("-", 5000) + "a").ends_with("nests deeper than the limit of 1000"));
  CHECK(errors("a" + repeated(".b()", 5000)).ends_with("nests deeper than the limit of 1000"));
  CHECK(errors("a" + repeated("+b", chain_limit + 1)).ends_with("longer than the limit of 100000"));
  std::string blocks;
  for (size_t depth = 0; depth <= indentation_limit; ++depth)
    blocks += repeated(" ", depth) + "if a:\n";
  CHECK(errors(blocks + repeated(" ", 200) + "b") ==
        "100:100 blocks nest deeper than the limit of 100");
}

TEST_CASE("long sums and lists parse") {
  const Line sum("a" + repeated(" + b * 2", 20'000), Kind::absent);
  size_t terms = 1;
  for (Node node = sum.root()[0]; node.is(Kind::binary); node = node[0]) ++terms;
  CHECK(terms == 20'001);
  CHECK(Line("a" + repeated(" or b", 5000), Kind::absent).root()[0].size() == 5001);
  CHECK(Line("[" + repeated("f(1), ", 20'000) + "]", Kind::absent).root()[0].size() == 20'000);
}

}  // namespace
}  // namespace tvmscript::grammar
