// Scalar variables, made from types and values.
#include "analysis/tir/variables.h"

#include <fmt/core.h>

#include "analysis/tir/buffers.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/misuse.h"
#include "analysis/tir/names.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {

const ir::Scalar* variable_of_type(Context& context, const Operand& type) {
  const ir::Scalar* scalar = type.value.scalar();
  if (scalar != nullptr && scalar->is(ir::Scalar::Kind::variable))
    return scalar->text.empty() ? scalar : variable_like(context, scalar);
  const Name* name = type.value.name();
  if (name != nullptr && name->dialect == Dialect::tir) {
    if (!check_name(context, type.node, name->path)) return nullptr;
    if (name->path == "TensorMap") return make_pointer(context, ir::dtypes::unknown, "global");
    if (const auto dtype = dtype_of_name(name->path))
      return ir::make_variable(context.arena, {}, *dtype);
  }
  const ir::Type* relax_type = type.value.type();
  if (type.value.is_name(Dialect::tir, "Buffer")) {
    context.report(
        rules::invalid_argument, type.node.span(),
        fmt::format("`{0}` needs a shape, as in `{0}((4, 8), \"float32\")`", type.node.text()));
  } else if (relax_type != nullptr && relax_type->is(ir::Type::Kind::tensor)) {
    context.report(rules::invalid_argument, type.node.span(),
                   "a tensor is a type of Relax; a kernel takes `T.Buffer(shape, dtype)`");
  } else if (type.value.number() || type.value.is_none() || type.value.is_sequence() ||
             type.value.string()) {
    report_argument(context, type, "a type such as `T.int32`");
  } else {
    refuse_host_type(context, type, false);
  }
  context.cannot_know(type.node.span(), "this type");
  return nullptr;
}

const ir::Scalar* variable_like(Context& context, const ir::Scalar* value) {
  ir::Scalar* variable = ir::make_variable(context.arena, {}, value->dtype);
  if (context.version >= ir::Version::v26 || value->is(ir::Scalar::Kind::variable))
    variable->type = value->type;
  return variable;
}

const ir::Scalar* assumed_or_symbol(Context& context, const ir::Scalar* variable) {
  const std::optional<Value> assumed = context.assumed(variable->text);
  if (!assumed || !assumed->integer() || !variable->dtype.is_integral()) return variable;
  return ir::make_integer(context.arena, *assumed->integer(), variable->dtype);
}

}  // namespace tvmscript::analysis::tir
