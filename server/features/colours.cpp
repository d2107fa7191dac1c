// Semantic tokens: what kind of thing each name in a script is.
#include <algorithm>

#include "server/features/entities.h"
#include "server/features/language.h"
#include "server/features/signatures.h"

namespace tvmscript::server {
namespace {

using grammar::Kind;
using Token = SemanticToken::Kind;

Token kind_of(const analysis::Name& name, const Mention& mention) {
  if (name.path.empty() || mention.following() == '.') return Token::module;
  return names_type(name.path.substr(name.path.rfind('.') + 1)) ? Token::type : Token::function;
}

std::optional<Token> kind_of(const analysis::Definition& definition) {
  const analysis::Value& value = definition.value;
  const grammar::Node root = definition.span ? definition.span.line->root() : grammar::Node();
  if (value.module() != nullptr) return Token::module;
  if (value.type() != nullptr) return Token::type;
  if (is_symbol(definition)) return Token::symbol;
  const bool is_in_header = root.is(Kind::function_definition);
  if (is_in_header && root[0].span() == definition.span) {
    return value.object() != nullptr ? Token::macro : Token::function;
  }
  // Host Python keeps the colours that its own server gives it.
  if (!is_script_value(value)) return std::nullopt;
  return is_in_header ? Token::parameter : Token::variable;
}

std::optional<SemanticToken> token_for(const Snapshot& snapshot, const Meanings& meanings,
                                       const Mention& mention) {
  const grammar::Range range = mention.range;
  if (mention.role == Mention::Role::symbol) return {{range, Token::symbol}};
  if (const std::optional<analysis::Name> name = dialect_name(snapshot, meanings, mention)) {
    return {{range, kind_of(*name, mention), false, true}};
  }
  if (module_of_member(snapshot, mention)) return {{range, Token::function, mention.binds()}};
  const analysis::Definition* definition = definition_of(snapshot, meanings, mention);
  const std::optional<Token> kind = definition != nullptr ? kind_of(*definition) : std::nullopt;
  if (!kind) return std::nullopt;
  return {{range, *kind, mention.binds()}};
}

}  // namespace

std::vector<SemanticToken> semantic_tokens(const Snapshot& snapshot, grammar::Range range) {
  std::vector<SemanticToken> tokens;
  for (const grammar::Statement statement : statements_in(snapshot.document(), range)) {
    if (script_at(snapshot, statement.range().begin) == nullptr) continue;
    const Meanings meanings(snapshot, statement.range());
    for_each_mention(statement, range, [&](const Mention& mention) {
      if (mention.name.empty()) return;
      if (const auto token = token_for(snapshot, meanings, mention)) tokens.push_back(*token);
    });
  }
  std::ranges::sort(tokens, {}, [](const SemanticToken& token) { return token.range.begin; });
  return tokens;
}

}  // namespace tvmscript::server
