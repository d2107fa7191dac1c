// Fenced blocks of Markdown and MyST, and the code directives of reStructuredText.
#include "grammar/regions/markup.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "grammar/characters.h"

namespace tvmscript::grammar {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view other) {
    return std::equal(word.begin(), word.end(), other.begin(), other.end(),
                      [](char left, char right) { return to_lower(left) == right; });
  });
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(end_of_blanks(text, 0));
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view first_word(std::string_view text) {
  text = trimmed(text);
  return text.substr(0, text.find_first_of(" \t{},:"));
}

bool is_python(std::string_view language) {
  return is_one_of(language, {"python", "python3", "py", "py3", "ipython", "ipython3"});
}

bool is_code_directive(std::string_view name) {
  return is_one_of(name, {"code", "code-block", "sourcecode", "code-cell", "testcode", "testsetup",
                          "testoutput", "doctest", "parsed-literal", "raw"});
}

bool is_python_directive(std::string_view name, std::string_view argument) {
  return is_one_of(name, {"testcode", "testsetup"}) || (name == "code-cell" && argument.empty()) ||
         (is_code_directive(name) && is_python(argument));
}

struct Fence {
  std::string margin;
  std::string_view marks;
  std::string_view info;
};

// Skips what quotes and list items put before a fence.
std::optional<Fence> fence_in(std::string_view line) {
  const size_t begin = std::min(line.find_first_not_of(" \t>-+*.)0123456789"), line.size());
  const char mark = byte_at(line, begin);
  const size_t end = std::min(line.find_first_not_of(mark, begin), line.size());
  const std::string_view info = trimmed(line.substr(end));
  const bool is_fence =
      mark == '~' || mark == ':' || (mark == '`' && info.find('`') == std::string_view::npos);
  if (!is_fence || end - begin < 3) return std::nullopt;
  std::string margin(line.substr(0, begin));
  std::replace_if(margin.begin(), margin.end(), [](char c) { return c != '>' && c != '\t'; }, ' ');
  return Fence{std::move(margin), line.substr(begin, end - begin), info};
}

size_t quote_depth(std::string_view line) {
  const std::string_view margin = line.substr(0, line.find_first_not_of(" \t>"));
  return std::count(margin.begin(), margin.end(), '>');
}

bool closes(std::string_view line, const Fence& opening) {
  if (quote_depth(line) < quote_depth(opening.margin)) return true;
  const std::optional<Fence> fence = fence_in(line);
  return fence && line.starts_with(fence->margin) && fence->info.empty() &&
         fence->marks.starts_with(opening.marks) &&
         fence->margin.size() < opening.margin.size() + 4;
}

enum class Content : uint8_t { python, python_with_options, other_code, markdown };

Content content_of(const Fence& fence) {
  const bool has_colons = fence.marks[0] == ':';
  if (!fence.info.starts_with('{')) {
    return has_colons                          ? Content::markdown
           : is_python(first_word(fence.info)) ? Content::python
                                               : Content::other_code;
  }
  const size_t close = std::min(fence.info.find('}'), fence.info.size() - 1);
  const std::string_view name = first_word(fence.info.substr(1));
  if (name.starts_with('.')) {
    const bool is_output = fence.info.find(".output") != std::string_view::npos;
    return is_python(name.substr(1)) && !is_output ? Content::python
           : has_colons                            ? Content::markdown
                                                   : Content::other_code;
  }
  if (is_python(name)) return Content::python;
  if (is_python_directive(name, first_word(fence.info.substr(close + 1))))
    return Content::python_with_options;
  // Any other MyST directive, such as {note}, holds Markdown.
  return is_code_directive(name) ? Content::other_code : Content::markdown;
}

// A directive's options are lines like ":name: value", or YAML between two "---".
void skip_options(const Document& host, Region& region) {
  const auto first = [&] {
    const std::string_view line = line_text(host, region.first_line);
    return trimmed(line.substr(std::min(line.find_first_not_of(" \t>"), line.size())));
  };
  const auto has_more = [&] { return region.first_line < region.end_line; };
  if (has_more() && first() == "---") {
    for (++region.first_line; has_more() && first() != "---";) ++region.first_line;
    if (has_more()) ++region.first_line;
  }
  while (has_more() && first().starts_with(':')) ++region.first_line;
}

}  // namespace

std::string_view line_text(const Document& host, uint32_t line) {
  const Range range = host.line_range(line);
  return host.text().substr(range.begin, range.end - range.begin);
}

std::vector<Region> markdown_regions(const Document& host) {
  std::vector<Region> regions;
  std::vector<Fence> containers;
  for (uint32_t line = 0; line < host.line_count(); ++line) {
    if (!containers.empty() && closes(line_text(host, line), containers.back())) {
      containers.pop_back();
      continue;
    }
    const std::optional<Fence> fence = fence_in(line_text(host, line));
    if (!fence) continue;
    const Content content = content_of(*fence);
    if (content == Content::markdown) {
      containers.push_back(*fence);
      continue;
    }
    Region region{line + 1, line + 1, fence->margin};
    while (region.end_line < host.line_count() && !closes(line_text(host, region.end_line), *fence))
      ++region.end_line;
    line = region.end_line;
    if (content == Content::python_with_options) skip_options(host, region);
    if (content != Content::other_code) regions.push_back(std::move(region));
  }
  return regions;
}

std::vector<Region> restructured_text_regions(const Document& host) {
  std::vector<Region> regions;
  for (uint32_t line = 0; line < host.line_count(); ++line) {
    const std::string_view text = line_text(host, line);
    const size_t column = text.find_first_not_of(" \t-*#");
    const size_t colons = text.find("::");
    if (colons == std::string_view::npos || text.substr(column, 3) != ".. ") continue;
    const std::string_view name = trimmed(text.substr(column + 3, colons - column - 3));
    if (!is_code_directive(name)) continue;
    Region region{line + 1, line + 1};
    for (uint32_t next = line + 1; next < host.line_count(); ++next) {
      const std::string_view content = line_text(host, next);
      const uint32_t indentation = end_of_blanks(content, 0);
      if (indentation == content.size()) continue;
      if (indentation <= column) break;
      region.end_line = next + 1;
    }
    line = region.end_line - 1;
    skip_options(host, region);
    // The empty line after the directive is markup, so nothing may be inserted before it.
    while (region.first_line < region.end_line &&
           trimmed(line_text(host, region.first_line)).empty())
      ++region.first_line;
    if (is_python_directive(name, first_word(text.substr(colons + 2))))
      regions.push_back(std::move(region));
  }
  return regions;
}

}  // namespace tvmscript::grammar
