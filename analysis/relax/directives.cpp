// The names of `R` that act on the function being built, and give no value of their own.
#include <fmt/format.h>

#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/rules.h"

namespace tvmscript::analysis::relax {
namespace {

Value dataflow(Context& context, const Arguments& /*arguments*/) {
  return context.arena.make<DataflowFrame>();
}

Value output(Context& context, const Arguments& arguments) {
  if (context.relax != nullptr) context.relax->output(arguments.call);
  return Value::none();
}

Value function_attributes(Context& context, const Arguments& arguments) {
  if (context.relax != nullptr) {
    context.relax->add_attributes(arguments[0]);
  } else if (context.module != nullptr && context.tir == nullptr) {
    context.report(rules::invalid_definition, arguments.span(),
                   fmt::format("{} belongs inside a function; a module has I.module_attrs",
                               arguments.call.spelling()));
  }
  return Value::none();
}

Value emit(Context& context, const Arguments& arguments) {
  if (context.relax == nullptr || !arguments[1].value.is_none())
    return unmodelled(context, arguments);
  return context.relax->bind({}, {to_expression(context, arguments[0]), arguments[0].node}, {});
}

Value emit_cast(Context& context, const Arguments& arguments) {
  if (context.relax == nullptr) return {};
  const Cast cast(to_expression(context, arguments[0]), to_type(context, arguments[1]),
                  arguments[0].node, arguments[1].node);
  return context.relax->bind_cast({}, cast, {});
}

constexpr std::string_view builder_step = "A step of TVM's imperative builder.";

constexpr Declaration relax_directives[] = {
    {"dataflow", "", "Opens a block of pure bindings, of which only the outputs outlive it.",
     dataflow},
    {"output", "*vars", "Ends a dataflow block, and names the variables that outlive it.", output},
    {"func_attr", "attrs", "Sets attributes of the function.", function_attributes},
    {"emit", "value, annotate_ty=None {annotate_struct_info until 0.25}",
     "Binds a value to a temporary, and gives that variable.", emit},
    {"emit_match_cast", "value, ty {struct_info until 0.25}",
     "Binds an R.match_cast to a temporary.", emit_cast},

    {"function", "*, pure=True, private=False, check_well_formed=True",
     "Makes the definition a Relax function."},
    {"macro", "*, hygienic=True", "Makes the definition a macro, expanded at each call."},
    {"rewriter", "rewriter_mod", "Makes a class of a pattern and its replacement a rewriter."},
    {"emit_te", "func, *args, **kwargs", "Makes a kernel of a tensor expression, and calls it."},
    {"emit_with_ty {emit_with_sinfo until 0.25}, emit_with_type {since 0.26}",
     "op, args, ty_args=None {sinfo_args until 0.25}", "Calls an operator by its registered name."},
    {"emit_var_binding", "value", builder_step},
    {"arg", "name, ty {struct_info until 0.25}", builder_step},
    {"func_name", "name", builder_step},
    {"func_ret_ty {func_ret_struct_info until 0.25}, func_ret_type {since 0.26}",
     "ret_ty {ret_sinfo until 0.25}", builder_step},
    {"func_ret_value", "value", builder_step},
    {"If", "condition", builder_step},
    {"Then", "", builder_step},
    {"Else", "", builder_step},
    {"SeqExpr", "", builder_step},
    {"dist.DeviceMesh", "shape, device_ids", "TVM's class of device meshes."},
    {"dist.Placement", "dim_specs", "TVM's class of placements."},
};

constexpr Declaration ir_directives[] = {
    {"ir_module", "*, check_well_formed=True, s_tir=False {since 0.25}",
     "Makes the class a module of functions."},
    {"pyfunc", "func", "Keeps a method of a BasePyModule as plain Python."},
    {"module_get_attr", "attr_key", builder_step},
    {"module_set_attr", "attr_key, attr_value, allow_overwrite=False", builder_step},
    {"lookup_name", "name", builder_step},
    {"decl_function", "func_name, func_signature", builder_step},
    {"def_function", "func_name, func", builder_step},
    {"IRModuleFrame", Signature::unknown, "The module that TVM's imperative builder is making."},
};

}  // namespace

Builtins directives() { return {relax_directives, ir_directives}; }

}  // namespace tvmscript::analysis::relax
