"""Generated scripts, scrambled and strewn with comments, are laid out as Ruff lays them out.

TVMSCRIPT_LAYOUT_SCRIPTS sets the number of scripts in each test, TVMSCRIPT_LAYOUT_SEED the first.
"""

import ast
import io
import os
import tokenize

import pytest
from formatting_support import run
from script_generator import Generator

COUNT = int(os.environ.get("TVMSCRIPT_LAYOUT_SCRIPTS", "100"))
FIRST = int(os.environ.get("TVMSCRIPT_LAYOUT_SEED", "0"))
STYLES = {
    "narrow": "line-length = 40",
    "usual": "",
    "single quotes": "line-length = 60\nformat.quote-style = 'single'\nindent-width = 2",
    "tabs": "line-length = 72\nformat.indent-style = 'tab'\nformat.quote-style = 'preserve'",
    "no magic comma": "line-length = 100\nformat.skip-magic-trailing-comma = true",
}


def tree(text):
    module = ast.parse(text)
    for node in ast.walk(module):
        if isinstance(node, ast.Constant):
            node.kind = None
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            node.value.value = node.value.value.split()
    return ast.dump(module)


def comments(text):
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    joined = "".join(token.string for token in tokens if token.type == tokenize.COMMENT)
    return sorted(part.strip() for part in joined.split("#"))


def write_project(folder, style, comment_rate):
    folder.mkdir()
    (folder / "ruff.toml").write_text(style)
    for seed in range(FIRST, FIRST + COUNT):
        (folder / f"{seed}.py").write_text(Generator(seed, comment_rate).script(), "utf-8")
    return folder


def read_project(folder):
    return {path.name: path.read_text("utf-8") for path in folder.glob("*.py")}


def lay_out_safely(binary, folder, *flags):
    before = read_project(folder)
    status, _, errors = run(binary, "format", *flags, folder)
    assert (status, errors) == (0, "")
    after = read_project(folder)
    for name, text in after.items():
        assert tree(text) == tree(before[name]), name
        assert comments(text) == comments(before[name]), name
    assert run(binary, "format", *flags, "--diff", folder)[:2] == (0, "")
    return after


def lay_out_with_ruff(folder):
    """Ruff changes a few of its own results, so it runs until it has nothing left to do."""
    for _ in range(5):
        before = read_project(folder)
        assert run("ruff", "format", "--no-cache", folder)[0] == 0
        if read_project(folder) == before:
            break
    return before


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("comment_rate", [0, 0.02])
def test_layout_equals_ruffs(binary, tmp_path, style, comment_rate):
    ours = lay_out_safely(binary, write_project(tmp_path / "ours", STYLES[style], comment_rate))
    ruffs = lay_out_with_ruff(write_project(tmp_path / "ruffs", STYLES[style], comment_rate))
    assert len(ours) == COUNT
    for name, text in ours.items():
        assert text == ruffs[name], name


@pytest.mark.parametrize("layout", ["ruff", "tvm"])
def test_comments_at_every_turn_are_never_lost(binary, tmp_path, layout):
    folder = write_project(tmp_path / "ours", STYLES["narrow"], 0.3)
    before = read_project(folder)
    assert lay_out_safely(binary, folder, "--layout", layout) != before
