// The common intrinsics of single back ends. Their other functions are accepted, but opaque.
#include <fmt/core.h>

#include "analysis/tir/intrinsics.h"
#include "analysis/tir/scalars.h"
#include "ir/attribute.h"
#include "ir/buffer.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Scalar;

// A buffer stands for its first element.
const Scalar* shuffled(const IntrinsicCall& call) {
  const ir::Buffer* buffer = call.arguments[0].value.buffer();
  if (!buffer) return plain_call(call);
  const Scalar* zero = ir::make_integer(call.arena(), 0, ir::dtypes::int32);
  IntrinsicCall loaded = call;
  loaded.arguments[0].value = ir::make_scalar(call.arena(), {.kind = Scalar::Kind::load,
                                                             .dtype = buffer->dtype,
                                                             .operands = {&zero, 1},
                                                             .buffer = buffer});
  return plain_call(loaded);
}

// `warp_sum(x)` is `warp_reduce(x, "sum")`.
const Scalar* named_reduction(const IntrinsicCall& call) {
  std::string_view name = call.intrinsic.name;
  size_t split = name.rfind('_') + 1;
  ir::ScalarList operands;
  for (const Operand& argument : call.arguments) operands.push_back(call.operand(argument));
  operands.insert(operands.begin() + 1, ir::make_string(call.arena(), name.substr(split)));
  return ir::make_call(call.arena(), fmt::format("{}reduce", name.substr(0, split)),
                       operands[0]->dtype, operands);
}

const Scalar* special_register(const IntrinsicCall& call) {
  std::optional<int64_t> bits = call.arguments[0].value.integer();
  if (bits != 32 && bits != 64) return call.unknown();
  return ir::make_call(call.arena(), call.intrinsic.name,
                       bits == 32 ? ir::dtypes::int32 : ir::dtypes::int64,
                       {call.scalar(0), call.scalar(1)});
}

// Takes `count` operands, after a dtype that is dropped.
template <size_t count>
const Scalar* without_dtype(const IntrinsicCall& call) {
  IntrinsicCall shorter = call;
  if (call.arguments.size() > count && !call.syntax.find("dtype"))
    shorter.arguments.erase(shorter.arguments.begin());
  return plain_call(shorter);
}

const Scalar* offset_address(const IntrinsicCall& call) {
  Scalar node = *plain_call(call);
  if (!node.is(Scalar::Kind::call)) return call.unknown();
  node.type = node.operands[0]->type;
  return ir::make_scalar(call.arena(), node);
}

// A call of a function whose CUDA source is given. The source prints as a keyword.
const Scalar* source_call(const IntrinsicCall& call) {
  const std::optional<Operand> source = call.syntax.find("source_code");
  const std::optional<Operand> result = call.syntax.find("return_type");
  if (!source || !source->value.string() || (result && !result->value.string()) ||
      call.syntax.find("lazy_args"))
    return call.unknown();
  ir::ScalarList operands;
  for (const Operand& argument : call.syntax.positional) operands.push_back(call.operand(argument));
  const ir::DType dtype = result ? to_dtype(call.context, *result) : ir::dtypes::void_type;
  std::vector<ir::NamedAttribute> keywords{
      {"source_code", ir::Attribute::of_string(*source->value.string())}};
  if (!dtype.is_void()) keywords.push_back({"return_type", ir::Attribute::of_dtype(dtype)});
  const ir::Attribute detail{.kind = ir::Attribute::Kind::dictionary,
                             .entries = call.arena().copy(keywords)};
  return ir::make_scalar(call.arena(), {.kind = Scalar::Kind::call,
                                        .dtype = dtype,
                                        .text = call.intrinsic.name,
                                        .operands = operands,
                                        .detail = call.arena().make<ir::Attribute>(detail)});
}

