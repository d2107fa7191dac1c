"""The Python around scripts."""

import subprocess
import sys
from pathlib import Path

import oracle
import pytest

GENERATE = Path(__file__).parents[2] / "tools" / "migration" / "generate.py"
TABLE = Path(__file__).parents[2] / "analysis" / "migration" / "api_changes.inc"

REWRITTEN = {
    "a package that was split": (
        "from tvm import te, tir\nx = tir.Var(n), tir.Schedule(f)\n",
        "from tvm import s_tir, te, tirx\nx = tirx.Var(n), s_tir.Schedule(f)\n",
    ),
    "an import that is no longer needed": (
        "from tvm import relax, tir\nx = tir.Schedule(f)\n",
        "from tvm import relax, s_tir\nx = s_tir.Schedule(f)\n",
    ),
    "whole paths": (
        "import tvm.tir\nx = tvm.tir.transform.Simplify(), tvm.tir.transform.LoopPartition()\n",
        "import tvm.tirx\n"
        "x = tvm.tirx.transform.StmtSimplify(), tvm.s_tir.transform.LoopPartition()\n",
    ),
    "the author's names": (
        "import tvm.meta_schedule as ms\nfrom tvm import relax, dlight as dl\nms.a, dl.gpu\n",
        "import tvm.s_tir.meta_schedule as ms\nfrom tvm import relax\n"
        "from tvm.s_tir import dlight as dl\nms.a, dl.gpu\n",
    ),
    "a list with comments": (
        "from tvm.tir import (\n    Var,  # one\n    Block,  # two\n    Schedule,\n)\n"
        "Var, Block, Schedule\n",
        "from tvm.tirx import (\n    Var,  # one\n    # two\n)\n"
        "from tvm.s_tir import SBlock, Schedule\nVar, SBlock, Schedule\n",
    ),
    "a star": (
        "from tvm.tir import *\nVar, Schedule\n",
        "from tvm.tirx import *\nfrom tvm import s_tir\nVar, s_tir.Schedule\n",
    ),
    "a name that is taken": (
        "from tvm import tir\ntirx = tir.Var\n",
        "from tvm import tirx as tir\ntirx = tir.Var\n",
    ),
    "a name that is exported": (
        'from tvm.relax import TensorStructInfo\n__all__ = ["TensorStructInfo"]\n',
        'from tvm.relax import TensorType as TensorStructInfo\n__all__ = ["TensorStructInfo"]\n',
    ),
    "a name that is hidden": (
        "from tvm import tir\ntir.Var\ndef f(tir):\n    return tir.Schedule\n",
        "from tvm import tirx\ntirx.Var\ndef f(tir):\n    return tir.Schedule\n",
    ),
    "a quoted annotation": (
        'from tvm import tir\ndef f(x: "list[tir.PrimExpr]"): ...\n',
        'from tvm import tirx\ndef f(x: "list[tirx.Expr]"): ...\n',
    ),
    "an error": (
        "from tvm import TVMError  # why\nfrom tvm.base import TVMError as E\nTVMError, E\n",
        "# why\nRuntimeError, RuntimeError\n",
    ),
    "the only statement of a block": (
        "if a:\n    from tvm import TVMError\nTVMError\n",
        "if a:\n    pass\nRuntimeError\n",
    ),
    "statements that share a line": (
        "import tvm; x = tvm.ir.structural_hash(f)\n",
        "import tvm; import tvm_ffi; x = tvm_ffi.structural_hash(f)\n",
    ),
    "an import in a function": (
        "def f():\n    from tvm import relax\n    return relax.PrimStructInfo(d)\n",
        "def f():\n    from tvm import relax\n    import tvm\n    return tvm.ir.PrimType(d)\n",
    ),
    "struct info": (
        "from tvm import relax\nv = relax.Var(n, struct_info=relax.ObjectStructInfo())\n"
        "def f(call):\n    return call.sinfo_args, v.struct_info\n",
        "from tvm import relax\nv = relax.Var(n, ty=relax.AnyType())\n"
        "def f(call):\n    return call.ty_args, v.ty\n",
    ),
    "the name of a variable": (
        "import tvm\nfor p in f.params:\n    p.name_hint, mod.get_global_var(n).name_hint\n",
        "import tvm\nfor p in f.params:\n    p.name, mod.get_global_var(n).name_hint\n",
    ),
    "the variables of a comprehension": (
        "import tvm\n[v.name_hint for v in f.params], [g.name_hint for g in m.functions.keys()]\n",
        "import tvm\n[v.name for v in f.params], [g.name_hint for g in m.functions.keys()]\n",
    ),
    "the dtype of a scalar": (
        "import tvm\ndef f(a: tvm.ir.PrimExpr, loop):\n    n = tvm.te.var() * 2\n"
        "    return a.dtype, (n + a).dtype, loop.extent.dtype\n",
        "import tvm\ndef f(a: tvm.ir.Expr, loop):\n    n = tvm.te.var() * 2\n"
        "    return a.ty.dtype, (n + a).ty.dtype, loop.extent.ty.dtype\n",
    ),
    "the buffers of a function": (
        "import tvm\nf = tvm.te.create_prim_func(t)\n"
        "f.buffer_map[f.params[0]].shape, f.buffer_map.values()\n",
        "import tvm\nf = tvm.te.create_prim_func(t)\n"
        "f.params[0].shape, [param for param in f.params if tvm.tirx.is_buffer_var(param)]\n",
    ),
    "an attribute of operators": (
        'import tvm\nop.get_attr("FInferStructInfo")\n',
        'import tvm\nop.get_attr("FInferType")\n',
    ),
    "an instruction of a schedule": (
        'from tvm.s_tir.schedule import InstructionKind\nInstructionKind.get("GetBlock")\n',
        'from tvm.s_tir.schedule import InstructionKind\nInstructionKind.get("GetSBlock")\n',
    ),
    "a keyword that is bound in advance": (
        "import functools, tvm\nfunctools.partial(tvm.relax.Var, struct_info=s)\n",
        "import functools, tvm\nfunctools.partial(tvm.relax.Var, ty=s)\n",
    ),
    "a check whose answer is used": (
        "from tvm import relax\nassert relax.analysis.well_formed(m)\n"
        "relax.analysis.well_formed(m)\n",
        "from tvm import relax\nassert relax.analysis.check_well_formed(m)\n"
        "relax.analysis.well_formed(m)\n",
    ),
    "the device of a target": (
        'import tvm\ntvm.device("llvm", 0), tvm.device("cpu")\n',
        'import tvm\ntvm.device_from_target("llvm", 0), tvm.device("cpu")\n',
    ),
    "a constructor": (
        "from tvm import relax\nrelax.PrimValue(1)\n",
        "from tvm import relax\nrelax.prim_value(1)\n",
    ),
    "schedules": (
        "import tvm\ndef f(a: tvm.s_tir.Schedule, b):\n    b.get_loops(b.get_block(a.get_block()))\n",
        "import tvm\ndef f(a: tvm.s_tir.Schedule, b):\n"
        "    b.get_loops(b.get_sblock(a.get_sblock()))\n",
    ),
    "a visitor": (
        "import tvm\nclass V(tvm.relax.PyExprVisitor):\n    def visit_struct_info_(self): ...\n",
        "import tvm\nclass V(tvm.relax.PyExprVisitor):\n    def visit_ty_(self): ...\n",
    ),
    "keys and operators": (
        'import tvm\nc = {"tir.Simplify": 1, "tir.LoopPartition": tvm.ir.Op.get("tir.exp")}\n',
        "import tvm\n"
        'c = {"tirx.StmtSimplify": 1, "s_tir.LoopPartition": tvm.ir.Op.get("tirx.exp")}\n',
    ),
    "a target": (
        'import tvm\ntvm.target.Target("llvm -mattr=+a,+b --num-cores=4 -fast-math")\n',
        "import tvm\ntvm.target.Target("
        '{"kind": "llvm", "mattr": ["+a", "+b"], "num-cores": 4, "fast-math": True})\n',
    ),
    "a target in a variable": (
        'import tvm\ndef f():\n    t = "cuda -arch=sm_80"\n    tvm.compile(m, target=t)\n',
        'import tvm\ndef f():\n    t = \'{"kind": "cuda", "arch": "sm_80"}\'\n'
        "    tvm.compile(m, target=t)\n",
    ),
    "a mark": (
        "import tvm.testing\n@tvm.testing.requires_cuda\ndef test(): ...\n",
        "import tvm.testing\nimport pytest\n"
        '@pytest.mark.skipif(not tvm.testing.env.has_cuda(), reason="requires cuda")\n'
        "def test(): ...\n",
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("name", REWRITTEN)
def test_rewritten(migrate, name, line_end):
    old, new = (text.replace("\n", line_end) for text in REWRITTEN[name])
    assert migrate(old) == (new, {})


def test_the_target_version_decides(migrate):
    text = "import tvm\ntvm.tir.Block, tvm.arith, tvm.TVMError\n"
    assert migrate(text, to="0.23").text == text
    assert migrate(text, to="0.24").text == "import tvm\ntvm.tirx.SBlock, tvm.arith, tvm.TVMError\n"
    assert migrate(text).text == "import tvm\ntvm.s_tir.SBlock, tvm.sym, RuntimeError\n"


@pytest.mark.parametrize(
    "text",
    [
        "import tvm\nfrom other import tir\ntir.Schedule\n",
        "import tvm\nclass Chain:\n    def get_block(self):\n        self.struct_info = 1\n"
        "Chain().get_block()\nchain = Chain()\nchain.struct_info\n",
        "import tvm, chain\nchain.get_block(), machine.arch\n",
        "import tvm\nA = tvm.te.placeholder(s)\nA.dtype, (tvm.te.var() * A).dtype, array.dtype\n",
        "import tvm\ndef f(A: tvm.tirx.Var, *more: tvm.tirx.IntImm): A.dtype, more.dtype\n",
        "import tvm\nx = array\nif c:\n    x = tvm.te.var()\nx.dtype\n",
        "import tvm\nx, y = tvm.tirx.max(pair)\nx.dtype, tvm.tirx.Var(n, 'handle').dtype\n",
        'config = {"tir.UnrollLoop": "llvm -mcpu=x"}  # tvm\n',
    ],
)
def test_a_namesake_is_left_alone(migrate, text):
    assert migrate(text) == (text, {})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("from tvm.tir import Allocate", "tvm.tir.Allocate was removed in TVM 0.24"),
        ("class A(tvm.testing.CompareBeforeAfter): ...", "apply the pass"),
        ("def f(x): return x.get_block()", "if this object is TVM's"),
        ("f.buffer_map", "a buffer is its parameter"),
        ("f.buffer_map[f.params[0]] = b", "a buffer is its parameter"),
        ("tvm.tir.PrimFunc(params, body, None, buffers)", "buffer_map as argument 4"),
        ("tvm.relax.transform.AlterOpImpl(a, b, c)", "as argument 3"),
        ('trace = [["GetBlock", [], ["B", "main"], ["b0"]]]', "GetSBlock"),
        ("tvm.target.Target(t).arch", '.attrs["arch"]'),
        ("tvm.tir.decl_buffer(s, axis_separators=[1])", "axis_separators= was removed"),
        ("getattr(tvm.tir.transform, name)", "is split"),
        ('config = {"tir.detect_global_barrier": True}', "was removed"),
        ('tvm.get_global_func("tir.Mine")', "if TVM defines it"),
        ('tvm.target.Target("llvm -unheard-of=1")', "target's options"),
        ('tvm.target.Target(f"cuda -arch={arch}")', "target's options"),
        ('def f():\n    t = "cuda -arch=sm_80"; t.split()', "target's options"),
    ],
)
def test_reported(migrate, line, message):
    left = migrate(f"import tvm\n{line}\n").left
    assert list(left) == [2 + line.count("\n")]
    assert message in left[2 + line.count("\n")]


