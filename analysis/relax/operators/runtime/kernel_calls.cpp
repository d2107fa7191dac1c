// `R.call_tir` and its relatives: calls of functions that write into outputs given to them.
#include <fmt/core.h>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/runtime/kernel_check.h"

namespace tvmscript::analysis::operators {

namespace {

using TypeKind = ir::Type::Kind;

// Gives the outputs, unless they are opaque.
std::optional<std::vector<DeclaredType>> keep_kernel_call(Inference& call, TypeKind output_kind) {
  const Argument& kernel = call["gvar"];
  if (kernel.value.string()) {
    call.refuse_proved(rules::invalid_argument, kernel,
                       "the kernel must be a function of the module, such as cls.name; "
                       "R.call_dps_packed calls an external function by its name");
  }
  const ir::Expression* callee = keep_converted(call, "gvar");
  if (!callee->is(ir::Expression::Kind::global) && !callee->type->is_opaque) {
    call.refuse_proved(rules::invalid_argument, kernel,
                       fmt::format("the kernel must be a function of the module, such as cls.name, "
                                   "but {} is {}",
                                   kernel.name(), ir::describe(callee->type)));
  }
  keep_tuple(call, "args");
  return keep_outputs(call, output_kind);
}

const ir::Type* infer_call_tir(Inference& call) {
  if (const auto outputs = keep_kernel_call(call, TypeKind::tensor)) {
    check_against_kernel(call, *outputs, {});
  }
  return call.type_arguments[0];
}

const ir::Type* infer_with_gradient(Inference& call) {
  const Operand options = call.forward("te_grad_kwargs");
  if (!options.value.is_none() && Context::truth(options.value) != false) {
    call.set("te_grad_kwargs", to_attribute(call.context, options));
  }
  return infer_call_tir(call);
}

void require_reusable(Inference& call, const DeclaredType& output, const ir::Type* input,
                      int64_t index) {
  if (output.type->is_opaque || input->is_opaque) return;
  bool is_same = input->is(TypeKind::tensor) && input->dtype.is_known() && input->has_dimensions &&
                 input->dtype == output.type->dtype && input->rank == output.type->rank;
  for (int axis = 0; is_same && axis < input->rank; ++axis) {
    is_same = call.dimension(input->dimensions[axis]).equals(output.type->dimensions[axis]);
  }
  if (is_same) return;
  call.refuse_proved(rules::kernel_mismatch, {output.node, call["out_ty"].parameter},
                     fmt::format("the output is {}, but is written in place into input {}, {}",
                                 ir::describe(output.type), index, ir::describe(input)));
}

const ir::Type* infer_in_place(Inference& call) {
  const auto outputs = keep_kernel_call(call, TypeKind::tensor);
  const ir::Expression* inputs = call["args"].expression;
  if (!outputs || !inputs->is(ir::Expression::Kind::tuple)) return call.type_arguments[0];
  const Integers indices = check_inplace_indices(call, inputs->operands.size());
  if (indices.size() != outputs->size()) {
    call.refuse_proved(
        rules::invalid_argument, call["inplace_indices"],
        fmt::format("the call has {}, but {}", counted(std::ssize(*outputs), "output"),
                    counted(std::ssize(indices), "in-place index", "in-place indices")));
  }
  for (size_t position = 0; position < indices.size(); ++position) {
    if (const int64_t index = indices[position]; index >= 0) {
      require_reusable(call, (*outputs)[position], inputs->operands[index]->type, index);
    }
  }
  check_against_kernel(call, *outputs, indices);
  return call.type_arguments[0];
}

const ir::Type* infer_distributed_call(Inference& call) {
  if (call.op.name == "dist.call_tir") call.printed_name = "call_tir";
  keep_kernel_call(call, TypeKind::distributed_tensor);
  return call.type_arguments[0];
}

const ir::Type* infer_external(Inference& call) {
  keep_callee(call, "func");
  keep_tuple(call, "args");
  keep_outputs(call, TypeKind::tensor);
  return call.type_arguments[0];
}

const ir::Type* infer_python_call(Inference& call) {
  const ir::Expression* name = keep_converted(call, "py_func_name");
  if (!name->is(ir::Expression::Kind::string) && !name->type->is_opaque) {
    call.refuse_proved(rules::invalid_argument, call["py_func_name"],
                       "the Python function must be named by a string");
  }
  call.set("arguments", relax::to_expression(call.context, call.forward("args")));
  keep_outputs(call, TypeKind::tensor);
  return call.type_arguments[0];
}

const ir::Type* infer_dynamic_call(Inference& call) {
  keep_tuple(call, "args");
  return call.tuple_type({});
}

constexpr std::string_view kernel_signature =
    "gvar: any, args: any, out_ty: any {out_sinfo until 0.25}, "
    "tir_vars: shape? = None {until 0.25}";

constexpr Operator kernel_call_table[] = {
    Operator("call_tir", kernel_signature,
             "Allocates the outputs, and calls a kernel of the module to fill them.",
             infer_call_tir)
        .prints("gvar, args, tir_vars"),
    Operator("call_tir_inplace",
             "gvar: any, args: any, inplace_indices: ints*1, out_ty: any {out_sinfo until 0.25}, "
             "tir_vars: shape? = None {until 0.25}",
             "`call_tir` for a kernel that writes some outputs over its inputs.", infer_in_place)
        .prints("gvar, args, tir_vars, inplace_indices"),
    Operator("call_tir_with_grad",
             "gvar: any, args: any, out_ty: any {out_sinfo until 0.25}, "
             "te_grad_name: str, te_grad_kwargs: any? = None, "
             "tir_vars: shape? = None {until 0.25}",
             "`call_tir`, with the name of a registered gradient.", infer_with_gradient)
        .prints("gvar, args, tir_vars, te_grad_name, te_grad_kwargs"),
    Operator("dist.call_tir",
             "gvar: any {func since 0.23}, args: any, out_ty: any {out_sinfo until 0.25}, "
             "tir_vars: shape? = None {until 0.25}",
             "`call_tir` on distributed tensors, with a kernel that is written for whole ones.",
             infer_distributed_call)
        .prints("gvar, args, tir_vars"),
    Operator("dist.call_tir_local_view", kernel_signature,
             "`call_tir` on distributed tensors, with a kernel that is written for one shard.",
             infer_distributed_call)
        .prints("gvar, args, tir_vars"),
    Operator("call_dps_packed", "func: any, args: any, out_ty: any {out_sinfo until 0.25}",
             "Allocates the outputs, and calls an external function to fill them.", infer_external)
        .prints("func, args"),
    Operator("call_py_func", "py_func_name: any, *args: any, out_ty: any {out_sinfo until 0.25}",
             "Calls a Python function of the module by its name.", infer_python_call)
        .prints("py_func_name, arguments"),
    Operator("vm.call_tir_dyn", "func: convertible, args: any",
             "Calls a kernel whose last arguments are packed in a shape.", infer_dynamic_call)
        .impure(),
};

}  // namespace

Operators kernel_call_operators() { return kernel_call_table; }

}  // namespace tvmscript::analysis::operators