constexpr Intrinsic intrinsics[] = {
    // Up to 0.24 these stand directly under `T`.
    {"ptx_mma",
     "dtype, shape, A_layout, B_layout, A_dtype, B_dtype, C_dtype, multiplicand_a, a_index, "
     "multiplicand_b, b_index, accumulator, c_index, saturate, operator=None",
     "dtype"},
    {"ptx_mma_sp",
     "dtype, shape, A_layout, B_layout, A_dtype, B_dtype, C_dtype, multiplicand_a, a_index, "
     "multiplicand_b, b_index, accumulator, c_index, metadata, meta_index, sparse_selector, "
     "saturate",
     "dtype"},
    {"ptx_ldmatrix", "dtype, trans, num, type, local_ptr, local_offset, smem_ptr, smem_offset",
     "dtype"},
    {"ptx_cp_async", "dtype, shared_ptr, shared_offset, global_ptr, global_offset, bytes", "dtype"},
    {"ptx_cp_async_bulk",
     "dtype, shared_ptr, shared_offset, global_ptr, global_offset, bytes, barrier_id", "dtype"},
    {"ptx_commit_group", "", "void"},
    {"ptx_wait_group", "num", "void"},
    {"ptx_cp_async_barrier", "barrier_id", "void"},
    {"ptx_init_barrier_thread_count", "barrier_id, thread_count", "void"},
    {"ptx_arrive_barrier", "barrier_id", "void"},
    {"ptx_arrive_barrier_expect_tx", "barrier_id, byte_count", "void"},
    {"ptx_wait_barrier", "barrier_id", "void"},
    {"create_barriers", "barrier_count", "void"},
    {"mma_store", "dtype, m, n, dst_ptr, src_ptr, src_offset, dst_stride", "dtype"},
    {"mma_fill", "dtype, local_size, local_ptr, offset", "dtype"},
    {"make_filled_simdgroup_matrix", "d, index, value, col=8, row=8", "void"},
    {"simdgroup_load", "d, index, ptr, stride, col=8, row=8, transpose_matrix=False", "void"},
    {"simdgroup_store", "d, index, ptr, stride, col=8, row=8, transpose_matrix=False", "void"},
    {"simdgroup_multiply_accumulate", "d, index_d, a, index_a, b, index_b, c, index_c", "void"},

    // Metal.
    {"metal.make_filled_simdgroup_matrix", "d, index, value, col=8, row=8", "void"},
    {"metal.simdgroup_load", "d, index, ptr, stride, col=8, row=8, transpose_matrix=False", "void"},
    {"metal.simdgroup_store", "d, index, ptr, stride, col=8, row=8, transpose_matrix=False",
     "void"},
    {"metal.simdgroup_multiply_accumulate", "d, index_d, a, index_a, b, index_b, c, index_c",
     "void"},
    {"metal.simd_shuffle", "var, lane", "var", shuffled},
    {"metal.simd_shuffle_up", "var, delta", "var", shuffled},
    {"metal.simd_shuffle_down", "var, delta", "var", shuffled},

    // WebGPU.
    {"webgpu.subgroup_shuffle", "var, lane", "var", shuffled},
    {"webgpu.subgroup_shuffle_up", "var, delta", "var", shuffled},
    {"webgpu.subgroup_shuffle_down", "var, delta", "var", shuffled},

    // Trainium.
    {"nki.load", "res, data", "void"},
    {"nki.store", "res, data", "void"},
    {"nki.tensor_copy", "res, data", "void"},
    {"nki.matmul", "res, lhs, rhs, accum=True", "void"},
    {"nki.activation", "result, data, opcode, bias=0.0, scale=1.0", "void"},
    {"nki.activation_reduce",
     "reduce_res, act_res, data, opcode, reduce_opcode, bias=0.0, scale=1.0", "void"},
    {"nki.affine_select", "result, pred, true_value, false_value", "void"},
    {"nki.identity", "result, size", "void"},
    {"nki.memset", "result, value", "void"},
    {"nki.reciprocal", "result, data", "void"},
    {"nki.scalar_tensor_scalar",
     "result, data, operand0, operand1, opcode0, opcode1, reverse0=False, reverse1=False", "void"},
    {"nki.scalar_tensor_tensor",
     "result, data, operand0, operand1, opcode0, opcode1, reverse0=False, reverse1=False", "void"},
    {"nki.tensorreduce", "result, data, opcode, negate, *axes", "void"},
    {"nki.tensorscalar", "result, operand0, operand1, opcode, reverse=False", "void"},
    {"nki.tensorscalar_reduce",
     "reduce_res, tensorscalar_res, operand0, operand1, opcode, reduce_opcode, reverse=False",
     "void"},
    {"nki.tensortensor", "result, operand0, operand1, opcode", "void"},

    // CUDA.
    {"cuda.warp_sync", "", "void"},
    {"cuda.cta_sync", "", "void"},
    {"cuda.grid_sync", "", "void"},
    {"cuda.cluster_sync", "", "void"},
    {"cuda.warpgroup_sync", "bar_no", "void"},
    {"cuda.thread_fence", "", "void"},
    {"cuda.thread_rank", "", "int32"},
    {"cuda.syncthreads_and", "cond", "int64"},
    {"cuda.syncthreads_or", "cond", "int64"},
    {"cuda.elect_sync", "", "uint32"},
    {"cuda.any_sync", "mask, pred", "int32"},
    {"cuda.ballot_sync", "mask, pred", "uint32"},
    {"cuda.reduce_add_sync_u32", "mask, value", "uint32"},
    {"cuda.reduce_min_sync_u32", "mask, value", "uint32"},
    {"cuda.warp_reduce", "value, op, width=32", "value"},
    {"cuda.cta_reduce", "value, op, num_warps, scratch", "value"},
    {"cuda.atomic_add", "res_addr, value", "value"},
    {"cuda.atomic_cas", "ptr, old_val, new_val", "old_val"},
    {"cuda.ldg", "addr, dtype", "dtype"},
    {"cuda.copy_bytes", "dst, src, num_bytes", "void"},
    {"cuda.nano_sleep", "time", "void"},
    {"cuda.clock64", "", "uint64"},
    {"cuda.printf", "fmt, *args", "void"},
    {"cuda.trap_when_assert_failed", "cond", "void"},
    {"cuda.mbarrier_wait", "bar, phase", "void"},
    {"cuda.cvta_generic_to_shared", "ptr", "uint32"},
    {"cuda.get_tmem_addr", "addr, row_offset, col_offset", "uint32"},
    {"cuda.half2float", "src", "float32"},
    {"cuda.bfloat162float", "src", "float32"},
    {"cuda.uint_as_float", "bits", "float32"},
    {"cuda.float_as_uint", "x", "uint32"},
    {"cuda.fdividef", "x, y", "float32"},
    {"cuda.ffs_u32", "value", "int32"},
    {"cuda.make_float2", "x, y", "uint64"},
    {"cuda.float2_x", "packed", "float32"},
    {"cuda.float2_y", "packed", "float32"},
    {"cuda.float22half2", "dst, src", "void"},
    {"cuda.float22bfloat162_rn", "v0, v1", "uint32"},
    {"cuda.iket.mark", "name, payload=None", "void"},
    {"cuda.warp_sum", "value, width=32", "value", named_reduction},
    {"cuda.warp_max", "value, width=32", "value", named_reduction},
    {"cuda.warp_min", "value, width=32", "value", named_reduction},
    {"cuda.cta_sum", "value, num_warps, scratch", "value", named_reduction},
    {"cuda.cta_max", "value, num_warps, scratch", "value", named_reduction},
    {"cuda.cta_min", "value, num_warps, scratch", "value", named_reduction},
    {"cuda.func_call", "*args, **options", {}, source_call},
    {"cuda.mov_sreg", "bits, reg_name", {}, special_register},
    {"nvshmem.my_pe", "", "int32"},
    {"nvshmem.n_pes", "", "int32"},
    {"nvshmem.quiet", "", "void"},
    {"nvshmem.fence", "", "void"},
    {"nvshmem.barrier_all", "", "void"},
    {"s_tir.ldg32", "reg, guard, addr, local_addr", "void"},
    {"s_tir.cp_async_raw", "dtype, *args", "dtype"},

    // The PTX of 0.25 and 0.26, and what 0.27 keeps of it.
    {"ptx.bar.sync", "name_bar_id, thread_count", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.cp_async.commit_group", "", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.cp_async.wait_group", "num=0", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.cp_async.bulk.commit_group", "", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.cp_async.bulk.wait_group", "n=0, read=True", "void", nullptr,
     ir::until(ir::Version::v26)},
    {"ptx.griddepcontrol.wait", "", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.griddepcontrol.launch_dependents", "", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.ldg32", "reg, guard, addr, local_addr", "void", nullptr, ir::until(ir::Version::v26)},
    {"ptx.elect_sync", "", "uint32", nullptr, ir::until(ir::Version::v26)},
    {"ptx.mapa", "ptr, rank, space='', ptx_type='u64', dtype='uint64'", "dtype", nullptr,
     ir::until(ir::Version::v26)},
    {"ptx.addr", "base, byte_offset", "base", offset_address, ir::since(ir::Version::v27)},
    {"ptx.mma.legacy", "*args", {}, without_dtype<13>},
    {"ptx_legacy.mma", "*args", {}, without_dtype<13>},
    {"ptx.ldmatrix_legacy", "*args", {}, without_dtype<7>},
    {"ptx_legacy.ldmatrix", "*args", {}, without_dtype<7>},
};

}  // namespace

std::span<const Intrinsic> backend_intrinsics() { return intrinsics; }

}  // namespace tvmscript::analysis::tir
