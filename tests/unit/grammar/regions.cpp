// Python inside Markdown, reStructuredText and notebooks: reading it, and writing edits back.
#include <doctest/doctest.h>

#include "grammar/regions/embedding.h"
#include "grammar/regions/notebook.h"
#include "tests/unit/grammar/describe.h"

namespace tvmscript::grammar {
namespace {

Embedding embed(const std::vector<std::string>& texts, Markup markup = Markup::none) {
  std::vector<Embedding::Part> parts;
  for (const std::string& text : texts) parts.push_back(Document::parse(text));
  return {std::move(parts), markup};
}

Embedding markdown(const std::string& text) { return embed({text}, Markup::markdown); }

std::string statements(const Embedding& embedding) {
  return outline(Document::parse(embedding.python())->body());
}

Range range_of(std::string_view text, std::string_view part) {
  const auto begin = static_cast<uint32_t>(text.find(part));
  return {begin, begin + static_cast<uint32_t>(part.size())};
}

std::string written(const Embedding& embedding, const Edit& edit, size_t part = 0) {
  return apply_edits(embedding.parts()[part]->text(), embedding.host_edits({edit})[part]);
}

std::string replaced(const Embedding& embedding, std::string_view old, std::string text) {
  return written(embedding, {range_of(embedding.python(), old), std::move(text)});
}

TEST_CASE("fences that hold Python") {
  for (const char* info :
       {"python", "Python title=\"a\"", "py", "ipython3", "{.python .input n=3}", "{python}",
        "{code-cell}", "{code-cell} ipython3", "{code-block} python", "{testcode}"}) {
    CAPTURE(info);
    CHECK(statements(markdown(fmt::format("Don't (\n```{}\na\n```\nb\n", info))) == "a|pass");
  }
  for (const char* info :
       {"", "bash", "pythonic", "{.python .output}", "{code-block} c", "{toctree}"}) {
    CAPTURE(info);
    CHECK(statements(markdown(fmt::format("```{}\na\n```\n", info))).empty());
  }
}

TEST_CASE("fences in other blocks") {
  CHECK(statements(markdown("1. ~~~python\n   if a:\n     b\n   ~~~")) == "if a:{b}|pass");
  CHECK(statements(markdown("> ```python\n> a\n>\n> b\nprose")) == "a|b|pass");
  CHECK(statements(markdown("````{note}\n```python\na\n```\n````\n```py\nb\n```")) ==
        "a|pass|b|pass");
  CHECK(statements(markdown(":::{code-cell}\n:tags: [x]\na\n:::")) == "a|pass");
  CHECK(statements(markdown("```{code-cell}\n---\ntags: [x]\n---\na\n```")) == "a|pass");
  CHECK(statements(markdown("````markdown\n```python\na\n```\n````")).empty());
  CHECK(statements(markdown("```python\n>>> a\n1\n```\n```python\nb")) == "pass|b|pass");
}

TEST_CASE("directives that hold Python") {
  const std::string text = R"(Title::

.. code-block:: python
   :linenos:

   if a:

       b

.. note::

   .. testcode::

      c

   Prose.

.. code:: rst

   .. code:: python

      d
)";
  const Embedding embedding = embed({text}, Markup::restructured_text);
  CHECK(statements(embedding) == "if a:{b}|pass|c|pass");
  CHECK(embedding.to_host(range_of(embedding.python(), "c")).range.begin ==
        text.find("c\n\n   Prose"));
  CHECK(written(embedding, {{0, 0}, "import e\n"}).find(":linenos:\n\n   import e\n   if a:") !=
        std::string::npos);
}

TEST_CASE("shell escapes and magics are not errors") {
  const Embedding embedding =
      embed({"!echo don't (\\\n  more\n%time f(\nx = !ls\nif x:\n  %pwd\nf?\ny = (1\n% 2)\nz = "
             "'''\n!a'''",
             "%%bash\nls (", "%%time\nw"});
  CHECK(statements(embedding) ==
        "get_ipython()|get_ipython()|x = get_ipython()|if x:{get_ipython()}|get_ipython()|"
        "y = (1\n% 2)|z = '''\n!a'''|pass|pass|get_ipython()|w|pass");
  CHECK_THROWS_WITH(replaced(embedding, "x =", "v ="),
                    "the change would rewrite a shell escape or a magic");
}

TEST_CASE("an unfinished cell leaves the next alone") {
  for (const char* cell : {"a = f(1,", "a = '''x", "def f():", "@a"}) {
    CAPTURE(cell);
    CHECK(statements(embed({cell, "  '''b'''\n  c"})).ends_with("|pass|'''b'''|c|pass"));
  }
}

TEST_CASE("offsets map both ways") {
  const Embedding embedding = embed({"a = 1\r\nb = 2", "", "  é = 3\n  d = 4\n"});
  const Range range = range_of(embedding.python(), "d = 4");
  const auto [part, host] = embedding.to_host(range);
  CHECK(part == 2);
  CHECK(host == range_of(embedding.parts()[2]->text(), "d = 4"));
  CHECK(embedding.from_host(part, host.end) == range.end);
  CHECK(embedding.from_host(part, host.begin - 1) == range.begin);
  CHECK(embedding.to_host({0, range.end}).range == Range{0, 12});
}

TEST_CASE("edits get the margin of their block") {
  const Embedding quoted = markdown("x\r\n> ```py\r\n> f(a)\r\n>  \r\n> g\r\n> ```\r\n");
  CHECK(replaced(quoted, "a", "\r\n  a,\r\n\r\n") ==
        "x\r\n> ```py\r\n> f(\r\n>   a,\r\n>\r\n> )\r\n>  \r\n> g\r\n> ```\r\n");
  CHECK(replaced(quoted, "f(a)\r\n", "") == "x\r\n> ```py\r\n>  \r\n> g\r\n> ```\r\n");
  const uint32_t end = range_of(quoted.python(), "pass").begin;
  CHECK(written(quoted, {{end, end}, "h\r\n"}).ends_with("> g\r\n> h\r\n> ```\r\n"));
  CHECK_THROWS_WITH(replaced(quoted, "g\r\npass", ""),
                    "the change would reach outside a block of Python");
}

TEST_CASE("a cell keeps its lack of a final line end") {
  const Embedding cells = embed({"a\nb", "c"});
  CHECK(replaced(cells, "b\n", "x\ny\n") == "a\nx\ny");
  CHECK(written(cells, {{4, 4}, "z\n"}) == "a\nb\nz");
  CHECK(written(cells, {range_of(cells.python(), "c"), "d"}, 1) == "d");
}

constexpr std::string_view notebook = R"({"cells": [
 {"cell_type": "markdown", "source": ["prose"]},
 {"source": [
   "a = '\u003c'\n",
   "b"
  ], "outputs": [{"source": "no"}], "execution_count": 1, "cell_type": "code"},
 {"cell_type": "code", "source": []},
 {"cell_type": "code", "source": "c = \"é\"\nd"}
], "metadata": {"kernelspec": {"language": "python"}}})";

