#include "analysis/driver/foreign_kernels.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/driver/lowering.h"
#include "analysis/python/bindings.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/functions.h"
#include "analysis/python/host.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

// What a file imports from TileLang.
struct TileLangImports {
  explicit TileLangImports(const python::Outline& outline) {
    for (const Statement statement : outline.imports()) {
      if (!python::has_word(statement.line().text(), "tilelang")) continue;
      const Node node = statement.node();
      if (!node.is(Kind::import_from) && !node.is(Kind::import_statement)) continue;
      for (const Node alias : node.aliases()) add(node, alias);
    }
  }

  void add(Node statement, Node alias) {
    const std::string path =
        statement.is(Kind::import_from)
            ? fmt::format("{}.{}", statement.module_path().text(), alias.name().text())
            : std::string(alias.name().text());
    const std::string_view bound = python::alias_name(alias).text();
    has_fork |= path == "tilelang.tvm" || path.starts_with("tilelang.tvm.");
    if (path == "tilelang" || bound == "tilelang")
      jit_names.push_back(fmt::format("{}.jit", bound));
    if (path == "tilelang.jit" || path == "tilelang.jit.jit") jit_names.emplace_back(bound);
  }

  bool is_jit(Statement decorator) const {
    const std::string_view text = python::trimmed(decorator.line().text().substr(1));
    return std::ranges::find(jit_names, python::trimmed(text.substr(0, text.find('(')))) !=
           jit_names.end();
  }

  bool cover(Statement statement) const {
    if (has_fork) return true;
    while (statement && statement.header() == Kind::decorator) statement = statement.next_sibling();
    for (; statement; statement = statement.parent()) {
      const auto is_one = [&](Statement decorator) { return is_jit(decorator); };
      if (python::is_definition(statement) && std::ranges::any_of(statement.decorators(), is_one)) {
        return true;
      }
    }
    return false;
  }

  bool has_fork = false;
  std::vector<std::string> jit_names{"tilelang.jit"};
};

class Counter {
 public:
  Counter(const Analysis& analysis, Lowering& lowering)
      : analysis_(analysis), context_(lowering.context), tilelang_(*lowering.outline) {}

  void visit(grammar::Block block) {
    for (const Statement statement : block) {
      const Script* script =
          python::is_definition(statement) ? analysis_.script_of(statement) : nullptr;
      if (script != nullptr) {
        const size_t count = tilelang_.cover(statement) ? 1 : 0;
        found.script_count += count;
        found.count += count;
        continue;
      }
      // A factory under `@tilelang.jit` and the kernel in it are one.
      const size_t before = found.count;
      visit(statement.body());
      if (found.count == before && makes_kernel(statement)) ++found.count;
    }
  }

  ForeignKernels found;

 private:
  bool makes_kernel(Statement statement) {
    const std::string_view text = statement.line().text();
    if (statement.header() == Kind::function_definition) {
      return std::ranges::any_of(statement.decorators(), [&](Statement decorator) {
        const std::string_view written = decorator.line().text();
        return tilelang_.is_jit(decorator) || python::has_word(written, "prim_func") ||
               (may_name_tracer(written.substr(0, written.find('('))) &&
                is_tracer(statement, decorator.node().value()));
      });
    }
    // `with T.prim_func():`, of TVM's builder.
    if (statement.header() == Kind::with_header) return python::has_word(text, "prim_func");
    // `kernel(warps=4)(body)`, which is a decorator that is written as a call.
    if (text.find(")(") == std::string_view::npos || !may_name_tracer(text)) return false;
    const Node node = statement.node();
    const Node call =
        node.is(Kind::return_statement) || node.is(Kind::assignment) ? node.value() : Node();
    return call.is(Kind::call) && call.callee().is(Kind::call) &&
           is_tracer(statement, call.callee());
  }

  static bool may_name_tracer(std::string_view text) {
    constexpr std::string_view parts[] = {"kernel", "jit", "trace", "func"};
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
  }

  // Whether the decorator is a function of the project that opens a kernel for what it decorates.
  bool is_tracer(Statement place, Node decorator) {
    const Node name = decorator.is(Kind::call) ? decorator.callee() : decorator;
    if (!name.is(Kind::name) && !name.is(Kind::attribute)) return false;
    const NestedScope scope(context_, context_.session.main_module->scope_at(context_, place));
    const Statement tracer = python::definition_of(python::evaluate_reference(context_, name));
    return tracer &&
           python::has_word(tracer.document().slice(tracer.range_with_body()), "prim_func");
  }

  const Analysis& analysis_;
  Context& context_;
  TileLangImports tilelang_;
};

}  // namespace

void remove_tilelang_diagnostics(const python::Outline& outline,
                                 std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.empty()) return;
  const TileLangImports tilelang(outline);
  const auto is_covered = [&](grammar::Span span) {
    return span && tilelang.cover(outline.document().statement_of(span.line));
  };
  // One in a macro has a note at the call.
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return is_covered(diagnostic.span) ||
           std::ranges::any_of(diagnostic.notes, is_covered, &Note::span);
  });
}

ForeignKernels count_foreign_kernels(const Analysis& analysis, const Options& options) {
  python::ImportedFiles imports(options.loader);
  const File file{options, imports, analysis.outline};
  FunctionResult scratch;
  Lowering lowering(file, scratch);
  const Muted muted(lowering.context);
  Counter counter(analysis, lowering);
  counter.visit(analysis.document->body());
  return counter.found;
}

}  // namespace tvmscript::analysis
