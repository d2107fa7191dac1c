// The rules on the statements of kernels.
#include "analysis/tir/rules.h"

namespace tvmscript::analysis {
namespace rules {

const Rule binding_mismatch{
    "binding-mismatch", Severity::error,
    "An immutable binding is annotated with another type than its value has.",
    "A binding does not convert its value. Cast the value, or leave the type out.",
    R"(@T.prim_func
def fill(A: T.Buffer((4,), "int64")):
    count: T.let[T.int64] = 4
    A[0] = count
)"};

const Rule buffer_mismatch{
    "buffer-mismatch", Severity::error, "A matched buffer does not fit the region that it views.",
    "Inside a block, `T.match_buffer` gives a region a new name. Its dtype, scope and extents "
    "must be those of the region, though leading dimensions of extent 1 may be dropped.",
    R"(@T.prim_func(s_tir=True)
def clear(A: T.Buffer((4, 8), "float32")):
    for i in range(4):
        with T.sblock("row"):
            row = T.match_buffer(A[i, 0:8], (4,), "float32")
            row[0] = 0
)"};

const Rule index_count{
    "index-count", Severity::error, "A buffer is accessed with the wrong number of indices.",
    "A load or a store takes one index for each dimension. From TVM 0.25, fewer indices name a "
    "region, which serves in `T.reads` but is no value.",
    R"(@T.prim_func
def clear(A: T.Buffer((4, 8), "float32")):
    A[0] = 0
)"};

const Rule invalid_block_axis{
    "invalid-block-axis", Severity::error, "A block's axes are declared in a way that TVM refuses.",
    "`T.axis.remap` takes one letter, `S` or `R`, for each variable, and each variable must be "
    "that of an enclosing loop. Bind any other integer with `T.axis.spatial` or `T.axis.reduce`.",
    R"(@T.prim_func(s_tir=True)
def clear(A: T.Buffer((4, 8), "float32")):
    for i, j in T.grid(4, 8):
        with T.sblock("clear"):
            vi, vj = T.axis.remap("SSR", [i, j])
            A[vi, vj] = 0
)"};

const Rule invalid_condition{
    "invalid-condition", Severity::error, "A condition has a type that TVM refuses.",
    "An `if` in a kernel takes an expression or a Python `bool`; Python's truth of numbers, lists "
    "and `None` does not apply. `assert` and `T.where` need a boolean.",
    R"(@T.prim_func
def clear(A: T.Buffer((4,), "float32")):
    if 1:
        A[0] = 0
)"};

const Rule invalid_loop{
    "invalid-loop", Severity::error, "A `for` statement is not a loop of TensorIR.",
    "A kernel's loop runs over `range`, `T.grid`, `T.serial`, `T.parallel`, `T.vectorized`, "
    "`T.unroll` or `T.thread_binding`. Its bounds are integers, and it has one name for each "
    "extent.",
    R"(@T.prim_func
def clear(A: T.Buffer((4, 8), "float32")):
    for i, j in T.grid(4, 8, 2):
        A[i, j] = 0
)"};

const Rule invalid_store{
    "invalid-store", Severity::error, "A value cannot be stored where it is assigned.",
    "Only buffers can be indexed and stored to. TVM casts the value to the buffer's dtype, but "
    "the value must have as many lanes as the elements that it is stored in.",
    R"(@T.prim_func
def fill(A: T.Buffer((8,), "float32")):
    A[0] = T.Broadcast(T.float32(1), 4)
)"};

const Rule kernel_parameter_type{
    "kernel-parameter-type", Severity::error, "A kernel's parameter has no type of TensorIR.",
    "Annotate each parameter with `T.Buffer(...)`, `T.handle`, or a dtype such as `T.int32`.",
    R"(@T.prim_func
def scale(A: T.Buffer((4,), "float32"), factor):
    A[0] = A[0] * factor
)"};

const Rule loop_variable_in_block{
    "loop-variable-in-block", Severity::error,
    "A block that has axes uses the variable of a loop outside it.",
    "A block sees the loops around it only through its axes, so that a schedule can change those "
    "loops. Use the axis that is bound to the variable, or declare one.",
    R"(@T.prim_func(s_tir=True)
def clear(A: T.Buffer((4, 8), "float32")):
    for i, j in T.grid(4, 8):
        with T.sblock("clear"):
            vi, vj = T.axis.remap("SS", [i, j])
            A[vi, j] = 0
)"};

const Rule misplaced_call{
    "misplaced-call", Severity::error, "A declaration stands outside the construct that it is for.",
    "`T.axis`, `T.init`, `T.reads`, `T.writes` and `T.where` belong directly in a block. "
    "`T.func_attr`, and `T.match_buffer` of a parameter, belong directly in the function. An "
    "`assert`, a `T.attr` or a `T.decl_buffer` opens a scope for all that follows it.",
    R"(@T.prim_func(s_tir=True)
def clear(A: T.Buffer((4,), "float32")):
    for i in range(4):
        vi = T.axis.spatial(4, i)
        A[vi] = 0
)"};

const Rule missing_s_tir{
    "missing-s-tir", Severity::error, "A kernel with blocks is not declared with `s_tir=True`.",
    "From TVM 0.25, blocks and block allocations exist only in schedulable kernels. The flag of "
    "`@I.ir_module` is not passed down to its functions.",
    R"(@I.ir_module(s_tir=True)
class Module:
    @T.prim_func
    def clear(A: T.Buffer((4,), "float32")):
        with T.sblock("clear"):
            A[0] = 0
)"};

const Rule redefined_name{
    "redefined-name", Severity::error, "A kernel binds a name twice in one scope.",
    "Unlike in Python, a parameter, a loop variable, a buffer or an immutable binding cannot be "
    "assigned again in its own scope. From TVM 0.25, `x = 0` makes a mutable scalar, which can.",
    R"(@T.prim_func
def clear(A: T.Buffer((4,), "float32")):
    for i in range(4):
        i = 3 - i
        A[i] = 0
)"};

const Rule repeated_declaration{
    "repeated-declaration", Severity::error, "Something that may be declared once is repeated.",
    "A block has at most one `T.reads`, `T.writes`, `T.where` and `T.init`. A function attribute "
    "is set once, and a thread is launched with one extent.",
    R"(@T.prim_func(s_tir=True)
def add(A: T.Buffer((4,), "float32"), B: T.Buffer((4,), "float32")):
    with T.sblock("add"):
        T.reads(A[0])
        T.reads(B[0])
        A[0] = A[0] + B[0]
)"};

const Rule unbound_variable{
    "unbound-variable", Severity::error, "A variable is used where nothing gives it a value.",
    "`n = T.int32()` only declares a variable. It gets its value by being a parameter, a dimension "
    "or stride of a matched buffer, or a launched thread.",
    R"(@T.prim_func
def clear(A: T.Buffer((4,), "float32")):
    n = T.int32()
    A[n] = 0
)"};

const Rule undeclared_buffer{
    "undeclared-buffer", Severity::error, "A buffer is used where it is not declared.",
    "In a body, `T.Buffer(...)` only describes a buffer; `T.decl_buffer` declares it. A block "
    "whose regions are inferred must own its buffers through `T.sblock_alloc_buffer`.",
    R"(@T.prim_func
def clear(A: T.Buffer((4, 8), "float32")):
    flat = T.Buffer((32,), "float32", data=A.data)
    flat[0] = 0
)"};

const Rule undeclared_regions{
    "undeclared-regions", Severity::error, "A block's regions cannot be inferred.",
    "When a block passes a buffer's pointer on, TVM cannot tell what it reads and writes. Give "
    "both `T.reads` and `T.writes`.",
    R"(@T.prim_func(s_tir=True)
def clear(A: T.Buffer((4,), "float32")):
    with T.sblock("clear"):
        T.call_extern("int32", "clear", A.data)
)"};

}  // namespace rules

std::span<const Rule* const> tir_rules() {
  static const std::vector<const Rule*> all = {
      &rules::binding_mismatch,     &rules::buffer_mismatch,       &rules::index_count,
      &rules::invalid_block_axis,   &rules::invalid_condition,     &rules::invalid_loop,
      &rules::invalid_store,        &rules::kernel_parameter_type, &rules::loop_variable_in_block,
      &rules::misplaced_call,       &rules::missing_s_tir,         &rules::redefined_name,
      &rules::repeated_declaration, &rules::unbound_variable,      &rules::undeclared_buffer,
      &rules::undeclared_regions};
  return all;
}

}  // namespace tvmscript::analysis
