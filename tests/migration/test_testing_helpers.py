"""Tests that used the helpers of `tvm.testing` are migrated, and then run under TVM 0.27."""

import re

import oracle
import pytest

COMPARISONS = '''
import tvm
from tvm.script import ir as I, tir as T
from tvm.testing import CompareBeforeAfter


class Folding(CompareBeforeAfter):
    transform = tvm.tir.transform.Simplify()


class TestBare(Folding):
    def before(A: T.Buffer((2,), "int32"), n: T.int32):
        """Two
        lines."""
        for i in range(2):  # a comment

            with T.block("zero"):
                A[i] = n - n

    def expected(A: T.Buffer((2,), "int32"), n: T.int32):
        for i in range(2):
            with T.block("zero"):
                A[i] = 0


class TestDiffers(Folding):
    @T.prim_func
    def before():
        T.evaluate(1)

    def expected():
        T.evaluate(2)


class TestModule(Folding):
    @I.ir_module
    class Before:
        @T.prim_func
        def one():
            T.evaluate(1)

    Expected = Before


class TestMethod(Folding):
    size = tvm.testing.parameter(2, 3)

    @tvm.testing.fixture
    def before(self, size):
        return tvm.tir.PrimFunc([], tvm.tir.Evaluate(size))

    expected = before


class TestError(Folding):
    def transform(self):
        return lambda module: 1 // 0

    def before():
        T.evaluate(0)

    expected = ZeroDivisionError


class TestRefusedScript(Folding):
    def before():
        T.realize()

    expected = before


class TestValues(CompareBeforeAfter):
    transform = tvm.tir.transform.Simplify()

    @T.prim_func
    def before():
        T.evaluate(1)

    expected = before
'''

PARAMETERS = """
import tvm.testing

side, area = tvm.testing.parameters(
    (2, 4),  # a comment
    (3, 9),
    ids=["small", "large"],
)
(odd,) = tvm.testing.parameters((1,), [3])


def test_square(side, area, odd):
    assert side * side == area and odd % 2 == 1


class TestInClass:
    word, size = tvm.testing.parameters(("a", 1), ("bc", 2))

    def test_size(self, size, word):
        assert len(word) == size


@tvm.testing.parametrize_targets("llvm", "hexagon")
def test_device(target, dev):
    assert (target, dev) == ("llvm", tvm.cpu())
"""


def test_the_migrated_tests_run(migrate, tmp_path):
    comparisons, parameters = migrate(COMPARISONS), migrate(PARAMETERS)
    assert ["T.realize" in message for message in comparisons.left.values()] == [True]
    assert parameters.left == {}
    assert "CompareBeforeAfter" not in comparisons.text
    (tmp_path / "test_comparisons.py").write_text(comparisons.text)
    (tmp_path / "test_parameters.py").write_text(parameters.text)
    options = [str(tmp_path), "-v", "--tb=no", "-p", "no:cacheprovider"]
    output = oracle.run("0.27", "-", text=f"import pytest, tvm.testing\npytest.main({options})")
    assert dict(re.findall(r"\.py::(\S+) ([A-Z]+)", output)) == {
        "TestBare::test_compare": "PASSED",
        "TestDiffers::test_compare": "FAILED",
        "TestModule::test_compare": "PASSED",
        "TestMethod::test_compare[2]": "PASSED",
        "TestMethod::test_compare[3]": "PASSED",
        "TestError::test_compare": "PASSED",
        "TestRefusedScript::test_compare": "ERROR",
        "TestValues::test_compare": "PASSED",
        "test_square[small-1]": "PASSED",
        "test_square[small-3]": "PASSED",
        "test_square[large-1]": "PASSED",
        "test_square[large-3]": "PASSED",
        "TestInClass::test_size[word_case0]": "PASSED",
        "TestInClass::test_size[word_case1]": "PASSED",
        "test_device[llvm]": "PASSED",
        "test_device[hexagon]": "SKIPPED",
    }


@pytest.mark.parametrize("text", [COMPARISONS, PARAMETERS], ids=["comparisons", "parameters"])
def test_the_layout_of_the_file_is_followed(migrate, text):
    def restyled(text):
        return text.replace("    ", "\t").replace("\n", "\r\n").rstrip()

    assert migrate("\ufeff" + restyled(text.lstrip())).text == "\ufeff" + restyled(
        migrate(text).text
    )


def test_a_target_version_that_has_the_helpers_keeps_them(migrate):
    assert migrate(PARAMETERS, to="0.25") == (PARAMETERS.lstrip(), {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("class Base(tvm.testing.CompareBeforeAfter): transform = p", "apply the pass"),
        ("@tvm.testing.parametrize_targets(*targets)\ndef test(target): ...", "use pytest"),
        ("columns = tvm.testing.parameters((1, 2))", "use pytest"),
        ("def test(target, dev): ...", "no pytest plugin"),
    ],
)
def test_what_is_not_certain_is_reported(migrate, text, message):
    text = f"import tvm.testing\n{text}\n"
    migrated = migrate(text, source="0.23")
    assert migrated.text == text
    assert list(migrated.left) == [2]
    assert message in migrated.left[2]


def test_a_report_keeps_its_line_in_a_script_that_moved(migrate):
    text, left = migrate(COMPARISONS)
    assert [text.split("\n")[line - 1].strip() for line in left] == ["T.realize()"]
