"""Arguments for the operators that call functions, manage memory, and place tensors on devices."""

from cases import DTYPES, MESHES, VDEVICES, generates, indent, list_text, times, tuple_text


def result_keyword(b):
    return "out_ty" if b.since("0.26") else "out_sinfo"


def types_keyword(b):
    return "ty_args" if b.since("0.26") else "sinfo_args"


def result_types(b, shapes):
    types = [b.tensor_type(b.damaged(shape), b.usually(None, "int32")) for shape in shapes]
    types = b.usually(types, types + types[:1], ['R.Tensor(dtype="float32", ndim=1)'])
    return types[0] if len(types) == 1 and b.chance(0.8) else list_text(types)


def add_kernel(b, shapes):
    """Declares `Module.kernel`, whose buffers have these shapes."""
    names = [f"buffer{index}" for index in range(len(shapes))]
    symbols = ["n, m, k = T.int64(), T.int64(), T.int64()"] if b.symbolic else []
    matches = [
        f'{name.upper()} = T.match_buffer({name}, {tuple_text(shape)}, "{b.dtype}")'
        for name, shape in zip(names, shapes, strict=True)
    ]
    b.siblings += [
        "@T.prim_func(s_tir=True)",
        f"def kernel({', '.join(name + ': T.handle' for name in names)}):",
        *indent([*symbols, *matches, "T.evaluate(0)"]),
    ]
    return "Module.kernel"


def kernel_shape(b):
    return [size[0] if isinstance(size, str) else size for size in b.shape(1, 3)]


@generates("call_tir call_tir_with_grad call_tir_inplace")
def kernel_call(b, name):
    inputs = [kernel_shape(b) for _ in range(b.integer(1, 3))]
    outputs = [b.pick(*inputs, [2, 3]) for _ in range(b.pick(1, 1, 2))]
    kernel, options = add_kernel(b, inputs + outputs), []
    if name.endswith("inplace"):
        outputs = [inputs[0], *outputs]
        indices = [b.usually(0, -1, 1, 5), *[b.usually(-1, 0)] * (len(outputs) - 1)]
        options = [f"inplace_indices={indices}"]
    elif name.endswith("grad"):
        options = ['te_grad_name="gradient"', *b.options(te_grad_kwargs='{"k": 2}')]
    operands = b.tensors(b.usually(inputs, inputs[1:] or inputs, inputs * 2))
    return [kernel, operands, f"{result_keyword(b)}={result_types(b, outputs)}", *options]


@generates("call_dps_packed call_py_func")
def destination_passing(b, name):
    results = result_types(b, [b.shape() for _ in range(b.integer(1, 2))])
    operands = b.pick(b.tensor(), b.tensors([b.shape(), b.shape()]))
    return ['"function"', operands, f"{result_keyword(b)}={results}"]


def any_operands(b):
    choices = [
        b.tensor,
        lambda: "R.shape([2, 3])",
        lambda: 'R.str("text")',
        lambda: "R.prim_value(3)",
    ]
    return [b.pick(*choices)() for _ in range(b.integer(0, 3))]


def any_types(b):
    one = b.pick(b.tensor_type(b.shape()), "R.Object", "R.Shape(ndim=2)", "R.Tuple()", "R.Tensor")
    return f"{types_keyword(b)}={b.pick(one, one, f'({one},)', f'[{one}, R.Object]', '[]')}"


@generates("call_packed call_pure_packed")
def packed(b, name):
    b.pure = name == "call_pure_packed" or b.flaw()
    return ['"function"', *any_operands(b), any_types(b)]


@generates("call_inplace_packed")
def packed_in_place(b, name):
    shapes = [b.shape() for _ in range(b.integer(1, 2))]
    indices = b.usually(list(range(len(shapes))), [-1], [0, 0], [3], 0)
    types = f"{types_keyword(b)}={result_types(b, shapes)}"
    return ['"function"', *map(b.tensor, shapes), f"inplace_indices={indices}", types]


@generates("call_builtin_with_ctx invoke_closure invoke_pure_closure")
def indirect(b, name):
    b.pure = "pure" in name or b.flaw()
    callee = b.parameter("R.Object") if "closure" in name else '"vm.builtin.function"'
    return [callee, b.tensors([b.shape()]), any_types(b)]


@generates("make_closure vm.call_tir_dyn")
def function_and_arguments(b, name):
    b.pure = name == "make_closure" or b.flaw()
    return [add_kernel(b, [[2]]), b.tensors([[2]])]


@generates("print")
def printing(b, name):
    b.pure = b.flaw()
    return any_operands(b) + b.options(format='"{}"')


@generates("assert_op")
def assertion(b, name):
    b.pure = b.flaw()
    values = b.options(format_args=list_text(any_operands(b)), format='"failed"')
    return [b.tensor([], "bool"), *values]


@generates("null_value")
def nothing(b, name):
    return []


@generates("""shape_of size builtin.stop_lift_params memory.ensure_zero_offset
    ccl.broadcast_from_worker0""")
def one_tensor(b, name):
    return [b.tensor()]


