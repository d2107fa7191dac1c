"""Holds what the fixtures of kernels expect against a real TVM 0.27."""

import re

import oracle
import pytest

VERSION = "0.27"
FOLDER = oracle.ROOT / "tests" / "fixtures" / "tir"


def kernels_of(path):
    return re.findall(r"^@.*?(?=^@|\Z)", path.read_text(), re.M | re.S)


@pytest.fixture(scope="module")
def answers():
    """Each fixture of this version, with its kernels and what TVM makes of them."""
    paths = [path for path in sorted(FOLDER.glob("*.py")) if VERSION in path.read_text()[:20]]
    replies = iter(oracle.ask(VERSION, [kernel for path in paths for kernel in kernels_of(path)]))
    return {path: [(kernel, next(replies)) for kernel in kernels_of(path)] for path in paths}


def test_tvm_refuses_exactly_the_kernels_with_an_error(answers):
    pairs = [pair for pairs in answers.values() for pair in pairs]
    assert any("error" in reply for _, reply in pairs)
    assert [pair for pair in pairs if ("# error[" in pair[0]) != ("error" in pair[1])] == []


def test_printed_files_are_what_tvm_prints(answers):
    printed = {path: path.with_suffix(".printed") for path in answers}
    expected = {path: file.read_text() for path, file in printed.items() if file.exists()}
    assert expected
    for path, text in expected.items():
        assert "\n\n".join(reply["printed"] for _, reply in answers[path]) + "\n" == text, path