def test_a_name_hint_is_reported_in_a_file_that_is_known_to_be_old(migrate):
    text = "import tvm\nx.name_hint\n"
    assert migrate(text).left == {}
    assert "unless this is a GlobalVar" in migrate(text, source="0.25").left[2]


def test_a_visit_becomes_a_walk_with_a_warning(migrate):
    text, left = migrate(
        """
        import tvm
        from tvm.tir.stmt_functor import post_order_visit
        seen = []
        post_order_visit(tvm.tir.Evaluate(tvm.tir.const(1)), seen.append)
        print([type(node).__name__ for node in seen])
        """
    )
    assert ["a shared node at each use" in message for message in left.values()] == [True]
    assert oracle.run("0.27", "-", text=text) == "['IntImm', 'Evaluate']\n"


def test_an_operator_by_name_in_a_kernel(migrate):
    text = """
        import tvm
        from tvm.script import tir as T
        @T.prim_func
        def f(x: T.float32):
            T.evaluate(T.Call("float32", tvm.ir.Op.get("tir.exp"), [x]))
        """
    assert 'T.Call(tvm.ir.Op.get("tirx.exp"), [x], ret_ty="float32")' in migrate(text).text


def test_scalars_in_a_kernel(migrate):
    text, left = migrate(
        """
        from tvm.script import tir as T
        @T.prim_func
        def f(a: T.handle, n: T.int32, step: T.handle):
            A = T.match_buffer(a, (8,), strides=[step])
            A[0] = T.Cast(A[1].dtype, n) + T.Cast(A.dtype, T.Cast(n.dtype, 1))
        """
    )
    assert "T.Cast(A[1].ty.dtype, n) + T.Cast(A.dtype, T.Cast(n.ty.dtype, 1))" in text
    assert list(left) == [4]
    assert "step is a handle" in left[4]