TEST_CASE("a notebook's code cells are read and rewritten in place") {
  const std::vector<Cell> cells = read_notebook(notebook);
  REQUIRE(cells.size() == 2);
  CHECK(cells[0].text == "a = '<'\nb");
  CHECK(cells[0].number == 2);
  CHECK(cells[1].number == 4);
  const auto changed = [](std::string_view old, std::string text) {
    return apply_edits(notebook, {{range_of(notebook, old), std::move(text)}});
  };
  CHECK(apply_edits(notebook, {rewrite_cell(notebook, cells[0], "a = '<'\n\"x\"\ny")}) ==
        changed(R"("b")", "\"\\\"x\\\"\\n\",\n   \"y\""));
  CHECK(apply_edits(notebook, {rewrite_cell(notebook, cells[1], "c = \"é\"\ne")}) ==
        changed("nd\"", "ne\""));
  CHECK(read_notebook(changed("python", "julia")).empty());
  CHECK(read_notebook("\xEF\xBB\xBF" + std::string(notebook))[0].source.begin ==
        cells[0].source.begin + 3);
}

TEST_CASE("a file that is no notebook is named as such") {
  CHECK_THROWS_WITH(read_notebook("{\n\"cells\": [,"), "it is not valid JSON (line 2)");
  CHECK_THROWS_AS(read_notebook(R"({"worksheets": []})"), HostError);
  CHECK_THROWS_AS(read_notebook(repeated("[", 100'000)), HostError);
}

}  // namespace
}  // namespace tvmscript::grammar
