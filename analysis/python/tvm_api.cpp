#include "analysis/python/tvm_api.h"

#include <utility>

#include "analysis/python/session.h"
#include "analysis/python/words.h"
#include "analysis/relax/metadata.h"
#include "analysis/tir/operations.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::python {
namespace {

const Name* relax_counterpart(Context& context, std::string_view path) {
  if (path.starts_with("op.")) return context.name(Dialect::relax, path.substr(3));
  constexpr std::pair<std::string_view, std::string_view> renamed[] = {
      {"ShapeExpr", "shape"},         {"PrimValue", "prim_value"}, {"StringImm", "str"},
      {"DataTypeImm", "dtype"},       {"TensorType", "Tensor"},    {"TensorStructInfo", "Tensor"},
      {"ShapeStructInfo", "Shape"},   {"ShapeType", "Shape"},      {"PrimStructInfo", "Prim"},
      {"ObjectStructInfo", "Object"},
  };
  for (const auto& [host, dialect] : renamed) {
    if (path == host) return context.name(Dialect::relax, dialect);
  }
  const bool is_same = is_one_of(
      path, "const ExternFunc call_tir call_tir_inplace call_dps_packed call_pure_packed");
  return is_same ? context.name(Dialect::relax, path) : nullptr;
}

const Name* tir_counterpart(Context& context, std::string_view path) {
  if (path.starts_with("op.") || path.starts_with("expr.")) path.remove_prefix(path.find('.') + 1);
  // Expressions only: `tvm.tirx.decl_buffer` makes a value, where `T.decl_buffer` is a statement.
  const bool is_same = is_one_of(
      path,
      "Var IntImm FloatImm StringImm Cast Add Sub Mul Div Mod FloorDiv FloorMod Min Max EQ NE LT "
      "LE GT GE And Or Not Select Ramp Broadcast Shuffle floordiv floormod truncdiv truncmod "
      "ceildiv if_then_else min_value max_value abs exp exp2 log log2 sqrt rsqrt sin cos tanh "
      "sigmoid erf pow floor ceil round reinterpret likely call_extern call_pure_extern "
      "call_packed call_intrin call_llvm_intrin call_llvm_pure_intrin vscale");
  return is_same ? context.name(Dialect::tir, path) : nullptr;
}

// The dialect's name that does the same, else null.
const Name* dialect_counterpart(Context& context, const Name& host) {
  const std::string_view path = host.path;
  if (const auto rest = after(path, "tvm.relax.")) return relax_counterpart(context, *rest);
  if (const auto rest = after(path, "tvm.tirx.")) return tir_counterpart(context, *rest);
  if (const auto rest = after(path, "tvm.tir.")) return tir_counterpart(context, *rest);
  if (path == "tvm.ir.VDevice") return context.name(Dialect::ir, "vdevice");
  if (path == "tvm.cpu" || path == "tvm.cuda") return context.name(Dialect::relax, path.substr(4));
  if (path == "tvm.target.Target") return context.name(Dialect::tir, "target");
  return nullptr;
}

Value constant(Context& context, const Call& call) {
  const auto number = call.find(0, "value");
  const auto dtype = call.find(1, "dtype");
  if (!number || !number->value.number()) return {};
  const ir::Scalar* value = tir::to_scalar(context, *number);
  if (!dtype || dtype->value.is_none()) return value;
  return tir::checked_cast(context, call.node.span(), tir::to_dtype(context, *dtype), value);
}

Value joined(Context& context, const Call& call, ir::Scalar::Kind kind) {
  const tir::Site site{context, call.node.span(), call.spelling()};
  const ir::Scalar* result = nullptr;
  for (const Operand& operand : call.positional) {
    const ir::Scalar* next = tir::to_scalar(context, operand);
    result = result != nullptr ? tir::folded_binary(site, kind, result, next) : next;
  }
  return result != nullptr ? result : Value();
}

Value result_of(Context& context, const Name& callee, const Call& call) {
  if (const Name* counterpart = dialect_counterpart(context, callee))
    return context.call(counterpart, call);
  const std::string_view path = callee.path;
  if (call.is_open || call.positional.empty()) return {};

  // Whatever takes an operator also takes its name.
  if (path == "tvm.ir.Op.get") return call.positional[0].value;
  if (!path.starts_with("tvm.tir") && !path.starts_with("tvm.runtime.")) return {};
  if (path.ends_with(".const")) return constant(context, call);
  if (path.ends_with(".all")) return joined(context, call, ir::Scalar::Kind::logical_and);
  if (path.ends_with(".any")) return joined(context, call, ir::Scalar::Kind::logical_or);
  return {};
}

}  // namespace

Value call_tvm(Context& context, const Name& callee, const Call& call) {
  // `script(show_meta=True)` defines `metadata` so.
  if (callee.path == "tvm.ir.load_json") {
    const auto json = call.positional.empty() ? std::nullopt : call.positional[0].value.string();
    const Value saved = json ? relax::load_metadata(context, *json) : Value();
    return saved.is_opaque() ? context.name(Dialect::ir, "metadata") : saved;
  }
  // The plain API takes more than the dialect does, so a refusal here proves nothing.
  const Trial trial(context);
  const size_t errors = context.error_count();
  const Value result = result_of(context, callee, call);
  return std::exchange(context.session.error_count, errors) == errors ? result : Value();
}

}  // namespace tvmscript::analysis::python
