// What an editor shows beside the text without being asked: types, colours and unused names.
#include "analysis/python/words.h"
#include "ir/buffer.h"
#include "ir/relax.h"
#include "server/features/entities.h"
#include "server/features/language.h"
#include "server/features/printing.h"

namespace tvmscript::server {
namespace {

using analysis::Value;
using grammar::Kind;
using grammar::Node;
using grammar::Statement;

// "f16" for float16, "bf16", "i64", "u8".
std::string brief(ir::DType dtype) {
  if (!dtype.is_known()) return "?";
  std::string name = ir::to_string(dtype);
  for (const auto& [whole, part] : {std::pair<std::string_view, std::string_view>("float", "f"),
                                    {"bfloat", "bf"},
                                    {"int", "i"},
                                    {"uint", "u"}}) {
    if (name.starts_with(whole)) return name.replace(0, whole.size(), part);
  }
  return name;
}

std::string brief_dimensions(const ir::Type* type) {
  if (!type->has_dimensions && type->rank == ir::unknown_rank) return "[...]";
  std::string text;
  const size_t rank = type->has_dimensions ? type->dimensions.size() : std::min(type->rank, 32);
  for (size_t index = 0; index < rank; ++index) {
    text += (index > 0 ? ", " : "") +
            (type->has_dimensions ? ir::describe(type->dimensions[index]) : "?");
  }
  return "[" + text + "]";
}

// "f16[batch, 4096]".
std::string brief(const ir::Type* type) {
  using TypeKind = ir::Type::Kind;
  switch (type->kind) {
    case TypeKind::tensor:
    case TypeKind::distributed_tensor:
      return brief(type->dtype) + brief_dimensions(type);
    case TypeKind::shape:
      return "shape" + brief_dimensions(type);
    case TypeKind::scalar:
      return brief(type->dtype);
    case TypeKind::tuple: {
      constexpr size_t most_fields = 4;
      std::string text;
      for (const ir::Type* field : type->fields.first(std::min(type->fields.size(), most_fields))) {
        text += (text.empty() ? "" : ", ") + brief(field);
      }
      if (type->fields.size() > most_fields)
        text += fmt::format(", {} more", type->fields.size() - most_fields);
      return "(" + text + (type->fields.size() == 1 ? ",)" : ")");
    }
    case TypeKind::callable:
      return "callable";
    case TypeKind::string:
      return "str";
    case TypeKind::pointer:
      return "pointer";
    case TypeKind::object:
      return "any";
    case TypeKind::opaque:
      break;
  }
  return "?";
}

std::optional<InlayHint> type_hint(const Snapshot& snapshot, uint32_t offset, std::string_view lead,
                                   const ir::Type* type, bool may_annotate) {
  if (type == nullptr || type->is(ir::Type::Kind::opaque)) return std::nullopt;
  const bool is_brief = snapshot.settings().hint_style == HintStyle::brief;
  const std::optional<std::string> annotation =
      may_annotate ? annotation_text(snapshot, type, offset) : std::nullopt;
  return InlayHint{offset,
                   std::string(lead) + (is_brief ? brief(type) : type_text(snapshot, type, offset)),
                   annotation ? std::string(lead) + *annotation : ""};
}

std::optional<InlayHint> binding_hint(const Snapshot& snapshot, const Meaning& meaning) {
  const Node root = meaning.definition->span.line->root();
  if (!root.is(Kind::assignment) || meaning.definition->span.end > root.back().span().begin)
    return std::nullopt;
  const Value& value = meaning.definition->value;
  if (const ir::Expression* expression = value.expression()) {
    const bool is_alone = root.size() == 2 && root[0].is(Kind::name);
    return type_hint(snapshot, meaning.range.end, ": ", expression->type, is_alone);
  }
  // A call such as `T.int64()` or `T.axis.spatial(...)` says itself what it gives.
  const bool is_mutable = value.buffer() != nullptr && ir::is_scalar_buffer(*value.buffer());
  if (root.back().is(Kind::call) || root.back().is(Kind::tuple) ||
      (value.scalar() == nullptr && !is_mutable)) {
    return std::nullopt;
  }
  const ir::DType dtype = is_mutable ? value.buffer()->dtype : value.scalar()->dtype;
  if (!dtype.is_known()) return std::nullopt;
  return type_hint(snapshot, meaning.range.end, ": ",
                   ir::scalar_type(*snapshot.analysis().arena, dtype), false);
}

std::optional<InlayHint> result_hint(const Snapshot& snapshot, Statement definition) {
  const Node header = definition.node();
  const analysis::Script* script = script_at(snapshot, definition.range().begin);
  if (script == nullptr || definition.line().error() || header[3]) return std::nullopt;
  const ir::Function* function = script->definition == definition ? script->function : nullptr;
  if (definition.parent() == script->definition) {
    function = member_function(snapshot, header[0].text(), definition.range().begin);
  }
  if (function == nullptr || function->kind != ir::Function::Kind::relax ||
      function->type == nullptr) {
    return std::nullopt;
  }
  return type_hint(snapshot, definition.range().end - 1, " -> ", function->type->result, true);
}

SemanticToken::Kind kind_of(const analysis::Name& name, bool is_qualifier) {
  const std::string_view last = name.path.substr(name.path.rfind('.') + 1);
  if (last.empty() || is_qualifier) return SemanticToken::Kind::module;
  const bool is_type = (last[0] >= 'A' && last[0] <= 'Z') || ir::parse_dtype(last);
  return is_type ? SemanticToken::Kind::type : SemanticToken::Kind::function;
}

std::optional<SemanticToken::Kind> kind_of(const analysis::Definition& definition) {
  using Token = SemanticToken::Kind;
  const Value& value = definition.value;
  const Node root = definition.span ? definition.span.line->root() : Node();
  if (value.module() != nullptr || root.is(Kind::class_definition)) return Token::module;
  if (value.type() != nullptr) return Token::type;
  if (root.is(Kind::function_definition)) {
    if (root[0].span() == definition.span)
      return value.object() != nullptr ? Token::macro : Token::function;
    for (const Node parameter : root[2].children()) {
      if (parameter[0].span() == definition.span) return Token::parameter;
    }
    return Token::symbol;
  }
  const Node source = root.is(Kind::assignment) ? root.back() : Node();
  if (called_name(source) == "TypeVar" ||
      (value.scalar() != nullptr && source.is(Kind::call) && source.size() == 1)) {
    return Token::symbol;
  }
  // Host Python keeps the colours that its own server gives it.
  const bool is_ours =
      value.expression() != nullptr || value.buffer() != nullptr || value.scalar() != nullptr;
  return is_ours ? std::optional(Token::variable) : std::nullopt;
}

std::optional<SemanticToken> token_for(const Snapshot& snapshot, const Meanings& meanings,
                                       const Mention& mention) {
  const grammar::Range range = mention.range;
  if (mention.role == Mention::Role::symbol) return {{range, SemanticToken::Kind::symbol}};
  if (const analysis::Name* name = meanings.name_at(range)) {
    const bool is_qualifier = snapshot.document().text().substr(range.end).starts_with('.');
    return {{range, kind_of(*name, is_qualifier), false, true}};
  }
  if (const analysis::Definition* definition = meanings.definition_at(range)) {
    const std::optional<SemanticToken::Kind> kind = kind_of(*definition);
    if (kind) return {{range, *kind, mention.binds()}};
  }
  if (module_of_member(snapshot, mention))
    return {{range, SemanticToken::Kind::function, mention.binds()}};
  return std::nullopt;
}

bool is_unused(const Snapshot& snapshot, const analysis::Occurrence& occurrence) {
  const analysis::Definition& definition = *occurrence.definition;
  const Value& value = definition.value;
  const bool is_ours =
      value.expression() != nullptr || value.buffer() != nullptr || value.scalar() != nullptr;
  const Statement statement = snapshot.document().statement_of(occurrence.span.line);
  if (!is_ours || definition.name.starts_with('_') || !statement ||
      statement.header() != Kind::absent || statement.node().is(Kind::expression_statement)) {
    return false;
  }
  // A line that is broken, dead or inside a string may read it unseen, so the word must be gone.
  const Statement function = enclosing_definition(statement);
  if (!is_function(function)) return false;
  const std::string_view text =
      snapshot.document().text().substr(0, function.range_with_body().end);
  return analysis::python::find_word(text, definition.name, statement.range().end) ==
             std::string_view::npos &&
         !analysis::python::has_word(function.line().text(), definition.name);
}

}  // namespace

std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, grammar::Range range) {
  std::vector<InlayHint> hints;
  const auto add = [&](std::optional<InlayHint> hint) {
    if (hint && covers(range, hint->offset) && script_at(snapshot, hint->offset) != nullptr) {
      hints.push_back(std::move(*hint));
    }
  };
  const Meanings meanings(snapshot, range);
  for (const Meaning& meaning : meanings.all()) {
    // A binding of a macro has a type for each expansion, and none of its own.
    if (meaning.is_definition && meanings.at(meaning.range).size() == 1)
      add(binding_hint(snapshot, meaning));
  }
  for (const Statement statement : statements_in(snapshot.document(), range)) {
    if (is_function(statement)) add(result_hint(snapshot, statement));
  }
  std::sort(hints.begin(), hints.end(),
            [](const InlayHint& a, const InlayHint& b) { return a.offset < b.offset; });
  return hints;
}

