// Looks up the analysis' occurrences by place, and describes values.
#include "server/features/meanings.h"

#include "ir/buffer.h"
#include "ir/relax.h"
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
  const grammar::Document& document = snapshot.document();
  const grammar::Statement first = document.statement_at(range.begin);
  const grammar::Statement last = document.statement_at(range.end);
  // Hover asks for one line of a model with thousands, and that must cost next to nothing.
  const grammar::Line* only_line = first && first == last ? &first.line() : nullptr;
  for (const analysis::Occurrence& occurrence : snapshot.analysis().occurrences) {
    if (only_line != nullptr && occurrence.span.line != only_line) continue;
    const grammar::Statement statement = document.statement_of(occurrence.span.line);
    if (!statement || !last || statement.index() > last.index() ||
        (first && statement.index() < first.index())) {
      continue;
    }
    const uint32_t begin = statement.range().begin;
    meanings_.push_back(
        {{begin + occurrence.span.begin, begin + occurrence.span.end},
         occurrence.definition,
         occurrence.name,
         occurrence.definition != nullptr && occurrence.definition->span == occurrence.span});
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

std::string value_type_text(const Snapshot& snapshot, const analysis::Value& value,
                            uint32_t offset) {
  if (const ir::Type* type = relax_type(value)) {
    return type->is(ir::Type::Kind::opaque) ? "" : type_text(snapshot, type, offset);
  }
  const std::string prefix = prefix_of(snapshot, analysis::Dialect::tir, offset);
  if (const ir::Buffer* buffer = value.buffer()) {
    if (ir::is_scalar_buffer(*buffer) && buffer->scope == "local")
      return prefix + ir::to_string(buffer->dtype);
    const std::string scope =
        buffer->scope == "global" ? "" : fmt::format(", scope=\"{}\"", buffer->scope);
    return fmt::format("{}Buffer({}, {}{})", prefix,
                       buffer->has_rank ? ir::describe(buffer->shape) : "?",
                       dtype_argument(buffer->dtype), scope);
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

std::string prefix_of(const Snapshot& snapshot, analysis::Dialect dialect, uint32_t offset) {
  const printer::PrintOptions options = author_spelling(snapshot, offset);
  const auto alias_or = [](const std::string& alias, const char* usual) {
    return (alias.empty() ? usual : alias) + ".";
  };
  if (dialect == analysis::Dialect::relax) return alias_or(options.relax_alias, "R");
  if (dialect == analysis::Dialect::tir) return alias_or(options.tir_alias, "T");
  return alias_or(options.ir_alias, "I");
}

}  // namespace tvmscript::server
