"""Turns a page of the manual into a Jupyter notebook that does the same steps."""

import json
from typing import Any

from examples import FENCE, steps_of

Cell = dict[str, Any]


def code_cell(source: str, output: str = "") -> Cell:
    outputs = [{"output_type": "stream", "name": "stdout", "text": output}] if output else []
    return {"cell_type": "code", "source": source, "outputs": outputs, "execution_count": None}


def prose_cells(text: str) -> list[Cell]:
    return [{"cell_type": "markdown", "source": text.strip()}] if text.strip() else []


def notebook_of(page: str) -> str:
    cells: list[Cell] = []
    done = 0
    for fence in FENCE.finditer(page):
        if fence["file"]:
            code = [code_cell(f"%%writefile {fence['file']}\n{fence['body']}")]
        elif fence["language"] == "console":
            code = [code_cell(f"!{step.command}", step.output) for step in steps_of(fence["body"])]
        else:
            continue
        cells += prose_cells(page[done : fence.start()]) + code
        done = fence.end()
    cells += prose_cells(page[done:])
    notebook = {
        "cells": [{**cell, "metadata": {}} for cell in cells],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(notebook, indent=1) + "\n"