def test_check_stays_out(binary, environment):
    command = [binary, "check", "--tvm-version", "0.27", "-"]
    text = b"from tvm import tir, TVMError\ntir.Schedule(f).get_block('a')\n"
    done = subprocess.run(command, input=text, capture_output=True, env=environment)
    assert b"other-version" not in done.stdout + done.stderr


def test_tvm_has_every_successor():
    rows, holds = [], False
    for words in map(str.split, TABLE.read_text().splitlines()):
        if words[0] == "versions":
            holds = words[2] == "-"
        elif holds and len(words) == 4 and words[3] != "-":
            rows.append(words)
    program = f"""
import tvm
keys = tvm.transform.PassContext.list_configs()
for kind, old, _, new in {rows}:
    if kind == "config" and (new not in keys or old in keys):
        print(new)
    if kind in ("name", "call", "mark") and new.startswith("tvm"):
        try:
            module, _, name = new.rpartition(".")
            exec(f"from {{module}} import {{name}}" if module else f"import {{name}}", {{}})
        except ImportError as error:
            if error.name is None or error.name.startswith("tvm"):
                print(new)
"""
    assert len(rows) > 100
    assert oracle.run("0.27", "-", text=program) == ""


def test_the_table_comes_from_a_comparison(tmp_path):
    body = 'def {}(lanes, {}):\n    """Widens each lane of a vector."""\n'
    releases = {
        "0.26": {"ir/__init__": "def lost(): ...", "old": body.format("block_of", "sinfo")},
        "0.27": {"ir/__init__": "", "ir/old": body.format("sblock_of", "ty")},
    }
    for version, files in releases.items():
        (tmp_path / version / "src" / "target").mkdir(parents=True)
        for name, text in ({"__init__": ""} | files).items():
            file = tmp_path / version / "python" / "tvm" / f"{name}.py"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
    folders = [f"{version}={tmp_path / version}" for version in releases]
    output = tmp_path / "table"
    subprocess.run([sys.executable, "-B", GENERATE, *folders, "--output", output], check=True)
    assert output.read_text().splitlines()[2:-1] == [
        "versions 0.27 -",
        "keyword sblock_of(sinfo) 0.27 ty",
        "name tvm.ir.lost 0.27 -",
        "name tvm.old 0.27 tvm.ir.old",
        "name tvm.old.block_of 0.27 tvm.ir.old.sblock_of",
    ]
