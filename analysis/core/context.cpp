#include "analysis/core/context.h"

#include <algorithm>
#include <array>

#include "analysis/core/occurrences.h"
#include "ir/attribute.h"
#include "ir/buffer.h"

namespace tvmscript::analysis {
namespace {

struct NameTable {
  std::array<ir::HashMap<std::string_view, const Name*>, 4> by_dialect;
};

// A dtype that goes by a parameter's name counts: each call of the factory is checked with its own.
bool is_typed(const Value& value) {
  const auto is_typed_dtype = [](ir::DType dtype) { return !dtype.is_opaque() || dtype.name != 0; };
  if (const ir::Buffer* buffer = value.buffer()) {
    return buffer->has_rank && is_typed_dtype(buffer->dtype) &&
           std::ranges::none_of(buffer->shape, &ir::Scalar::is_opaque);
  }
  // An integer of the host is a symbol wherever it is used.
  if (const ir::Scalar* stand_in = value.stand_in())
    return stand_in->detail != nullptr && stand_in->detail->dtype.is_int();
  return !value.holds_opaque() || (value.scalar() != nullptr && value.scalar()->dtype.name != 0);
}

}  // namespace

const Name* Context::name(Dialect dialect, std::string_view path) {
  auto& names = arena.table<NameTable>().by_dialect[static_cast<size_t>(dialect)];
  if (const Name* const* found = names.find(path)) return *found;
  auto* entry = arena.make<Name>(dialect, arena.copy(path));
  return names[entry->path] = entry;
}

void Scope::add(Definition* definition) {
  name_bits_ |= bit_of(definition->name);
  Definition* earlier = std::exchange(definitions_[definition->name], definition);
  if (earlier != nullptr) replaced_.push_back(earlier);
}

void Scope::collect_names(std::vector<std::string_view>& names) const {
  for (const auto& [name, definition] : definitions_) names.push_back(name);
}

Definition* Scope::find_local(Context&, std::string_view name) {
  Definition* const* found = definitions_.find(name);
  return found != nullptr ? *found : nullptr;
}

NestedScope::NestedScope(Context& context, Scope* parent)
    : context_(context), outer_(std::exchange(context.scope, context.arena.make<Scope>(parent))) {}

Definition* Context::define(grammar::Node name, const Value& value) {
  return define(name.text(), name.span(), value);
}

Definition* Context::define(std::string_view name, grammar::Span span, const Value& value) {
  auto* definition = arena.make<Definition>(arena.copy(name), source_span(span), value);
  scope->add(definition);
  if (is_muted()) return definition;
  if (occurrences != nullptr && span) {
    occurrences->add({definition->span, definition});
  }
  const bool is_value = value.is_opaque() || value.expression() != nullptr ||
                        value.scalar() != nullptr || value.buffer() != nullptr;
  if (is_value && expansions.empty()) {
    ++reports.value_count;
    reports.typed_value_count += is_typed(value) ? 1 : 0;
  }
  return definition;
}

Definition* Context::lookup(std::string_view name) {
  const uint64_t bit = Scope::bit_of(name);
  for (Scope* outer = scope; outer != nullptr; outer = outer->parent()) {
    if (!outer->may_have(bit)) continue;
    if (Definition* definition = outer->find_local(*this, name)) return definition;
  }
  return nullptr;
}

void Context::record_use(grammar::Span span, const Definition* definition) {
  if (is_muted()) return;
  ++definition->use_count;
  if (occurrences != nullptr) {
    occurrences->add({source_span(span), definition});
  }
}

Value Context::cannot_know(grammar::Span span, std::string_view what) {
  note_unknown(span, what);
  return {};
}

std::optional<bool> Context::truth(const Value& value) {
  if (value.is_none()) return false;
  if (value.number()) return *value.number() != 0;
  if (value.string()) return !value.string()->empty();
  if (value.is_sequence() || value.is(Value::Kind::dictionary)) return !value.items().empty();
  return std::nullopt;
}

}  // namespace tvmscript::analysis
