// The intrinsics of single back ends up to 0.24, where they stand directly under `T`, and the names
// that they have later.
#include "analysis/tir/intrinsics.h"

namespace tvmscript::analysis::tir {
namespace {

constexpr Intrinsic backend_table[] = {
    {"ptx_mma {until 0.24} {ptx.mma.legacy since 0.25 until 0.26} {ptx_legacy.mma since 0.27}",
     "dtype, shape, A_layout, B_layout, A_dtype, B_dtype, C_dtype, multiplicand_a, a_index, "
     "multiplicand_b, b_index, accumulator, c_index, saturate, operator=None",
     "Multiplies and accumulates matrices across a warp.", "dtype"},
    {"ptx_mma_sp {until 0.24}",
     "dtype, shape, A_layout, B_layout, A_dtype, B_dtype, C_dtype, multiplicand_a, a_index, "
     "multiplicand_b, b_index, accumulator, c_index, metadata, meta_index, sparse_selector, "
     "saturate",
     "`ptx_mma` with a sparse first operand.", "dtype"},
    {"ptx_ldmatrix {until 0.24} {ptx.ldmatrix_legacy since 0.25 until 0.26} {ptx_legacy.ldmatrix "
     "since 0.27}",
     "dtype, trans, num, type, local_ptr, local_offset, smem_ptr, smem_offset",
     "Loads matrices from shared memory into a warp's registers.", "dtype"},
    {"ptx_cp_async {until 0.24} {ptx.cp_async.legacy since 0.25 until 0.26} {s_tir.cp_async_raw "
     "since 0.27}",
     "dtype, shared_ptr, shared_offset, global_ptr, global_offset, bytes",
     "Starts a copy from global to shared memory.", "dtype"},
    {"ptx_cp_async_bulk {until 0.24}",
     "dtype, shared_ptr, shared_offset, global_ptr, global_offset, bytes, barrier_id",
     "Starts a bulk copy to shared memory, which signals a barrier.", "dtype"},
    {"ptx_commit_group {until 0.24} {ptx.cp_async.commit_group since 0.25 until 0.26} "
     "{ptx.cp.async_.commit_group since 0.27}",
     "", "Closes a group of asynchronous copies.", "void"},
    {"ptx_wait_group {until 0.24} {ptx.cp_async.wait_group since 0.25 until 0.26} "
     "{ptx.cp.async_.wait_group since 0.27}",
     "num", "Waits until at most this many groups of copies are pending.", "void"},
    {"ptx_cp_async_barrier {until 0.24}", "barrier_id",
     "Makes a barrier wait for the copies that were started.", "void"},
    {"ptx_init_barrier_thread_count {until 0.24}", "barrier_id, thread_count",
     "Sets how many threads a barrier expects.", "void"},
    {"ptx_arrive_barrier {until 0.24}", "barrier_id", "Arrives at a barrier.", "void"},
    {"ptx_arrive_barrier_expect_tx {until 0.24}", "barrier_id, byte_count",
     "Arrives at a barrier, which then also expects this many bytes.", "void"},
    {"ptx_wait_barrier {until 0.24}", "barrier_id", "Waits for a barrier.", "void"},
    {"create_barriers {until 0.24}", "barrier_count", "Makes this many barriers in shared memory.",
     "void"},
    {"mma_store {until 0.24} {cuda.mma_store_legacy since 0.25}",
     "dtype, m, n, dst_ptr, src_ptr, src_offset, dst_stride",
     "Stores the accumulator of `ptx_mma`.", "dtype"},
    {"mma_fill {until 0.24} {cuda.mma_fill_legacy since 0.25}",
     "dtype, local_size, local_ptr, offset", "Sets the accumulator of `ptx_mma` to zero.", "dtype"},
    {"make_filled_simdgroup_matrix {until 0.24} {metal.make_filled_simdgroup_matrix since 0.25}",
     "d, index, value, col=8, row=8", "Fills a matrix of a SIMD group with one value.", "void"},
    {"simdgroup_load {until 0.24} {metal.simdgroup_load since 0.25}",
     "d, index, ptr, stride, col=8, row=8, transpose_matrix=False",
     "Loads a matrix of a SIMD group from memory.", "void"},
    {"simdgroup_store {until 0.24} {metal.simdgroup_store since 0.25}",
     "d, index, ptr, stride, col=8, row=8, transpose_matrix=False",
     "Stores a matrix of a SIMD group to memory.", "void"},
    {"simdgroup_multiply_accumulate {until 0.24} {metal.simdgroup_multiply_accumulate since 0.25}",
     "d, index_d, a, index_a, b, index_b, c, index_c",
     "Computes d = a * b + c on matrices of a SIMD group.", "void"},

    // The table of the back ends declares these. Here they only have their former names.
    {"cuda.any_sync {since 0.25} {ptx.any_sync since 0.25 until 0.26}", "mask, pred",
     "Whether the condition holds in any thread of the mask.", "int32"},
    {"s_tir.ldg32 {since 0.25} {ptx.ldg32 since 0.25 until 0.26}", "reg, guard, addr, local_addr",
     "Loads 32 bits of global memory under a guard.", "void"},
};

}  // namespace

std::span<const Intrinsic> backend_intrinsics() { return backend_table; }

}  // namespace tvmscript::analysis::tir
