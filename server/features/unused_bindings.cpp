// The bindings that nothing reads.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/driver/results.h"
#include "analysis/python/directives.h"
#include "analysis/python/inputs.h"
#include "analysis/python/words.h"
#include "ir/tir.h"
#include "server/features/language.h"
#include "server/features/values.h"

namespace tvmscript::server {
namespace {

using analysis::python::has_word;
using grammar::Statement;

constexpr analysis::Rule unused_binding{"unused-binding", analysis::Severity::hint};

// Lowering does not see into a broken line, a dead branch or a lambda that nothing calls. Past this
// many statements a Relax function is a dump, which has only the first.
constexpr uint32_t farthest_reader = 500;

// Whether the statement reads `name` in a place that lowering has not evaluated.
bool is_read_unseen(const NameIndex& index, Statement statement, std::string_view name) {
  if (!has_word(statement.line().text(), name)) return false;
  return std::ranges::any_of(
      index.references_named(name, statement.range()),
      [](const Reference& each) { return !each.is_evaluated && each.role == Role::read; });
}

// A kernel's variable ends with the loop or the `with` around it.
Statement scope_of(Statement statement, Statement function) {
  while (statement != function && statement.header() != grammar::Kind::for_header &&
         statement.header() != grammar::Kind::with_header) {
    statement = statement.parent();
  }
  return statement;
}

bool is_unused(const NameIndex& index, const analysis::Definition& definition,
               const std::vector<Statement>& broken) {
  const grammar::Document& document = index.document();
  const Statement home = document.statement_of(definition.span.line);
  if (!home || !is_script_value(definition.value) || definition.name.starts_with('_') ||
      home.header() != grammar::Kind::absent ||
      home.node().is(grammar::Kind::expression_statement)) {
    return false;
  }
  const Statement function = owner_of(home);
  if (!is_function(function) || index.analysis().script_of(home) == nullptr) return false;
  // Another expansion of a macro may read it, and a symbol may be the signature's.
  for (const analysis::Definition* other : index.definitions_at(definition.span)) {
    if (other->use_count > 0) return false;
  }
  if (is_symbol(definition) && has_word(function.line().text(), definition.name)) return false;

  const bool is_relax = definition.value.expression() != nullptr;
  const Statement scope = is_relax || is_symbol(definition) ? function : scope_of(home, function);
  const uint32_t last = scope.last_descendant().index();
  // The last binding of each branch is the result of its `if`, for which the first branch answers.
  const grammar::Kind clause = home.parent().header();
  if (is_relax && (clause == grammar::Kind::elif_header || clause == grammar::Kind::else_header) &&
      home.range().end == home.parent().range_with_body().end) {
    return false;
  }
  const uint32_t farthest = is_relax ? std::min(last, home.index() + farthest_reader) : last;
  for (uint32_t later = home.index() + 1; later <= farthest; ++later) {
    if (is_read_unseen(index, {&document, later}, definition.name)) return false;
  }
  return std::ranges::none_of(broken, [&](Statement line) {
    return home.index() < line.index() && line.index() <= last &&
           is_read_unseen(index, line, definition.name);
  });
}

// An axis of one turn is always 0. TVM's schedules write that in its place, and keep the axis.
void remove_unit_axes(const ir::Function* function,
                      std::vector<const analysis::Definition*>& definitions) {
  if (function == nullptr || function->kind != ir::Function::Kind::tir) return;
  const auto visit = [&](const ir::Statement& statement) {
    const auto* block = statement.as<ir::Block>();
    if (block == nullptr) return;
    for (const ir::Axis& axis : block->axes) {
      if (axis.domain.extent == nullptr || axis.domain.extent->constant() != 1) continue;
      std::erase_if(definitions, [&](const analysis::Definition* definition) {
        return definition->value.scalar() == axis.variable;
      });
    }
  };
  ir::for_each_statement(static_cast<const ir::PrimFunction*>(function)->body, visit);
}

std::vector<const analysis::Definition*> unread_in(const NameIndex& index,
                                                   const analysis::FunctionResult& result,
                                                   const std::vector<Statement>& broken) {
  const auto find = [&](const auto& is_kept) {
    std::vector<const analysis::Definition*> unread;
    std::ranges::copy_if(result.unused_definitions, std::back_inserter(unread), is_kept);
    if (!unread.empty()) remove_unit_axes(result.function, unread);
    return unread;
  };
  const auto is_unread = [&](const analysis::Definition* definition) {
    return is_unused(index, *definition, broken);
  };
  if (result.function == nullptr || result.revisable != nullptr || !broken.empty())
    return find(is_unread);
  // Whether those of a macro are read changes with other functions, so that is asked each time.
  const auto is_own = [&](const analysis::Definition* definition) {
    return result.expansion_counts.empty() ||
           analysis::python::is_inside(index.document().statement_of(definition->span.line),
                                       index.document().statement_of(result.function->span.line));
  };
  std::call_once(result.has_unread_definitions, [&] {
    result.unread_definitions = find([&](auto* each) { return !is_own(each) || is_unread(each); });
  });
  std::vector<const analysis::Definition*> unread = result.unread_definitions;
  std::erase_if(unread, [&](auto* each) { return !is_own(each) && !is_unread(each); });
  return unread;
}

}  // namespace

std::vector<Diagnostic> unused_bindings(const Snapshot& snapshot) {
  const grammar::Document& document = snapshot.document();
  std::vector<Statement> broken;
  for (const analysis::Diagnostic& diagnostic : snapshot.analysis().diagnostics) {
    if (diagnostic.span.line->error())
      broken.push_back(document.statement_of(diagnostic.span.line));
  }
  const NameIndex index(snapshot.analysis());
  std::vector<analysis::Diagnostic> found;
  snapshot.analysis().for_each_result([&](const analysis::FunctionResult& result) {
    for (const analysis::Definition* definition : unread_in(index, result, broken)) {
      found.push_back({&unused_binding, unused_binding.severity, definition->span,
                       fmt::format("{} is never used", definition->name)});
    }
  });
  analysis::remove_suppressed(document, found);

  std::vector<Diagnostic> hints;
  for (analysis::Diagnostic& each : found) {
    hints.push_back({.range = *document.range(each.span),
                     .level = Level::hint,
                     .code = std::string(unused_binding.code),
                     .message = std::move(each.message),
                     .is_unused = true});
  }
  const auto place = [](const Diagnostic& hint) { return hint.range.begin; };
  std::ranges::sort(hints, {}, place);
  hints.erase(std::ranges::unique(hints, {}, place).begin(), hints.end());
  return hints;
}

}  // namespace tvmscript::server
