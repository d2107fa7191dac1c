// Relax's dtypes, scalars and symbols.
#include "analysis/driver/vocabulary.h"
#include "analysis/migration/rules.h"
#include "analysis/python/bindings.h"
#include "analysis/python/words.h"
#include "analysis/tir/scalars.h"
#include "grammar/node_queries.h"

namespace tvmscript::analysis::migration {
namespace {

constexpr std::string_view known_values = "R.Prim takes no value= since TVM 0.26";

bool takes_unset_dtype(std::string_view path) {
  const Entry* entry = nearest_entry(path, ir::newest_version);
  return entry != nullptr &&
         std::ranges::any_of(entry->signature().parameters, [](const Parameter& parameter) {
           return parameter.annotation.ends_with('?') && parameter.name.ends_with("dtype");
         });
}

void migrate_void(Rewriter& rewriter, Node call, std::string_view path) {
  for (const Node argument : call.arguments()) {
    const Node value = argument.is(Kind::keyword) ? argument.value() : argument;
    if (!value.is(Kind::string) || (string_of(value) != "void" && value.text().size() > 2))
      continue;
    if (value != argument && !argument.name().text().ends_with("dtype")) continue;
    // An empty string meant the same, but in another position it may be a layout.
    if (value == argument && string_of(value).empty()) continue;
    const bool is_type = is_one_of(path, "R.Tensor R.DTensor");
    if (!is_type && !takes_unset_dtype(path)) continue;
    rewriter.change(silent, value,
                    is_type
                        ? R"(an unknown dtype is left out since TVM 0.26, where "void" is a dtype)"
                        : R"(an unset dtype is None since TVM 0.26, where "void" is a dtype)");
    if (is_type && (value != argument || argument == call.back())) {
      rewriter.remove_argument(call, argument);
    } else {
      rewriter.replace(value, "None");
    }
  }
}

void migrate_scalar_literal(Rewriter& rewriter, Node call) {
  const Node value = argument_of(call, 0, "value");
  const Node literal = value.is(Kind::unary) ? value.operand() : value;
  const bool is_boolean = value.is(Kind::true_literal) || value.is(Kind::false_literal);
  const bool is_float =
      literal.is(Kind::floating) || (literal.is(Kind::name) && rewriter.may_cross(Version::v26) &&
                                     rewriter.value_before(Version::v26, literal).floating());
  if (!is_boolean && !is_float) return;
  const std::string message =
      is_boolean ? "R.prim_value of a boolean is a bool since TVM 0.26, and was an int64"
                 : "R.prim_value of a float is a float64 since TVM 0.26, and was a float32";
  if (!rewriter.crosses(Version::v26, value, message)) return;
  rewriter.change(silent, value, message);
  if (is_boolean) return rewriter.replace(value, value.is(Kind::true_literal) ? "1" : "0");
  const std::string alias = rewriter.alias_of("T");
  if (alias.empty()) return rewriter.refuse(value, message);
  rewriter.replace(value, fmt::format("{}.float32({})", alias, rewriter.text(value)));
}

std::string dtype_of_value(const Rewriter& rewriter, Node value) {
  if (value.is(Kind::comparison)) return "bool";
  if (value.is(Kind::floating)) return "float32";
  const std::string path = value.is(Kind::call) ? rewriter.path_of(value.callee()) : "";
  if (path == "T.Cast") return std::string(string_of(argument_at(value, 0)));
  return path.starts_with("T.") && tir::dtype_of_name(path.substr(2)) ? path.substr(2) : "int64";
}

void drop_value(Rewriter& rewriter, Node call) {
  const Node keyword = keyword_of(call, "value");
  if (argument_of(call, 0, "dtype")) return rewriter.remove_argument(call, keyword);
  rewriter.replace(keyword, fmt::format("\"{}\"", dtype_of_value(rewriter, keyword.value())));
}

void migrate_scalar_type(Rewriter& rewriter, Node call) {
  if (const Node keyword = keyword_of(call, "value")) {
    // A parameter's value may define a symbol, which is for the rule of signatures.
    const Node root = call.line()->root();
    const bool is_parameter =
        root.is(Kind::function_definition) && call.span().end <= root.parameters().span().end;
    if (is_parameter) return;
    if (root.back().is(Kind::call) && rewriter.path_of(root.back().callee()) == "R.match_cast") {
      return rewriter.refuse(
          keyword.name(), fmt::format("{}; this cast defines or checks that value", known_values));
    }
    rewriter.change(required, keyword.name(), std::string(known_values));
    drop_value(rewriter, call);
  } else if (string_of(argument_of(call, 0, "dtype")) == "handle") {
    const std::string message = R"(R.Prim("handle") is T.handle since TVM 0.26)";
    rewriter.change(required, call, message);
    const std::string alias = rewriter.alias_of("T");
    if (alias.empty()) return rewriter.refuse(call, message);
    rewriter.replace(call, alias + ".handle");
  }
}

// A call does not put its scalar arguments into the callee's result type.
bool leaks_to_callers(Rewriter& rewriter, Statement definition, std::string_view symbol) {
  const Statement module = rewriter.place.module;
  const Node result = definition.node().return_annotation();
  if (!module || (result && !python::has_word(result.text(), symbol))) return false;
  return rewriter.calls(module, definition.node().name().text());
}

// A scalar parameter is now itself the symbol, so it takes the symbol's name.
void migrate_signature(Rewriter& rewriter, Statement definition) {
  const Node parameters = definition.node().parameters();
  for (const Node parameter : parameters.children()) {
    const Node type = parameter.annotation();
    if (!type.is(Kind::call) || !python::has_word(type.text(), "Prim")) continue;
    const Node keyword =
        rewriter.path_of(type.callee()) == "R.Prim" ? keyword_of(type, "value") : Node();
    if (!keyword) continue;
    const std::string_view symbol = string_of(keyword.value());
    bool is_taken = false;
    for (const Node other : parameters.children()) {
      if (other == parameter || !other.name() || symbol.empty()) continue;
      const bool is_earlier = other.span().begin < parameter.span().begin;
      is_taken |=
          is_earlier ? python::has_word(other.text(), symbol) : other.name().text() == symbol;
    }
    if (!python::is_identifier(symbol) || is_taken) {
      rewriter.refuse(keyword.name(),
                      fmt::format("{}; without it, nothing would check that {} is {}", known_values,
                                  parameter.name().text(), keyword.value().text()));
      continue;
    }
    if (leaks_to_callers(rewriter, definition, symbol)) {
      rewriter.refuse(keyword.name(),
                      fmt::format("{}; without it, callers would not know {} in the result",
                                  known_values, symbol));
      continue;
    }
    const size_t change = rewriter.change(required, keyword.name(), std::string(known_values));
    drop_value(rewriter, type);
    rewriter.replace(parameter.name(), std::string(symbol));
    rewriter.place.substitutions[parameter.name().text()] = {std::string(symbol), change};
  }
}

// True if `value` declares a symbol, which only `T.int64()` and its like still do.
bool migrate_symbol_declaration(Rewriter& rewriter, Node value) {
  const std::string path = value.is(Kind::call) ? rewriter.path_of(value.callee()) : "";
  if (!path.starts_with("T.")) return false;
  const bool is_plain = tir::dtype_of_name(path.substr(2)) && positional_count(value) == 0;
  if (!is_plain && !is_one_of(path, "T.var T.Var T.SizeVar")) return false;
  if (is_plain && value.callee().text() == path) return true;
  const std::string dtype(is_plain
                              ? std::string_view(path).substr(2)
                              : string_of(argument_of(value, path == "T.var" ? 0 : 1, "dtype")));
  const std::string message = "only T.int64() and its like declare a symbol since TVM 0.26";
  rewriter.change(required, value.callee(), message);
  if (dtype.empty() || rewriter.alias_of("T") != "T") {
    rewriter.refuse(value.callee(), message + ", and the prefix must be T");
  } else {
    rewriter.replace(value, fmt::format("T.{}()", dtype));
  }
  return true;
}

void migrate_alias(Rewriter& rewriter, Node name, Node value) {
  if (migrate_symbol_declaration(rewriter, value) || !rewriter.may_cross(Version::v26)) return;
  const std::string path = value.is(Kind::call) ? rewriter.path_of(value.callee()) : "";
  if (!name.is(Kind::name) || path.ends_with("meta_var") || path.starts_with("R.")) return;
  if (rewriter.value_before(Version::v26, name).scalar() == nullptr) return;
  const std::string message =
      "naming a scalar expression needs meta_var since TVM 0.26, where it else is bound at run "
      "time";
  if (!rewriter.crosses(Version::v26, name, message)) return;
  rewriter.change(silent, name, message);
  const auto is_imported = [&](std::string_view dialect) {
    return std::ranges::any_of(rewriter.place.imports,
                               [&](const auto& entry) { return entry.second == dialect; });
  };
  const std::string alias = rewriter.alias_of(is_imported("T") && !is_imported("I") ? "T" : "I");
  if (alias.empty()) return rewriter.refuse(name, message);
  rewriter.replace(value, fmt::format("{}.meta_var({})", alias, rewriter.text(value)));
}

}  // namespace

void migrate_relax_call(Rewriter& rewriter, Node call, std::string_view path) {
  if (!rewriter.reaches(Version::v26)) return;
  migrate_void(rewriter, call, path);
  if (path == "R.prim_value") migrate_scalar_literal(rewriter, call);
  if (path == "R.Prim") migrate_scalar_type(rewriter, call);
}

void migrate_relax_statement(Rewriter& rewriter, Statement statement) {
  const Node node = statement.node();
  if (!rewriter.reaches(Version::v26)) return;
  if (node.is(Kind::function_definition)) migrate_signature(rewriter, statement);
  if (!node.is(Kind::assignment)) return;
  if (!is_sequence(node.target()) || !is_sequence(node.back())) {
    return migrate_alias(rewriter, node.target(), node.back());
  }
  for (size_t index = 0; index < std::min(node.target().size(), node.back().size()); ++index) {
    migrate_alias(rewriter, node.target()[index], node.back()[index]);
  }
}

}  // namespace tvmscript::analysis::migration
