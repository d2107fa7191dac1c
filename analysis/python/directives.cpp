#include "analysis/python/directives.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/python/words.h"

namespace tvmscript::analysis {
namespace {

using python::trimmed;

// `codes` is what follows the directive's name: "[a, b]", or nothing for every rule.
bool covers(std::string_view codes, const Rule& rule) {
  if (!codes.starts_with('[')) return true;
  return std::ranges::any_of(python::split(codes.substr(1, codes.find(']') - 1), ','),
                             [&](std::string_view code) { return trimmed(code) == rule.code; });
}

uint32_t line_at(const grammar::Document& document, uint32_t offset) {
  return document.position(offset, grammar::Encoding::utf8).line;
}

}  // namespace

std::optional<std::string_view> directive(const grammar::Document& document, grammar::Range comment,
                                          std::string_view name) {
  // Most documents have none, and then an edited one need not be joined.
  if (document.slice(comment).find("tvmscript:") == std::string::npos) return std::nullopt;
  const auto text = document.text().substr(comment.begin, comment.end - comment.begin);
  for (const std::string_view part : python::split(text, '#')) {
    const auto command = python::after(trimmed(part), "tvmscript:");
    if (!command || !python::starts_with_word(trimmed(*command), name)) continue;
    const std::string_view rest = trimmed(*command).substr(name.size());
    if (!rest.starts_with('-')) return trimmed(rest);
  }
  return std::nullopt;
}

void remove_suppressed(const grammar::Document& document, std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.empty()) return;
  std::vector<std::string_view> for_file;
  std::unordered_map<uint32_t, std::string_view> by_line;
  for (const grammar::Range comment : document.comments_with("tvmscript:")) {
    if (const auto codes = directive(document, comment, "ignore-file")) for_file.push_back(*codes);
    if (const auto codes = directive(document, comment, "ignore")) {
      by_line.emplace(line_at(document, comment.begin), *codes);
    }
  }
  if (for_file.empty() && by_line.empty()) return;

  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const auto is_covered = [&](std::string_view codes) { return covers(codes, *diagnostic.rule); };
    const auto is_covered_at = [&](uint32_t offset) {
      const auto found = by_line.find(line_at(document, offset));
      return found != by_line.end() && is_covered(found->second);
    };
    return std::ranges::any_of(for_file, is_covered) ||
           is_covered_at(document.range(diagnostic.span)->begin) ||
           is_covered_at(document.statement_of(diagnostic.span.line).range().end);
  });
}

}  // namespace tvmscript::analysis
