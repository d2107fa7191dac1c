#include "analysis/tir/summaries.h"

#include <unordered_map>

#include "analysis/python/words.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

struct Summary {
  std::string_view names;  // separated by spaces
  std::string_view sentence;
};

constexpr Summary summaries[] = {
    {"prim_func", "Makes the definition a TensorIR kernel."},
    {"jit", "Makes a kernel that is built once its compile-time parameters are given."},
    {"macro inline", "Makes a function whose body is expanded at each call."},
    {"meta_var", "Names a value without binding it: each use stands for the expression."},
    {"func_attr", "Sets attributes of the kernel."},
    {"attr", "Attaches an attribute to the statements that it covers."},
    {"target", "A compilation target, from its name or its options."},

    {"Buffer buffer buffer_decl", "The type of a buffer with this shape and dtype."},
    {"handle Ptr ptr buffer_var", "The type of a pointer, to elements of a dtype if one is given."},
    {"match_buffer", "A buffer over a parameter's handle, or over a region of another buffer."},
    {"sblock_alloc_buffer", "Allocates a buffer that the enclosing block owns."},
    {"alloc_buffer", "Allocates a buffer that lives to the end of the enclosing scope."},
    {"alloc_local", "Allocates a buffer that is private to each thread."},
    {"alloc_shared smem", "Allocates a buffer in shared memory."},
    {"alloc_scalar local_scalar shared_scalar", "Allocates one element that can be assigned to."},
    {"decl_buffer", "Declares a buffer over existing memory, or allocates it if no data is given."},
    {"allocate", "Allocates raw memory and gives the pointer to it."},
    {"buffer_store", "Writes a value to one element of a buffer."},
    {"masked_load", "Reads the lanes of a vector for which the mask is true."},
    {"masked_store", "Writes the lanes of a vector for which the mask is true."},
    {"address_of", "The address of a buffer's element."},

    {"grid", "Nested serial loops from zero, one for each extent."},
    {"serial", "A loop that runs its iterations in order."},
    {"parallel", "A loop whose iterations may run on several threads of the CPU."},
    {"vectorized", "A loop that is compiled to vector instructions."},
    {"unroll", "A loop that is unrolled when it is compiled."},
    {"thread_binding", "A loop whose iterations are the values of a GPU's thread or block index."},
    {"env_thread", "A variable for a thread index, which launch_thread gives an extent."},
    {"launch_thread", "Runs the statements that follow once for each value of a thread index."},

    {"block sblock", "Opens a block: the unit of computation that a schedule transforms."},
    {"block_attr sblock_attr", "Sets annotations of the enclosing block."},
    {"axis", "Declares the axes of a block."},
    {"axis.spatial axis.S", "Declares an axis whose values each give another output element."},
    {"axis.reduce axis.R", "Declares an axis over which the block accumulates."},
    {"axis.scan", "Declares an axis whose values must be taken in order."},
    {"axis.opaque", "Declares an axis about which a schedule may assume nothing."},
    {"axis.remap", "Declares an axis for each loop variable: S for spatial, R for reduction."},
    {"init", "Holds the statements that run before the first step of a reduction."},
    {"reads", "Declares the regions that the block reads."},
    {"writes", "Declares the regions that the block writes."},
    {"where", "Runs the block only where the condition holds."},

    {"evaluate", "Evaluates an expression for its effect."},
    {"bind Bind LetStmt let", "Binds a value to a variable that cannot be assigned again."},
    {"Let", "An expression in which a variable stands for a value."},
    {"ret Return", "Returns a value from the kernel."},
    {"Assert", "Stops with a message unless the condition holds at run time."},
    {"assume", "Tells the compiler that a condition holds."},
    {"likely", "Marks a condition as usually true."},
    {"undef", "A value that the compiler may choose freely."},

    {"Cast cast", "Converts a value to another dtype."},
    {"reinterpret", "Reads the bits of a value as another dtype."},
    {"if_then_else", "One of two values; only the chosen one is evaluated."},
    {"Select", "One of two values; both may be evaluated."},
    {"Ramp ramp", "A vector of evenly spaced values."},
    {"Broadcast broadcast", "A vector with the same value in each lane."},
    {"Shuffle", "A vector of chosen lanes of other vectors."},
    {"min Min", "The smaller of the values."},
    {"max Max", "The larger of the values."},
    {"min_value", "The lowest finite value of a dtype."},
    {"max_value", "The highest finite value of a dtype."},
    {"infinity", "Positive infinity in a floating-point dtype."},
    {"floordiv FloorDiv", "The quotient, rounded down."},
    {"floormod FloorMod", "The remainder that has the divisor's sign."},
    {"truncdiv Div", "The quotient; that of integers is rounded toward zero."},
    {"truncmod Mod fmod", "The remainder that has the dividend's sign."},
    {"ceildiv", "The quotient, rounded up."},
    {"And", "True if both conditions are."},
    {"Or", "True if either condition is."},
    {"Not", "True if the condition is not."},
    {"bitwise_and bitwise_or bitwise_xor bitwise_not", "A logical operation on each bit."},
    {"shift_left shift_right", "Shifts the bits of an integer."},
    {"popcount", "The number of bits that are set."},
    {"clz", "The number of leading zero bits."},
    {"abs fabs", "The absolute value."},
    {"floor ceil trunc round nearbyint", "Rounds to a whole number of the same dtype."},
    {"exp exp2 exp10", "The exponential function, to base e, 2 or 10."},
    {"log log2 log10", "The logarithm, to base e, 2 or 10."},
    {"log1p", "The natural logarithm of one plus the value."},
    {"pow", "The first value to the power of the second."},
    {"sqrt", "The square root."},
    {"rsqrt", "One over the square root."},
    {"erf", "The error function."},
    {"sigmoid", "The logistic function."},
    {"sin cos tan", "A trigonometric function of an angle in radians."},
    {"asin acos atan atan2", "An inverse trigonometric function, in radians."},
    {"sinh cosh tanh", "A hyperbolic function."},
    {"asinh acosh atanh", "An inverse hyperbolic function."},
    {"fma", "A product and a sum with a single rounding."},
    {"isnan isinf isfinite", "Tests the class of a floating-point value."},
    {"comm_reducer", "A commutative reduction, from its combining function and identity."},

    {"call_extern", "Calls a C function."},
    {"call_pure_extern", "Calls a C function that has no effects."},
    {"call_packed tvm_call_packed", "Calls a function of TVM's registry."},
    {"call_intrin", "Calls an intrinsic by its name."},
    {"call_llvm_intrin call_llvm_pure_intrin", "Calls an intrinsic of LLVM."},
    {"tvm_access_ptr", "A pointer into a buffer, with the extent and the kind of the access."},
    {"tvm_storage_sync", "Waits for the threads that share a storage scope."},
    {"tvm_thread_allreduce", "Reduces values across threads, and gives each thread the result."},
    {"tvm_warp_shuffle tvm_warp_shuffle_up tvm_warp_shuffle_down tvm_warp_shuffle_xor",
     "Reads a value from another lane of the warp."},
    {"cluster_id cta_id warpgroup_id warp_id lane_id thread_id",
     "The index of the running unit within the unit that holds it."},
};

}  // namespace

std::string_view summary_of(std::string_view name, ir::Version version) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, std::string_view> table;
    for (const Summary& summary : summaries) {
      for (const std::string_view each : python::split(summary.names, ' ')) {
        table[each] = summary.sentence;
      }
    }
    return table;
  }();
  if (name == "alloc_buffer" && version == ir::Version::v23) name = "sblock_alloc_buffer";
  if (const auto found = by_name.find(name); found != by_name.end()) return found->second;
  return dtype_of_name(name) ? "A value of this dtype, or a new variable if none is given." : "";
}

}  // namespace tvmscript::analysis::tir
