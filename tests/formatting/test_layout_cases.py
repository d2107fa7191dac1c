"""What the generated scripts do not reach: the file around a script, settings, and switches."""

import pytest
from formatting_support import IMPORTS, block, by_ruff, formatted, run

UNTIDY = "@T.prim_func\ndef f( A:T.Buffer( (4,),'int8' ) ):\n  A[ 0 ]=1 #one\n"
TIDY = '@T.prim_func\ndef f(A: T.Buffer((4,), "int8")):\n    A[0] = 1  # one\n'
LONG_CALL = "T.call_extern('int32', 'a_name_that_is_long', first_argument, second_argument,)"

BODIES = {
    "pragmas": f"""
        x = ("{"a" * 70}",)  # noqa: E501
        y = ("{"a" * 60}",)  # why  # type: ignore
        z = ("{"a" * 60}",)  # an ordinary remark
    """,
    "wide characters": f'x = T.f("{"形" * 30}", "{"é" * 12}")',
    "stubs": """
        def g():
            ...  # later
        class C: ...
    """,
    "imports": """
        import a
        # and
        import b
        from c import (d,e,)
        x=1
    """,
    "semicolons": "x=1;y=2;\nif x: y=3",
    "backslashes": "x = 1 + \\\n  2",
    "loop targets": "for ((i, j)) in T.grid(2,2): pass",
    "comments before else": """
        if a:
            x=1
            # inside


        # before
        else:
            x=2
    """,
    "comment in a sole argument": "T.f((x)  # why\n)",
    "comment after not": "if (not  # why\n  x): pass",
    "off and on": """
        x  =  1
        # fmt: off
        y  =  [1,
               2]
        # fmt: on
        z  =  3
    """,
    "off ends with its block": """
        if a:
            # fmt: off
            y  =  2
        z  =  3
    """,
    "skip": """
        x  =  1 # fmt: skip
        y  =  2;  # fmt: skip
        for i  in  range( 4 ):  # fmt: skip
            z  =  3
    """,
}


def kernel(body):
    lines = block(body).splitlines(keepends=True)
    return "@T.prim_func\ndef f():\n" + "".join("    " + line for line in lines).rstrip() + "\n"


@pytest.mark.parametrize("name", BODIES)
def test_body_is_laid_out_as_by_ruff(binary, name):
    text = kernel(BODIES[name])
    assert formatted(binary, text) == by_ruff(text, "--isolated") != text


def test_no_byte_outside_scripts_changes(binary):
    before, after = IMPORTS + "x  =  { 'a':1 }  \n", "\n\n\n\n#outside\nprint( f )"
    assert formatted(binary, before + UNTIDY + after) == before + TIDY + after


def test_script_keeps_the_indentation_of_its_host(binary):
    def in_factory(script):
        return "def make( ):\n" + "".join("  " + line for line in script.splitlines(keepends=True))

    assert formatted(binary, in_factory(UNTIDY)) == in_factory(TIDY)


def test_another_language_under_the_same_letter_is_left_alone(binary):
    text = "import tilelang.language as T\n" + UNTIDY
    assert formatted(binary, text) == text


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("A", "Ä形"),
    ],
)
def test_ordinary_files_keep_their_form(binary, dress):
    assert formatted(binary, dress(UNTIDY)) == dress(TIDY)


def test_new_lines_end_as_the_files_do(binary):
    text = kernel(LONG_CALL)
    assert formatted(binary, text.replace("\n", "\r\n")) == by_ruff(text).replace("\n", "\r\n")


def test_switches_outside_the_script(binary):
    off = "# fmt: off\n" + UNTIDY + "# fmt: on\n"
    assert formatted(binary, off + UNTIDY) == off + TIDY
    nested = "# fmt: off\ndef make():\n    # fmt: on\n" + "".join(
        "    " + line for line in UNTIDY.splitlines(keepends=True)
    )
    assert formatted(binary, nested) == nested
    closed = "if x:\n    # fmt: off\n    y  =  1\n"
    assert formatted(binary, closed + UNTIDY) == closed + TIDY


def test_script_with_a_syntax_error_stays_and_its_neighbour_does_not(binary):
    broken = "@T.prim_func\ndef g( ):\n  x  = = 1\n"
    status, result, errors = run(binary, "format", "-", text=broken + UNTIDY)
    assert (status, result) == (1, broken + TIDY)
    assert "syntax-error" in errors


def test_dump_keeps_one_statement_a_line(binary):
    header = "# from tvm.script import tirx as T\n\n"
    call = f'T.call_extern("int32", "{"a" * 100}", 1.0000000000000001e-05)'
    spread = call.replace(", ", " ,\n    ")
    assert formatted(binary, header + kernel(spread)) == header + kernel(call)
    assert formatted(binary, header + kernel(call), "--layout", "ruff").count("\n") > 5


def test_long_sum_is_laid_out(binary):
    terms = [f"A[{index}]" for index in range(3000)]
    result = formatted(binary, kernel("A[0] = " + "+".join(terms)))
    assert result == kernel("A[0] = (\n    " + "\n    + ".join(terms) + "\n)")


@pytest.mark.parametrize(
    ("files", "ruff_settings"),
    [
        ({"pyproject.toml": "[tool.ruff]\nline-length = 50"}, ["line-length = 50"]),
        ({".ruff.toml": "indent-width = 2", "ruff.toml": "indent-width = 8"}, ["indent-width = 2"]),
        (
            {"ruff.toml": "extend = 'base.toml'", "base.toml": "[format]\nquote-style = 'single'"},
            ["format.quote-style = 'single'"],
        ),
        (
            {"pyproject.toml": "[tool.black]\nline-length = 99\nskip-magic-trailing-comma = true"},
            ["line-length = 99", "format.skip-magic-trailing-comma = true"],
        ),
        (
            {"pyproject.toml": "[tool.black]\nskip-string-normalization = true"},
            ["format.quote-style = 'preserve'"],
        ),
        (
            {"ruff.toml": "line-length = 200", "tvmscript.toml": "line-length = 50"},
            ["line-length = 50"],
        ),
    ],
)
def test_style_comes_from_the_project(binary, tmp_path, files, ruff_settings):
    for name, content in files.items():
        (tmp_path / name).write_text(content + "\n")
    text = kernel(LONG_CALL + "\n" + LONG_CALL.replace(",)", ")"))
    flags = [f"--config={setting}" for setting in ruff_settings]
    expected = by_ruff(text, "--isolated", *flags)
    assert formatted(binary, text, folder=tmp_path) == expected != by_ruff(text, "--isolated")


def test_file_keeps_its_mode_and_its_link_and_is_written_only_if_it_changes(binary, tmp_path):
    path, link = tmp_path / "kernel.py", tmp_path / "link.py"
    path.write_text(UNTIDY)
    path.chmod(0o750)
    link.symlink_to(path)
    assert run(binary, "format", "--check", link)[0] == 1
    assert path.read_text() == UNTIDY
    assert run(binary, "format", link)[0] == 0
    written = path.stat()
    assert (path.read_text(), written.st_mode & 0o777, link.is_symlink()) == (TIDY, 0o750, True)
    assert run(binary, "format", link)[0] == 0
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert sorted(tmp_path.iterdir()) == [path, link]
