"""Finds where our reading of a text differs from Python's."""

import ast
import codecs
import io
import re
import tokenize
import warnings

from our_tree import Builder, Built, decoded, dump

IGNORED_FIELDS = {"ctx", "kind", "type_comment"}


class Difference(Exception):
    pass


def joined(pieces):
    """Merges neighbouring texts, which versions of Python split differently."""
    result = [""]
    for piece in pieces:
        if piece is not None and not isinstance(piece, str):
            result += [piece, ""]
        else:
            result[-1] = None if None in (piece, result[-1]) else result[-1] + piece
    return result


def pieces_of(string):
    values = string.values if isinstance(string, ast.JoinedStr) else [string]
    return [value.value if isinstance(value, ast.Constant) else value for value in values]


class Comparer:
    def __init__(self, source):
        first = len(codecs.BOM_UTF8) if source.startswith(codecs.BOM_UTF8) else 0
        self.starts = [0, first, *(end.end() for end in re.finditer(rb"\r\n?|\n", source))]
        self.line = 0

    def expect(self, is_same, ours, theirs):
        if not is_same:
            raise Difference(f"line {self.line}: we have {ours!r}, Python has {theirs!r}")

    def compare(self, ours, theirs, has_ranges=True):
        if isinstance(ours, Built) and isinstance(theirs, ast.AST):
            self.compare_nodes(ours, theirs, has_ranges)
        elif isinstance(theirs, list):
            self.expect(len(ours or []) == len(theirs), ours, theirs)
            for pair in zip(ours or [], theirs, strict=True):
                self.compare(*pair, has_ranges)
        else:
            self.expect(type(ours) is type(theirs) and ours == theirs, ours, theirs)

    def compare_nodes(self, ours, theirs, has_ranges):
        self.line = getattr(theirs, "lineno", self.line)
        if has_ranges and ours.range and hasattr(theirs, "lineno"):
            begin = self.starts[theirs.lineno] + theirs.col_offset
            end = self.starts[theirs.end_lineno] + theirs.end_col_offset
            self.expect(ours.range == (begin, end), ours.range, (begin, end))
        if ours.type_name == "JoinedStr":
            pieces, expected = joined(ours.fields["pieces"]), joined(pieces_of(theirs))
            self.expect(len(pieces) == len(expected), pieces, expected)
            for piece, other in zip(pieces, expected, strict=True):
                # Before 3.12, Python's positions inside f-strings are not the real ones.
                if piece is not None:
                    self.compare(piece, other, has_ranges=False)
            return
        self.expect(ours.type_name == type(theirs).__name__, ours.type_name, theirs)
        for field in theirs._fields:
            if field not in IGNORED_FIELDS:
                self.compare(ours.fields.get(field), getattr(theirs, field), has_ranges)
        for field in ours.fields.keys() - set(theirs._fields):
            self.expect(not ours.fields[field], field, theirs)


def comments_of(source):
    text = io.StringIO(source.decode("utf-8-sig"), newline=None)
    depth = 0  # of f-strings, whose comments are part of their text
    for token in tokenize.generate_tokens(text.readline):
        depth += {"FSTRING_START": 1, "FSTRING_END": -1}.get(tokenize.tok_name[token.type], 0)
        if token.type == tokenize.COMMENT and depth == 0:
            yield token.string


def python_tree(source):
    """None when Python refuses the text."""
    try:
        return ast.parse(source.decode("utf-8-sig"))
    except (SyntaxError, ValueError):
        return None


# Texts on which Python's answer is an accident of one release, and not its grammar's.
UNSETTLED = re.compile(
    rb"""
    :>?\{.*:>?\{\ .*\ =\ \}       # `ast` crashes on `=` in a format's format
    | f.*:>?\{.*:>?\{\{           # `{{` there is read as an escape
    | f['"].*:[^\n]*\n\s*\}       # a line end in a format: only later releases refuse it
    | (?:^|;)\s*\([^\n]*\)[.[(][^\n]*:  # `(a).b: int` is refused, though `(a.b): int` is not
    """,
    re.VERBOSE | re.DOTALL,
)


def check(source, answer):
    tree = python_tree(source)
    if (tree is None) != ("error" in answer) and len(source) < 2000 and UNSETTLED.search(source):
        return
    if tree is None and "error" not in answer:
        raise Difference("only Python refuses it")
    if tree is None:
        return
    if "error" in answer:
        raise Difference(f"only we refuse it, at line {answer['line']}: {decoded(answer['error'])}")
    comparer = Comparer(source)
    comparer.compare(Builder(source).block(answer["body"]), tree.body)
    if b"#" in source:
        comments = [source[begin:end].decode() for begin, end in answer["comments"]]
        comparer.compare(comments, list(comments_of(source)))


def differences(sources):
    """One line for each text that we read differently. `sources` maps names to texts."""
    found = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for (name, source), answer in zip(sources.items(), dump(sources.values()), strict=True):
            try:
                check(source, answer)
            except Difference as difference:
                found.append(f"{name!r}: {difference}")
    return found
