"""Asks a real TVM about modules. Each question names a function of `dump_oracle_worker.py`."""

import json
from pathlib import Path

from differential import oracle


def ask(questions, version="0.27"):
    """For each question, {"value": answer} or {"error": reason}."""
    worker = Path(__file__).with_name("dump_oracle_worker.py")
    answers = oracle.run(version, worker, text=json.dumps(questions))
    return [json.loads(line) for line in answers.splitlines()]
