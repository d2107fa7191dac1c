// What each rule of modules and Relax functions means.
#include "analysis/relax/rules.h"

namespace tvmscript::analysis {
namespace rules {

const Rule annotation_mismatch{
    .code = "annotation-mismatch",
    .severity = Severity::error,
    .summary = "An annotation conflicts with the inferred type.",
    .explanation =
        "The dtype, rank, device or a dimension provably differs from that of the value. It is a "
        "warning where TVM does not look: in a return annotation, on a nested call, and between "
        "symbolic dimensions. Later statements use the inferred type.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    y: R.Tensor((2, 4), "float32") = R.exp(x)
    return y
)",
};

const Rule invalid_annotation{
    .code = "invalid-annotation",
    .severity = Severity::error,
    .summary = "An annotation is missing, or is no Relax type.",
    .explanation =
        "Every parameter needs a type. A shape is a tuple or a list of int64 values, so one "
        "dimension is written `(4,)`. Strings stand for symbolic dimensions in a signature only.",
    .example = R"(@R.function
def main(x: R.Tensor((4), "float32")):
    return x
)",
};

const Rule impossible_cast{
    .code = "impossible-cast",
    .severity = Severity::error,
    .summary = "R.match_cast can never succeed.",
    .explanation =
        "The value is known to have another dtype, rank or dimension than the type that it is cast "
        "to.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    y = R.match_cast(x, R.Tensor((2, 4), "float32"))
    return y
)",
};

const Rule argument_mismatch{
    .code = "argument-mismatch",
    .severity = Severity::error,
    .summary = "A call does not fit the function's parameters.",
    .explanation =
        "The number of arguments differs, or the type of one conflicts with its parameter, or says "
        "too little: R.match_cast can supply a dtype or a rank that is not known.",
    .example = R"(@I.ir_module
class Module:
    @R.function
    def same(v: R.Tensor((3,), "float32")):
        return v

    @R.function
    def main(x: R.Tensor((4,), "float32")):
        return Module.same(x)
)",
};

const Rule invalid_tuple_access{
    .code = "invalid-tuple-access",
    .severity = Severity::error,
    .summary = "A value is indexed or unpacked in a way that it does not allow.",
    .explanation =
        "Only a tuple has items. The index is a constant from 0 to one less than its length, and "
        "only a tuple that is bound to a variable can be unpacked.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    pair = (x, x)
    return pair[2]
)",
};

const Rule undefined_symbol{
    .code = "undefined-symbol",
    .severity = Severity::error,
    .summary = "A symbolic dimension never gets a value.",
    .explanation =
        "A symbol gets its value where it stands alone as a dimension of a parameter or of an "
        "R.match_cast. Declaring it, or using it inside an expression such as `n * 2`, gives it "
        "none.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    k = T.int64()
    return R.zeros((k, 2), "float32")
)",
};

const Rule invalid_symbol{
    .code = "invalid-symbol",
    .severity = Severity::error,
    .summary = "A symbolic dimension is declared wrongly.",
    .explanation =
        "A symbol has one name and one dtype, and does not share its name with a variable.",
    .example = R"(@R.function
def main(x: R.Tensor(("n",), "float32")):
    x = T.int64()
    return x
)",
};

const Rule missing_output{
    .code = "missing-output",
    .severity = Severity::error,
    .summary = "A variable is used after its dataflow block, which does not output it.",
    .explanation = "Only the variables that R.output names outlive a dataflow block.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    with R.dataflow():
        y = R.exp(x)
    return y
)",
};

const Rule invalid_dataflow{
    .code = "invalid-dataflow",
    .severity = Severity::error,
    .summary = "R.dataflow or R.output is misused.",
    .explanation =
        "R.output comes once, at the end of a dataflow block, and names variables that this block "
        "binds.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    with R.dataflow():
        y = R.exp(x)
        R.output(x, y)
    return y
)",
};

const Rule impure_call{
    .code = "impure-call",
    .severity = Severity::error,
    .summary = "A call with side effects stands where only pure ones may.",
    .explanation =
        "A dataflow block holds pure calls only. So does a function, unless it is marked "
        "`pure=False` or has the attribute `relax.force_pure`.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    R.print(x)
    return x
)",
};

const Rule invalid_branch{
    .code = "invalid-branch",
    .severity = Severity::error,
    .summary = "An `if` does not give one value.",
    .explanation =
        "In Relax an `if` is an expression. It has an `else`, both branches end by binding the "
        "same name, and it stands outside dataflow blocks.",
    .example = R"(@R.function
def main(c: R.Tensor((), "bool"), x: R.Tensor((2, 3), "float32")):
    if c:
        x = R.exp(x)
    return x
)",
};

const Rule invalid_return{
    .code = "invalid-return",
    .severity = Severity::error,
    .summary = "A function does not return exactly once.",
    .explanation = "A Relax function or macro has one `return`, with a value, outside any `if`.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    y = R.exp(x)
)",
};

const Rule unbound_value{
    .code = "unbound-value",
    .severity = Severity::error,
    .summary = "A statement gives a value and does not bind it.",
    .explanation =
        "Only a call that returns nothing can be a statement. Anything else must be assigned to a "
        "name, and a Relax function has no docstring.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    R.exp(x)
    return x
)",
};

const Rule invalid_definition{
    .code = "invalid-definition",
    .severity = Severity::error,
    .summary = "A module or a function is put together wrongly.",
    .explanation =
        "Each function of a module has a decorator and a name of its own, and each attribute is "
        "set once.",
    .example = R"(@R.function
def main(x: R.Tensor((2, 3), "float32")):
    R.func_attr({"num_input": 1})
    R.func_attr({"num_input": 2})
    return x
)",
};

}  // namespace rules

std::span<const Rule* const> relax_rules() {
  static constexpr const Rule* all[] = {
      &rules::annotation_mismatch, &rules::invalid_annotation,   &rules::impossible_cast,
      &rules::argument_mismatch,   &rules::invalid_tuple_access, &rules::undefined_symbol,
      &rules::invalid_symbol,      &rules::missing_output,       &rules::invalid_dataflow,
      &rules::impure_call,         &rules::invalid_branch,       &rules::invalid_return,
      &rules::unbound_value,       &rules::invalid_definition,
  };
  return all;
}

}  // namespace tvmscript::analysis
