"""Runs under a Python that has TVM: reads scripts as a JSON list, writes one answer a line."""

import gc
import inspect
import json
import os
import sys

import tvm
import tvm.script


def answer(source):
    try:
        return {"printed": tvm.script.from_source(source).script()}
    except Exception as error:  # TVM refuses with every kind of exception.
        return {"error": f"{type(error).__name__}: {error}"[:400]}


def answer_until_crash(sources, answer):
    """Answers in a child process, because some scripts crash TVM and importing it again is slow."""
    read_end, write_end = os.pipe()
    child = os.fork()
    if child == 0:
        with os.fdopen(write_end, "w") as pipe:
            for source in sources:
                print(json.dumps(answer(source)), file=pipe, flush=True)
        os._exit(0)
    os.close(write_end)
    with os.fdopen(read_end) as pipe:
        lines = pipe.readlines()
    os.waitpid(child, 0)
    if len(lines) < len(sources):
        lines.append(json.dumps({"error": "TVM crashed"}) + "\n")
    return lines


def main(answer=answer):
    sources = json.load(sys.stdin)
    # Each child would otherwise index TVM's modules again, and scan them for garbage.
    inspect.stack()
    gc.freeze()
    # TVM writes its own diagnostics to standard output.
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)
        while sources:
            lines = answer_until_crash(sources, answer)
            answers.writelines(lines)
            answers.flush()
            sources = sources[len(lines) :]


if __name__ == "__main__":
    main()