std::vector<SemanticToken> semantic_tokens(const Snapshot& snapshot, grammar::Range range) {
  std::vector<SemanticToken> tokens;
  const Meanings meanings(snapshot, range);
  for (const Statement statement : statements_in(snapshot.document(), range)) {
    if (script_at(snapshot, statement.range().begin) == nullptr) continue;
    for_each_mention(statement, [&](const Mention& mention) {
      if (mention.name.empty() || mention.range.end < range.begin ||
          mention.range.begin > range.end)
        return;
      if (const auto token = token_for(snapshot, meanings, mention)) tokens.push_back(*token);
    });
  }
  std::sort(tokens.begin(), tokens.end(), [](const SemanticToken& a, const SemanticToken& b) {
    return a.range.begin < b.range.begin;
  });
  return tokens;
}

std::vector<Diagnostic> unused_bindings(const Snapshot& snapshot) {
  std::map<uint32_t, Diagnostic> by_place;
  for (const analysis::Occurrence& occurrence : snapshot.analysis().occurrences) {
    const analysis::Definition* definition = occurrence.definition;
    if (definition == nullptr || definition->is_used || definition->span != occurrence.span ||
        !is_unused(snapshot, occurrence)) {
      continue;
    }
    const grammar::Range range = *snapshot.document().range(occurrence.span);
    if (script_at(snapshot, range.begin) == nullptr) continue;
    by_place[range.begin] = {.range = range,
                             .level = Level::hint,
                             .code = "unused-binding",
                             .message = fmt::format("{} is never used", definition->name),
                             .is_unused = true};
  }
  std::vector<Diagnostic> hints;
  for (auto& [place, hint] : by_place) hints.push_back(std::move(hint));
  return hints;
}

}  // namespace tvmscript::server
