#include "analysis/versions.h"

#include <fmt/core.h>

#include "analysis/python/bindings.h"
#include "analysis/python/names.h"
#include "analysis/python/words.h"
#include "analysis/rules.h"
#include "ir/spellings.h"

namespace tvmscript::analysis {

using grammar::Kind;
using grammar::Node;

namespace {

std::string_view without_equals(std::string_view text) { return text.substr(0, text.find('=')); }

// "T.block is T.sblock since TVM 0.24".
std::string explain(const ir::Spelling& written, const ir::Spelling* current, ir::Version version) {
  const bool is_old = written.versions.last < version;
  const auto next = static_cast<ir::Version>(static_cast<int>(written.versions.last) + 1);
  const std::string_view turn = ir::to_string(is_old ? next : written.versions.first);
  if (is_old && current != nullptr) {
    return fmt::format("{} is {} since TVM {}", written.text, current->text, turn);
  }
  if (is_old) return fmt::format("{} was removed in TVM {}", written.text, turn);
  std::string message = fmt::format("{} needs TVM {}", written.text, turn);
  if (current == nullptr) return message + fmt::format(", but this is {}", ir::to_string(version));
  return message + fmt::format("; in {} it is {}", ir::to_string(version), current->text);
}

// `part` is the last part of the spelling in the source, which the fix replaces.
bool report_spelling(Context& context, std::string_view text, grammar::Span whole, Node part,
                     std::string_view silent_effect = {}) {
  const ir::Spelling* written = ir::find_spelling(text);
  if (written == nullptr || written->versions.contains(context.version)) return false;
  const ir::Spelling* current = ir::counterpart(*written, context.version);
  std::string message = explain(*written, current, context.version);
  if (!silent_effect.empty()) message += fmt::format("; as written, {}", silent_effect);
  const Severity severity = silent_effect.empty() ? Severity::error : Severity::warning;
  Diagnostic& diagnostic = context.report(rules::other_version, severity, whole, message);
  const auto member = [](std::string_view spelling) {
    return without_equals(spelling.substr(spelling.find_first_of(". ") + 1));
  };
  if (current != nullptr && part && part.text() == member(written->text)) {
    diagnostic.fix(fmt::format("Change to {}", current->text),
                   {part.span(), std::string(member(current->text))}, true);
  }
  return true;
}

void check_import(Context& context, Node statement) {
  const std::string_view from = statement.is(Kind::import_from) ? statement[0].text() : "";
  for (const Node alias : statement.children()) {
    if (!alias.is(Kind::alias)) continue;
    const Node last = alias[0].is(Kind::attribute) ? alias[0][1] : alias[0];
    const std::string_view parent = alias[0].is(Kind::attribute) ? alias[0][0].text() : from;
    if (parent != "tvm" && parent != "tvm.script" && parent != "tvm.script.parser") continue;
    // Without `as`, the new name would leave the file's uses of the old one undefined.
    report_spelling(context, fmt::format("import {}", last.text()), last.span(),
                    alias[1] ? last : Node());
  }
}

}  // namespace

bool report_other_version(Context& context, const Name& name, Node node) {
  if (node.is(Kind::call)) node = node[0];
  return report_spelling(context, python::usual_spelling(name), node.span(),
                         node.is(Kind::attribute) ? node[1] : Node());
}

bool report_other_version(Context& context, const Keyword& keyword) {
  const Node written = keyword.name_node ? keyword.name_node : keyword.node;
  return report_spelling(context, fmt::format("{}=", keyword.name), written.span(),
                         keyword.name_node);
}

void warn_of_ignored_keyword(Context& context, const Keyword& keyword) {
  const Node written = keyword.name_node ? keyword.name_node : keyword.node;
  report_spelling(context, fmt::format("{}=", keyword.name), written.span(), keyword.name_node,
                  "the result has no type but the top one");
}

void check_import_versions(Context& context, const grammar::Document& document) {
  for (const grammar::Statement statement : document.body()) {
    if (python::is_import(statement) && python::has_word(statement.line().text(), "tvm")) {
      check_import(context, statement.node());
    }
  }
}

}  // namespace tvmscript::analysis
