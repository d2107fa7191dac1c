#include "ir/spellings.h"

#include <algorithm>

namespace tvmscript::ir {
namespace {

using enum Version;

constexpr Spelling table[] = {
    {"import tir", until(v23), "tensor dialect"},
    {"import tirx", since(v24), "tensor dialect"},

    {"out_sinfo=", until(v25), "output type"},
    {"out_ty=", since(v26), "output type"},
    {"sinfo_args=", until(v25), "type arguments"},
    {"ty_args=", since(v26), "type arguments"},
    {"struct_info=", until(v25), "type"},
    {"ty=", since(v26), "type"},
    {"tir_vars=", until(v25)},
    {"axis_separators=", until(v25)},
    {"input_axis_separators=", until(v25)},
    {"buffer_type=", until(v25)},
    {"is_size_var=", until(v25)},
    {"s_tir=", since(v25)},
    {"predicate=", until(v26)},

    {"R.Object", {}, "top type"},
    {"R.Any", since(v26), "top type"},
    {"R.emit_with_sinfo", until(v25), "typed emit"},
    {"R.emit_with_ty", since(v26), "typed emit"},
    {"R.func_ret_struct_info", until(v25), "return type"},
    {"R.func_ret_ty", since(v26), "return type"},
    {"I.meta_var", since(v26)},
    {"I.StringType", since(v27)},

    {"T.block", until(v23), "block"},
    {"T.sblock", since(v24), "block"},
    {"T.block_attr", until(v23), "block attribute"},
    {"T.sblock_attr", since(v24), "block attribute"},
    {"T.alloc_buffer", {}, "block buffer"},
    {"T.sblock_alloc_buffer", since(v24), "block buffer"},
    {"T.LetStmt", until(v23), "binding"},
    {"T.allocate", until(v23)},
    {"T.allocate_const", until(v23)},
    {"T.realize", until(v23)},
    {"T.bind", since(v24), "binding"},
    {"T.inline", since(v25)},
    {"T.jit", since(v25)},
    {"T.ret", until(v25), "return"},
    {"T.Return", since(v26), "return"},
    {"T.SizeVar", until(v25)},
    {"T.SwizzleLayout", {v25, v25}},
    {"T.TMEMStages", {v25, v25}},
    {"T.StringImm", until(v26), "string"},
    {"I.StringImm", since(v27), "string"},
    {"T.ProducerLoad", until(v26)},
    {"T.masked_load", since(v27)},
    {"T.masked_store", since(v27)},

    {"T.ptx_mma", until(v24), "mma"},
    {"T.ptx.mma.legacy", {v25, v26}, "mma"},
    {"T.ptx_legacy.mma", since(v27), "mma"},
    {"T.ptx_ldmatrix", until(v24), "ldmatrix"},
    {"T.ptx.ldmatrix_legacy", {v25, v26}, "ldmatrix"},
    {"T.ptx_legacy.ldmatrix", since(v27), "ldmatrix"},
    {"T.mma_fill", until(v24), "mma fill"},
    {"T.cuda.mma_fill_legacy", since(v25), "mma fill"},
    {"T.mma_store", until(v24), "mma store"},
    {"T.cuda.mma_store_legacy", since(v25), "mma store"},
    {"T.ptx_cp_async", until(v24), "asynchronous copy"},
    {"T.ptx.cp_async.legacy", {v25, v26}, "asynchronous copy"},
    {"T.s_tir.cp_async_raw", since(v27), "asynchronous copy"},
    {"T.ptx_commit_group", until(v24), "commit"},
    {"T.ptx.cp_async.commit_group", {v25, v26}, "commit"},
    {"T.ptx.cp.async_.commit_group", since(v27), "commit"},
    {"T.ptx_wait_group", until(v24), "wait"},
    {"T.ptx.cp_async.wait_group", {v25, v26}, "wait"},
    {"T.ptx.cp.async_.wait_group", since(v27), "wait"},
    {"T.ptx.any_sync", {v25, v26}, "any"},
    {"T.cuda.any_sync", since(v27), "any"},
    {"T.ptx.ldg32", {v25, v26}, "load"},
    {"T.s_tir.ldg32", since(v27), "load"},
    {"T.simdgroup_load", until(v24), "simdgroup load"},
    {"T.metal.simdgroup_load", since(v25), "simdgroup load"},
    {"T.simdgroup_store", until(v24), "simdgroup store"},
    {"T.metal.simdgroup_store", since(v25), "simdgroup store"},
    {"T.simdgroup_multiply_accumulate", until(v24), "simdgroup product"},
    {"T.metal.simdgroup_multiply_accumulate", since(v25), "simdgroup product"},
    {"T.make_filled_simdgroup_matrix", until(v24), "simdgroup fill"},
    {"T.metal.make_filled_simdgroup_matrix", since(v25), "simdgroup fill"},
};

}  // namespace

std::span<const Spelling> spellings() { return table; }

const Spelling* find_spelling(std::string_view text) {
  const auto* found = std::ranges::find(table, text, &Spelling::text);
  return found != std::end(table) ? found : nullptr;
}

const Spelling* counterpart(const Spelling& spelling, Version version) {
  const auto* found = std::ranges::find_if(table, [&](const Spelling& other) {
    return !other.meaning.empty() && other.meaning == spelling.meaning &&
           other.versions.contains(version);
  });
  return found != std::end(table) ? found : nullptr;
}

}  // namespace tvmscript::ir