@generates("tensor_to_shape")
def tensor_to_shape(b, name):
    return [b.tensor(b.shape(1, 1), "int64")]


@generates("shape_to_tensor")
def shape_to_tensor(b, name):
    return [b.shape_operand(b.shape())]


@generates("to_vdevice")
def to_vdevice(b, name):
    b.global_infos = VDEVICES
    return [b.tensor(), b.usually(b.quoted("llvm", "llvm:1", "llvm:0:global"), '"llvm:2"')]


@generates("hint_on_device")
def hint_on_device(b, name):
    device = b.pick("R.cpu()", "R.cuda(1)", "R.device(2, 0)", 'R.device("cpu", 1)')
    return [b.tensor(), device, *b.options(memory_scope='"shared"')]


@generates("memory.kill_storage memory.kill_tensor vm.kill_object")
def release(b, name):
    b.pure = b.flaw()
    return [b.pick(b.tensor(), b.parameter("R.Object"))]


@generates("builtin.alloc_tensor memory.alloc_tensor vm.alloc_tensor")
def allocate_tensor(b, name):
    dtype, device = b.pick(b.quoted(*DTYPES), 'R.dtype("int8")'), b.integer(0, 2)
    if name.startswith("builtin"):
        return [b.shape_operand(b.shape()), dtype, device, *b.options(storage_scope='"shared"')]
    storage = [b.parameter("R.Object"), b.integer(0, 64)]
    return [*storage, b.shape_operand(b.shape()), dtype, *b.options(runtime_device_ind=device)]


@generates("memory.alloc_storage vm.alloc_storage")
def allocate_storage(b, name):
    rest = ['"global"', '"uint8"'] if name.startswith("memory") else ['"uint8"']
    return [b.shape_operand(b.shape(1, 1)), b.integer(0, 1), *rest]


@generates("memory.view")
def view(b, name):
    shape = b.shape(1, 3)
    options = b.options(
        shape=b.shape_operand(b.pick(shape[::-1], shape[1:], b.shape())),
        dtype=b.pick(b.quoted(*DTYPES), 'R.dtype("int8")'),
        relative_byte_offset=b.pick(0, 4, b.dimension()),
    )
    return [b.tensor(shape), *options]


@generates("ccl.allreduce")
def allreduce(b, name):
    kind = b.usually(b.quoted("prod", "avg"), '"mean"')
    return [b.tensor(), *b.options(op_type=kind, in_group=b.boolean())]


@generates("ccl.allgather")
def allgather(b, name):
    return [b.tensor(), b.integer(1, 4), *b.options(in_group=b.boolean())]


@generates("ccl.scatter_from_worker0 dist.redistribute_replica_to_shard")
def scatter(b, name):
    workers = b.integer(1, 4)
    shape = [times(size, b.usually(workers, 1)) for size in b.shape(1)]
    return [b.tensor(shape), workers, b.usually(b.integer(0, len(shape) - 1), -1, 5)]


def placement(b, rank, mesh):
    places = [b.pick("R", f"S[{b.integer(0, rank - 1)}]") for _ in range(mesh + 1)]
    return [f'"mesh[{mesh}]"', f'"{", ".join(places)}"']


def distributed_type(b, shape, mesh):
    b.global_infos = MESHES
    fields = [tuple_text(shape), f'"{b.dtype}"', *placement(b, len(shape), mesh)]
    return f"R.DTensor({', '.join(fields)})"


@generates("dist.annotate_sharding dist.redistribute")
def distribution(b, name):
    shape, mesh = [4, 8], b.integer(0, 1)
    annotation = distributed_type(b, shape, mesh)
    plain = name.endswith("sharding") != b.flaw()
    return [b.tensor(shape) if plain else b.parameter(annotation), *placement(b, len(shape), mesh)]


@generates("dist.call_tir dist.call_tir_local_view")
def distributed_kernel_call(b, name):
    shape, mesh = [4, 8], b.integer(0, 1)
    operand = b.parameter(distributed_type(b, shape, mesh))
    return [add_kernel(b, [shape, shape]), f"({operand},)", distributed_type(b, shape, mesh)]


# Steps that apply to distributed tensors, whose placement they carry along.
DISTRIBUTED_STEPS = [
    "R.nn.relu({0})", "R.exp({0})", "R.isnan({0})", "R.add({0}, {1})", "R.less({0}, {1})",
    "R.matmul({0}, {1})", "R.permute_dims({0})", "R.sum({0}, axis=[0])", "R.nn.softmax({0})",
    "R.mean({0}, axis=[1], keepdims=True)", "R.reshape({0}, (8, 2, 4))", "R.ccl.allreduce({0})",
    "R.reshape({0}, (64,))", "R.flatten({0})", "R.dist.redistribute_replica_to_shard({0}, 2, 0)",
]  # fmt: skip


def distributed_call(b):
    mesh = b.integer(0, 1)
    operands = [b.parameter(distributed_type(b, [8, 8], mesh)) for _ in range(2)]
    return b.pick(*DISTRIBUTED_STEPS).format(*operands)
