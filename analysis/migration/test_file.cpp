#include "analysis/migration/test_file.h"

namespace tvmscript::analysis::migration {

TestFile::TestFile(Rewriter& file_rewriter)
    : rewriter(file_rewriter),
      names(rewriter.document),
      imports(rewriter, names, ApiChanges(ir::oldest_version)) {
  for (const Statement statement : rewriter.document.body()) {
    const auto margin =
        statement.body().empty() ? std::nullopt : margin_of(statement.body().front());
    if (!margin) continue;
    step_ = *margin;
    break;
  }
}

const Binding* TestFile::lost_helper(Node node, Statement place, std::string_view helper) const {
  const Resolved resolved = names.resolve(node, place);
  const bool is_lost = last_name_of(resolved.path) == helper &&
                       is_one_of(parent_of(resolved.path), "tvm.testing tvm.testing.utils") &&
                       ApiChanges(rewriter.target).successor_of(resolved.path).empty();
  return is_lost ? resolved.root : nullptr;
}

void TestFile::remove_use(Node node, const Binding& root) {
  // A module stays imported, as the new text may be written through it.
  if (node.is(Kind::name)) imports.remove_use(root);
}

std::optional<std::string> TestFile::margin_of(Statement statement) const {
  const grammar::Document& document = rewriter.document;
  const uint32_t line = rewriter.line_at(statement.range().begin);
  std::string margin = document.slice(
      {document.offset({line, 0}, grammar::Encoding::utf8), statement.range().begin});
  const Statement next = statement.next_sibling();
  const bool is_followed =
      next && rewriter.line_at(next.range().begin) == rewriter.line_at(statement.range().end);
  if (is_followed || !python::trimmed(margin).empty()) return std::nullopt;
  return margin;
}

std::string TestFile::laid_out(std::string_view lines, std::string_view margin) const {
  constexpr std::string_view level = "    ";
  std::string text;
  while (!lines.empty()) {
    const size_t end = lines.find('\n');
    std::string_view line = lines.substr(0, end);
    if (!line.empty()) text += margin;
    for (; line.starts_with(level); line.remove_prefix(level.size())) text += step_;
    text += line;
    if (end == lines.npos) break;
    text += rewriter.line_end();
    lines.remove_prefix(end + 1);
  }
  return text;
}

uint32_t TestFile::first_line_of(Statement statement) const {
  return rewriter.line_at(statement.first_decorator().range().begin);
}

void TestFile::insert_above(Statement statement, std::string_view lines) {
  rewriter.insert(rewriter.document.line_range(first_line_of(statement)).begin,
                  laid_out(fmt::format("{}\n", lines), margin_of(statement).value_or("")));
}

void TestFile::insert_below(Statement statement, std::string_view lines, std::string_view margin) {
  const uint32_t last = rewriter.line_at(statement.range_with_body().end);
  rewriter.insert(rewriter.document.line_range(last).end,
                  laid_out(fmt::format("\n{}", lines), margin));
}

void TestFile::indent(Statement definition) {
  const uint32_t last = rewriter.line_at(definition.range_with_body().end);
  for (uint32_t line = first_line_of(definition); line <= last; ++line) {
    const Range range = rewriter.document.line_range(line);
    if (range.begin < range.end && !rewriter.starts_in_string(line)) {
      rewriter.insert(range.begin, step_);
    }
  }
}

bool takes(Statement function, std::string_view name) {
  if (function.header() != Kind::function_definition) return false;
  for (const Node parameter : function.node().parameters().children()) {
    if (parameter.name().text() == name) return true;
  }
  return false;
}

}  // namespace tvmscript::analysis::migration
