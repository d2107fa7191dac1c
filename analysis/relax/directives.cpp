// The names of `R` that act on the function being built, and give no value of their own.
#include <fmt/format.h>

#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/function_builder.h"
#include "analysis/relax/rules.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Version;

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

constexpr ir::Versions old_names = ir::until(Version::v25);
constexpr ir::Versions new_names = ir::since(Version::v26);
constexpr std::string_view emit_summary = "Binds a value to a temporary, and gives that variable.";
constexpr std::string_view cast_summary = "Binds an R.match_cast to a temporary.";
constexpr std::string_view by_name_summary = "Calls an operator by its registered name.";
constexpr std::string_view builder_summary = "A step of TVM's imperative builder.";

constexpr Builtin table[] = {
    {"dataflow",
     {},
     0,
     dataflow,
     "Opens a block of pure bindings, of which only the outputs outlive it."},
    {"output",
     {"*vars"},
     0,
     output,
     "Ends a dataflow block, and names the variables that outlive it."},
    {"func_attr", {"attrs"}, 1, function_attributes, "Sets attributes of the function."},
    {"function", {"*arguments"}, 0, unmodelled, "Makes the definition a Relax function."},
    {"macro",
     {"*arguments"},
     0,
     unmodelled,
     "Makes the definition a macro, expanded at each call."},
    {"rewriter",
     {"*arguments"},
     0,
     unmodelled,
     "Makes a class of a pattern and its replacement a rewriter."},
    {"emit", {"value", "annotate_struct_info"}, 1, emit, emit_summary, old_names},
    {"emit", {"value", "annotate_ty"}, 1, emit, emit_summary, new_names},
    {"emit_match_cast", {"value", "struct_info"}, 2, emit_cast, cast_summary, old_names},
    {"emit_match_cast", {"value", "ty"}, 2, emit_cast, cast_summary, new_names},
    {"emit_te",
     {"*arguments"},
     0,
     unmodelled,
     "Makes a kernel of a tensor expression, and calls it."},
    {"emit_with_sinfo", {"*arguments"}, 0, unmodelled, by_name_summary, old_names},
    {"emit_with_ty", {"*arguments"}, 0, unmodelled, by_name_summary, new_names},
    {"emit_with_type", {"*arguments"}, 0, unmodelled, by_name_summary, new_names},
    {"emit_var_binding", {"*arguments"}, 0, unmodelled, builder_summary},
    {"arg", {"*arguments"}, 0, unmodelled, builder_summary},
    {"func_name", {"*arguments"}, 0, unmodelled, builder_summary},
    {"func_ret_struct_info", {"*arguments"}, 0, unmodelled, builder_summary, old_names},
    {"func_ret_ty", {"*arguments"}, 0, unmodelled, builder_summary, new_names},
    {"func_ret_type", {"*arguments"}, 0, unmodelled, builder_summary, new_names},
    {"func_ret_value", {"*arguments"}, 0, unmodelled, builder_summary},
    {"If", {"*arguments"}, 0, unmodelled, builder_summary},
    {"Then", {"*arguments"}, 0, unmodelled, builder_summary},
    {"Else", {"*arguments"}, 0, unmodelled, builder_summary},
    {"SeqExpr", {"*arguments"}, 0, unmodelled, builder_summary},
    {"module_get_attr", {"*arguments"}, 0, unmodelled, builder_summary, {}, Dialect::ir},
    {"module_set_attr", {"*arguments"}, 0, unmodelled, builder_summary, {}, Dialect::ir},
    {"lookup_name", {"*arguments"}, 0, unmodelled, builder_summary, {}, Dialect::ir},
    {"decl_function", {"*arguments"}, 0, unmodelled, builder_summary, {}, Dialect::ir},
    {"def_function", {"*arguments"}, 0, unmodelled, builder_summary, {}, Dialect::ir},
    {"dist.DeviceMesh", {"*arguments"}, 0, unmodelled, "TVM's class of device meshes."},
    {"dist.Placement", {"*arguments"}, 0, unmodelled, "TVM's class of placements."},
    {"ir_module",
     {"*arguments"},
     0,
     unmodelled,
     "Makes the class a module of functions.",
     {},
     Dialect::ir},
    {"pyfunc",
     {"*arguments"},
     0,
     unmodelled,
     "Keeps a method of a BasePyModule as plain Python.",
     {},
     Dialect::ir},
};

}  // namespace

std::span<const Builtin> directives() { return table; }

}  // namespace tvmscript::analysis::relax
