// IR as text, spelled as TVM prints it.
#pragma once

#include <string>

#include "ir/version.h"

namespace tvmscript::ir {
struct Expression;
struct Function;
struct Module;
struct Type;
}  // namespace tvmscript::ir

namespace tvmscript::printer {

struct PrintOptions {
  ir::Version version = ir::newest_version;
  // Else an annotation that equals the inferred type is hidden, as in TVM's short form.
  bool shows_all_annotations = true;
  // From 0.27: `def f[n](...)` instead of `TypeVar` lines.
  bool uses_type_parameters = false;
  // What the dialects are called. An empty one stands for its usual letter.
  std::string ir_alias;
  std::string relax_alias;
  std::string tir_alias;
};

// What TVM's `.script()` gives, header comments included. It ends in one line end.
std::string print_script(const ir::Module& module, const PrintOptions& options);
std::string print_script(const ir::Function& function, const PrintOptions& options);

// The rest give one line, in which variables have the names that the author gave them. An opaque
// part reads as its name, or as `?`.

std::string print_type(const ir::Type* type, const PrintOptions& options);
// For a signature: symbolic dimensions are quoted, as in `R.Tensor(("n", 4))`.
std::string print_signature_type(const ir::Type* type, const PrintOptions& options);

// "def main(x: R.Tensor((n, 4))) -> R.Tensor((n,))", of a function of any kind.
std::string print_signature(const ir::Function& function, const PrintOptions& options);

std::string print_expression(const ir::Expression* expression, const PrintOptions& options);

}  // namespace tvmscript::printer
