// The statements of a kernel, as TVM prints them.
#pragma once

#include "printer/tir/kernel_printer.h"

namespace tvmscript::printer {

// Adds them to the innermost body.
void print_statements(KernelPrinter& printer, const ir::Statements& statements);
// Gives them as a body of their own.
Code print_body(KernelPrinter& printer, const void* place, const ir::Statements& statements);

}  // namespace tvmscript::printer
