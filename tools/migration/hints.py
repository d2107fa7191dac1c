"""What no comparison of names can tell. A hint applies only where the old name is gone."""

# Parts of names that were replaced. Each is only tried: the result has to exist.
WORDS = [
    ("tir", "tirx"),
    ("_tir_", "_s_tir_"),
    ("Block", "SBlock"),
    ("block", "sblock"),
    ("Layout", "SLayout"),
    ("BijectiveLayout", "SBijectiveLayout"),
    ("layout", "slayout"),
    ("bijective_layout", "sbijective_layout"),
    ("ObjectStructInfo", "AnyType"),
    ("StructInfo", "Type"),
    ("struct_info_", "ty"),
    ("struct_info", "ty"),
    ("struct_info", "type"),
    ("sinfo", "ty"),
    ("sinfo", "type"),
    ("Simplify", "StmtSimplify"),
    ("LetStmt", "Bind"),
    ("let_stmt", "bind"),
]

# By the last parts of the path at which the old name is defined.
SUCCESSORS = {
    "TVMError": "RuntimeError",
    "ir.base.structural_equal": "tvm_ffi.structural_equal",
    "ir.base.structural_hash": "tvm_ffi.structural_hash",
    "ir.base.get_first_structural_mismatch": "tvm_ffi.get_first_structural_mismatch",
    "ffi": "tvm_ffi",
    "expr.PrimExpr": "tvm.ir.Expr",
    "expr.RelaxExpr": "tvm.ir.Expr",
    "expr.BaseExpr": "tvm.ir.Expr",
    "tirx.expr.SizeVar": "tvm.tirx.Var",
    "transform.CommonSubexprElimTIR": "tvm.tirx.transform.CommonSubexprElim",
    "operation.size_var": "tvm.te.var",
    "relax.expr.StructInfo": "tvm.relax.Type",
    "relax.expr.Constant": "tvm.ir.GenericConst",
    "struct_info.PrimStructInfo": "tvm.ir.PrimType",
    "struct_info.TupleStructInfo": "tvm.relax.TupleType",
    "struct_info.ObjectStructInfo": "tvm.relax.AnyType",
    "ir_builder.tir.ir.alloc_buffer": "tvm.script.ir_builder.tirx.sblock_alloc_buffer",
}

# Names with no replacement that means the same, and what to do about them.
ADVICE = {
    "tirx.expr.Call": "tvm.ir.Call takes the operator first, and the dtype as ret_ty=",
    "tir.stmt.LetStmt": "tvm.tirx.Bind has no body: put it in a SeqStmt before its uses",
    "relax.expr.PrimValue": "a scalar is an expression itself; test with tvm.ir.is_prim_expr",
    "utils.CompareBeforeAfter": "apply the pass, and call tvm.ir.assert_structural_equal",
    "utils.parametrize_targets": "use pytest.mark.parametrize, and make the device in the test",
    "utils.parameters": "use pytest.mark.parametrize",
    "tirx.stmt_functor": "use tvm_ffi.structural_walk and tvm_ffi.structural_map",
}

# What to call in place of a class whose successor is not built from the same arguments.
CONSTRUCTORS = {
    "relax.expr.PrimValue": "tvm.relax.prim_value",
    "relax.expr.Constant": "tvm.relax.const",
}

# `tvm.testing.requires_X` gave way to the condition `has_X`, but for these.
CONDITIONS = {"cuda_compute_version": "cuda_compute"}

CONFIG_KEYS = {"tirx.ptx_ldg32": "tirx.ptx.ldg32", "tirx.ptx.ldg32": "tirx.s_tir.ldg32"}

# Fields of objects that only TVM handles, with names that programs use for other things.
INNER_FIELDS = {"tir"}

# Members that their class has lost, though another class has one of that name.
LOST_MEMBERS = {"buffer_map": ("0.26", "a buffer is its parameter in .params")}

# The last release in which a scalar expression has `.dtype`, and what builds one there: the classes
# under SCALAR_BASE, the functions of SCALAR_MODULE but for NOT_SCALARS, and OTHER_SCALARS.
SCALAR_RELEASE = "0.25"
SCALAR_BASE = "PrimExpr"
SCALAR_MODULE = "tvm.tirx.op"
NOT_SCALARS = {
    "IterVar",
    "StringImm",
    "comm_reducer",
    # These give pointers, whose type has no dtype.
    "address_of",
    "handle_add_byte_offset",
    "ptr_byte_offset",
    "tvm_access_ptr",
    "tvm_stack_alloca",
    "tvm_stack_make_array",
    "tvm_stack_make_shape",
}
OTHER_SCALARS = {"const", "var", "size_var"}

# Further names that a parameter may have got.
KEYWORDS = {"dtype": ["ty"], "name_hint": ["name"]}
