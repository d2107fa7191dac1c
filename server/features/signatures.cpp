// Signatures, and the help that shows them while a call is typed.
#include "server/features/signatures.h"

#include "analysis/operators/declaration.h"
#include "analysis/operators/operators.h"
#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "server/features/language.h"

namespace tvmscript::server {
namespace {

// `label` is "name(a, b=(1, 2))", perhaps with a result after it.
Signature from_label(std::string label, std::string_view summary = {}) {
  Signature signature{std::move(label), std::string(summary)};
  const std::string_view text = signature.label;
  size_t begin = text.find('(') + 1;
  int depth = 1;
  for (size_t at = begin; begin > 0 && depth > 0 && at < text.size(); ++at) {
    if (text[at] == '(' || text[at] == '[' || text[at] == '{') ++depth;
    if (grammar::is_closer(text[at])) --depth;
    if (depth > 1 || (depth == 1 && text[at] != ',')) continue;
    const std::string_view parameter = analysis::python::trimmed(text.substr(begin, at - begin));
    if (!parameter.empty()) signature.parameters.emplace_back(parameter);
    begin = at + 1;
  }
  return signature;
}

size_t active_parameter(const std::vector<std::string>& parameters, const OpenBracket& call) {
  const std::string_view keyword = keyword_of(call.current);
  const bool follows_keyword =
      !call.arguments.empty() && !keyword_of(call.arguments.back()).empty();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const std::string_view parameter = parameters[index];
    if (!keyword.empty()) {
      if (parameter_name(parameter) == keyword || parameter.starts_with("**")) return index;
    } else if (follows_keyword || parameter == "*") {
      break;
    } else if (index == call.arguments.size() || parameter.starts_with('*')) {
      return index;
    }
  }
  return parameters.size();
}

}  // namespace

std::string_view parameter_name(std::string_view parameter) {
  return parameter.substr(0, grammar::end_of_name(parameter, 0));
}

std::vector<std::string_view> dialect_names(analysis::Dialect dialect, ir::Version version) {
  std::vector<std::string_view> names;
  if (dialect == analysis::Dialect::relax) names = analysis::operators::operator_paths(version);
  std::sort(names.begin(), names.end());
  return names;
}

std::optional<Signature> dialect_signature(const Snapshot& snapshot, DialectPath name,
                                           uint32_t offset) {
  const ir::Version version = snapshot.analysis().version;
  const std::string prefix = prefix_of(snapshot, name.dialect, offset);
  if (name.dialect == analysis::Dialect::relax) {
    if (const auto* op = analysis::operators::find_operator(name.path, version)) {
      return from_label(prefix + op->label(version), op->summary);
    }
  }
  return std::nullopt;
}

std::optional<Signature> callee_signature(const Snapshot& snapshot, const Cursor& cursor,
                                          std::string_view callee) {
  const uint32_t offset = cursor.script_offset();
  if (const std::optional<DialectPath> name = dialect_path(snapshot, cursor, callee)) {
    return dialect_signature(snapshot, *name, offset);
  }
  if (const ir::Function* function = named_function(snapshot, cursor, callee)) {
    return from_label(printer::print_signature(*function, author_spelling(snapshot, offset)));
  }
  for (const analysis::Script& script : snapshot.analysis().scripts) {
    const grammar::Node header = script.definition.node();
    if (is_function(script.definition) && header[0] && header[0].text() == callee) {
      const std::string_view text = script.definition.line().text();
      return from_label(std::string(text.substr(0, text.rfind(':'))));
    }
  }
  return std::nullopt;
}

std::optional<SignatureHelp> signature_help(const Snapshot& snapshot, uint32_t offset) {
  const std::optional<Cursor> cursor = cursor_at(snapshot, offset);
  const OpenBracket* call = cursor ? cursor->call() : nullptr;
  const bool is_definition = call != nullptr && call == &cursor->brackets.front() &&
                             analysis::python::starts_with_word(cursor->text, "def");
  if (call == nullptr || is_definition) return std::nullopt;
  std::optional<Signature> signature = callee_signature(snapshot, *cursor, call->callee);
  if (!signature) return std::nullopt;
  const size_t active = active_parameter(signature->parameters, *call);
  return SignatureHelp{std::move(signature->label), std::move(signature->summary),
                       std::move(signature->parameters), active};
}

}  // namespace tvmscript::server
