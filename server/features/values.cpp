#include "server/features/values.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/tir/scalars.h"
#include "ir/buffer.h"
#include "ir/relax.h"
#include "server/features/printing.h"

namespace tvmscript::server {
namespace {

std::string dtype_argument(ir::DType dtype) {
  return dtype.is_known()  ? fmt::format("\"{}\"", ir::to_string(dtype))
         : dtype.name != 0 ? ir::to_string(dtype)
                           : "?";
}

}  // namespace

const ir::Type* relax_type(const analysis::Value& value) {
  if (value.expression() != nullptr) return value.expression()->type;
  return value.function() != nullptr ? value.function()->type : nullptr;
}

bool is_mutable_scalar(const ir::Buffer& buffer) {
  const grammar::Node root = buffer.span ? buffer.span.line->root() : grammar::Node();
  const std::string_view callee = called_name(root.back());
  // One that the author declared as a buffer is indexed like one.
  const bool is_declared = callee.ends_with("_buffer") || callee == "alloc_local";
  return ir::is_scalar_buffer(buffer) && buffer.scope == "local" && buffer.dtype.is_known() &&
         !is_declared;
}

std::string value_type_text(const Snapshot& snapshot, const analysis::Value& value,
                            uint32_t offset) {
  if (const ir::Type* type = relax_type(value)) {
    return type->is(ir::Type::Kind::opaque) ? "" : type_text(snapshot, type, offset);
  }
  const std::string prefix = prefix_of(snapshot, analysis::Dialect::tir, offset);
  if (const ir::Buffer* buffer = value.buffer()) {
    return is_mutable_scalar(*buffer) ? prefix + ir::to_string(buffer->dtype)
                                      : buffer_type_text(snapshot, *buffer, offset);
  }
  const ir::Scalar* scalar = value.scalar();
  return scalar != nullptr && scalar->dtype.is_known() ? prefix + ir::to_string(scalar->dtype) : "";
}

const ir::Function* member_function(const NameIndex& index, const analysis::Target& target) {
  if (target.kind != analysis::Target::Kind::member) return nullptr;
  const analysis::Script* script =
      index.analysis().script_of(index.document().statement_of(target.definition->span.line));
  return script->module != nullptr ? script->module->find(target.definition->name) : nullptr;
}

const ir::Function* function_defined_by(const NameIndex& index, grammar::Statement definition) {
  const grammar::Node name = is_function(definition) ? definition.node().name() : grammar::Node();
  const analysis::Script* script =
      name.is(grammar::Kind::name) ? index.analysis().script_of(definition) : nullptr;
  if (script == nullptr) return nullptr;
  if (script->definition == definition) return script->function;
  if (is_class(definition.parent())) {
    return script->module != nullptr ? script->module->find(name.text()) : nullptr;
  }
  const std::vector<const analysis::Definition*> locals = index.defined_at(name.span());
  const analysis::Definition* local = locals.empty() ? nullptr : locals.front();
  const ir::Expression* variable = local != nullptr ? local->value.expression() : nullptr;
  const bool is_bound = variable != nullptr && variable->bound_value != nullptr;
  return is_bound ? variable->bound_value->function : nullptr;
}

std::vector<const ir::Function*> kernels_behind(const NameIndex& index,
                                                grammar::Statement statement) {
  std::vector<const ir::Function*> kernels;
  const auto add = [&](const ir::Function* function) {
    if (function != nullptr && function->kind == ir::Function::Kind::tir)
      kernels.push_back(function);
  };
  const grammar::Statement definition = is_function(statement) ? statement : owner_of(statement);
  if (const ir::Function* own = function_defined_by(index, definition)) {
    add(own);
    return kernels;
  }
  for (const analysis::Script& script : index.analysis().scripts) {
    add(script.function);
    if (script.module == nullptr) continue;
    for (const ir::Module::Member& member : script.module->members) add(member.function);
  }
  return kernels;
}

std::string prefix_of(const Snapshot& snapshot, analysis::Dialect dialect, uint32_t offset) {
  using analysis::Dialect;
  static const analysis::Aliases usual{"I", "R", "T"};
  const auto alias = dialect == Dialect::relax ? &analysis::Aliases::relax
                     : dialect == Dialect::tir ? &analysis::Aliases::tir
                                               : &analysis::Aliases::ir;
  const analysis::Script* script = script_at(snapshot, offset);
  const bool has_own = script != nullptr && !(script->aliases.*alias).empty();
  return (has_own ? script->aliases : usual).*alias + ".";
}

bool is_script_value(const analysis::Value& value) {
  return value.expression() != nullptr || value.buffer() != nullptr || value.scalar() != nullptr;
}

bool is_symbol(const analysis::Definition& definition) {
  using grammar::Kind;
  const grammar::Node root = definition.span ? definition.span.line->root() : grammar::Node();
  grammar::Node source = root.is(Kind::assignment) ? root.back() : grammar::Node();
  if (called_name(source) == "TypeVar") return true;
  if (definition.value.scalar() == nullptr) return false;
  if (root.is(Kind::function_definition)) {
    const grammar::Node name = root.line()->node_at(definition.span.begin, definition.span.end);
    const bool is_type_parameter = root[1] && definition.span.end <= root[1].span().end;
    return is_type_parameter || !name.is(Kind::name);
  }
  // `m, n = T.int64(), T.int64()`.
  if (source.is(Kind::tuple) && root[0].size() == source.size()) {
    for (size_t index = 0; index < root[0].size(); ++index) {
      if (root[0][index].span() == definition.span) source = root.back()[index];
    }
  }
  const bool has_value = source[1] && !source[1].is(Kind::keyword);
  return analysis::tir::dtype_of_name(called_name(source)) && !has_value;
}

bool has_mismatch(const Snapshot& snapshot, grammar::Statement statement) {
  const std::vector<analysis::Diagnostic>& all = snapshot.analysis().diagnostics;
  auto at = std::ranges::partition_point(all, [&](const analysis::Diagnostic& diagnostic) {
    return snapshot.document().statement_of(diagnostic.span.line).index() < statement.index();
  });
  for (; at != all.end() && at->span.line == &statement.line(); ++at) {
    if (at->rule->code == "annotation-mismatch") return true;
  }
  return false;
}

std::string buffer_type_text(const Snapshot& snapshot, const ir::Buffer& buffer, uint32_t offset) {
  return fmt::format("{}Buffer({}, {}{})", prefix_of(snapshot, analysis::Dialect::tir, offset),
                     buffer.has_rank ? ir::describe(buffer.shape) : "?",
                     dtype_argument(buffer.dtype),
                     buffer.scope == "global" ? ""
                     : buffer.scope.empty()   ? ", scope=?"
                                              : fmt::format(", scope=\"{}\"", buffer.scope));
}

}  // namespace tvmscript::server
