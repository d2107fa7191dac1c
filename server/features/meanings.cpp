// Looks up the analysis' occurrences by place, and describes values.
#include "server/features/meanings.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/tir/scalars.h"
#include "ir/buffer.h"
#include "ir/relax.h"
#include "server/features/findings.h"
#include "server/features/printing.h"

namespace tvmscript::server {
namespace {

bool comes_before(const Meaning& a, const Meaning& b) {
  return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
}

std::string dtype_argument(ir::DType dtype) {
  return dtype.is_known() ? fmt::format("\"{}\"", ir::to_string(dtype)) : "?";
}

}  // namespace

Meanings::Meanings(const Snapshot& snapshot, grammar::Range range) {
  for (const grammar::Statement statement : statements_in(snapshot.document(), range)) {
    const uint32_t begin = statement.range().begin;
    for (const analysis::Occurrence& occurrence : occurrences_in(snapshot, statement)) {
      const grammar::Range place{begin + occurrence.span.begin, begin + occurrence.span.end};
      if (place.end < range.begin || place.begin > range.end) continue;
      const analysis::Definition* definition = occurrence.definition;
      meanings_.push_back({place, definition, occurrence.name,
                           definition != nullptr && definition->span == occurrence.span});
    }
  }
  std::stable_sort(meanings_.begin(), meanings_.end(), comes_before);
}

std::span<const Meaning> Meanings::at(grammar::Range range) const {
  const auto [begin, end] =
      std::equal_range(meanings_.begin(), meanings_.end(), Meaning{range}, comes_before);
  return {begin, end};
}

const analysis::Definition* Meanings::definition_at(grammar::Range range) const {
  const analysis::Definition* found = nullptr;
  for (const Meaning& meaning : at(range)) {
    if (meaning.is_definition) return meaning.definition;
    if (found == nullptr) found = meaning.definition;
  }
  return found;
}

const analysis::Name* Meanings::name_at(grammar::Range range) const {
  for (const Meaning& meaning : at(range)) {
    if (meaning.name != nullptr) return meaning.name;
  }
  return nullptr;
}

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

const ir::Function* member_function(const Snapshot& snapshot, std::string_view name,
                                    uint32_t offset) {
  const analysis::Script* script = script_at(snapshot, offset);
  if (script == nullptr || script->module == nullptr) return nullptr;
  for (const ir::Module::Member& member : script->module->members) {
    if (member.name == name) return member.function;
  }
  return nullptr;
}

const ir::Function* function_defined_by(const Snapshot& snapshot, grammar::Statement definition) {
  if (!is_function(definition) || !definition.node()[0].is(grammar::Kind::name)) return nullptr;
  const grammar::Range name = range_of(definition, definition.node()[0]);
  const analysis::Script* script = script_at(snapshot, name.begin);
  if (script == nullptr) return nullptr;
  if (script->definition == definition) return script->function;
  if (is_class(definition.parent())) {
    return member_function(snapshot, definition.node()[0].text(), name.begin);
  }
  const analysis::Definition* local = Meanings(snapshot, name).definition_at(name);
  const ir::Expression* variable = local != nullptr ? local->value.expression() : nullptr;
  const bool is_bound = variable != nullptr && variable->bound_value != nullptr;
  return is_bound ? variable->bound_value->function : nullptr;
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

std::optional<analysis::Name> dialect_name(const Snapshot& snapshot, std::string_view dotted,
                                           uint32_t offset) {
  for (const analysis::Dialect dialect :
       {analysis::Dialect::relax, analysis::Dialect::tir, analysis::Dialect::ir}) {
    const std::string prefix = prefix_of(snapshot, dialect, offset);
    if (dotted.starts_with(prefix)) return {{dialect, dotted.substr(prefix.size())}};
    if (dotted == std::string_view(prefix).substr(0, prefix.size() - 1)) return {{dialect, ""}};
  }
  return std::nullopt;
}

std::optional<analysis::Name> dialect_name(const Snapshot& snapshot, const Meanings& meanings,
                                           const Mention& mention) {
  if (const analysis::Name* name = meanings.name_at(mention.range)) return *name;
  if (const analysis::Definition* definition = meanings.definition_at(mention.range)) {
    const analysis::Name* name = definition->value.name();
    if (name == nullptr || name->dialect == analysis::Dialect::host) return std::nullopt;
    return *name;
  }
  // The analysis has not been here: the line is broken, in a dead branch, or in an unused macro.
  const bool is_path = mention.role == Mention::Role::read || mention.preceding() == '.';
  if (!is_path) return std::nullopt;
  return dialect_name(snapshot, dotted_name(mention), mention.range.begin);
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
                     buffer.scope == "global" ? "" : fmt::format(", scope=\"{}\"", buffer.scope));
}

}  // namespace tvmscript::server
