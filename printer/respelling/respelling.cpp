// Proposes edits that write or hide inferred types, and that spell calls and types as TVM does.
#include "printer/respelling/respelling.h"

#include "ir/module.h"
#include "printer/respelling/dialects.h"

namespace tvmscript::printer {

std::vector<Change> respell(std::span<const ir::Function* const> functions,
                            std::span<const grammar::Statement> statements,
                            const RespellOptions& options) {
  if (statements.empty()) return {};
  Editor editor(statements, options);
  respell_relax(functions, editor);
  // TVM's short form hides nothing in a kernel.
  if (options.includes_kernels &&
      (options.is_canonical || options.annotations == Annotations::all)) {
    for (const ir::Function* function : functions) {
      if (function->kind == ir::Function::Kind::tir) respell_kernel(*function, editor);
    }
  }
  return std::move(editor.changes);
}

}  // namespace tvmscript::printer
