// Fenced blocks of Markdown and MyST, and the code directives of reStructuredText.
#include "grammar/regions/markup.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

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

// The column at `offset`, with a tab stop at every fourth.
size_t column_at(std::string_view line, size_t offset) {
  size_t column = 0;
  for (const char byte : line.substr(0, offset)) column += byte == '\t' ? 4 - column % 4 : 1;
  return column;
}

// The length of a list item's marker at the start of `text`, as in "- " or "12) ". Else 0.
size_t marker_length(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string_view signs = digits > 0 ? ".)" : "-+*";
  const bool is_marker = digits < text.size() && signs.find(text[digits]) != text.npos &&
                         is_blank(byte_at(text, digits + 1));
  return is_marker ? digits + 1 : 0;
}

// The quotes and list items that are open. What is inside them ends with them.
class OpenContainers {
 public:
  // Gives what the line holds after their markers.
  std::string_view read(std::string_view line) {
    quote_depth_ = quote_depth(line);
    while (leaves_item(line)) item_columns_.pop_back();
    size_t at = content_of(line, 0);
    while (const size_t length = marker_length(line.substr(at))) {
      item_columns_.push_back(column_at(line, end_of_blanks(line, at + length)));
      at = content_of(line, at + length);
    }
    return trimmed(line.substr(at));
  }

  bool is_left_by(std::string_view line) const {
    return quote_depth(line) < quote_depth_ || leaves_item(line);
  }

 private:
  static size_t content_of(std::string_view line, size_t from) {
    return std::min(line.find_first_not_of(" \t>", from), line.size());
  }

  bool leaves_item(std::string_view line) const {
    const size_t at = content_of(line, 0);
    return !item_columns_.empty() && at < line.size() && column_at(line, at) < item_columns_.back();
  }

  size_t quote_depth_ = 0;
  std::vector<size_t> item_columns_;
};

// What `<!-- fmt:off -->` or its like sets. Nothing for any other comment.
std::optional<bool> turns_format_off(std::string_view comment) {
  std::string text(comment);
  std::erase_if(text, is_blank);
  if (is_one_of(text, {"<!--fmt:off-->", "<!--blacken-docs:off-->"})) return true;
  if (is_one_of(text, {"<!--fmt:on-->", "<!--blacken-docs:on-->"})) return false;
  return std::nullopt;
}

// The line after the last of those that follow `line` and are indented beyond `column`.
uint32_t end_of_indented(const Document& host, uint32_t line, size_t column) {
  uint32_t end = line + 1;
  for (uint32_t next = end; next < host.line_count(); ++next) {
    const std::string_view content = line_text(host, next);
    const uint32_t indentation = end_of_blanks(content, 0);
    if (indentation == content.size()) continue;
    if (indentation <= column) break;
    end = next + 1;
  }
  return end;
}

// The name in ".. name:: argument". Empty if `markup`, which follows the dots, is no directive.
std::string_view directive_name(std::string_view markup) {
  const size_t colons = markup.find("::");
  const std::string_view name = trimmed(markup.substr(0, colons));
  const bool is_name = name.find_first_of(" \t") == name.npos && !name.starts_with('.');
  return colons != markup.npos && is_name ? name : "";
}

// Whether what is indented under the line is not markup: a comment, or a literal block.
bool hides_block(const Document& host, uint32_t line, std::string_view text) {
  if (text == "..") {
    // Before an empty line, it is a comment with nothing in it.
    return line + 1 < host.line_count() && !trimmed(line_text(host, line + 1)).empty();
  }
  if (!text.starts_with(".. ")) return text.ends_with("::");
  return directive_name(text.substr(3)).empty() && !trimmed(text.substr(3)).starts_with('[');
}

}  // namespace

std::string_view line_text(const Document& host, uint32_t line) {
  const Range range = host.line_range(line);
  return host.text().substr(range.begin, range.end - range.begin);
}

std::vector<Region> markdown_regions(const Document& host) {
  std::vector<Region> regions;
  std::vector<Fence> containers;
  OpenContainers nesting;
  bool is_format_off = false;
  // The first line from `first` on that ends a block: by `is_last`, or by leaving what holds it.
  const auto find_end = [&](uint32_t first, const auto& is_last) {
    while (first < host.line_count() && !nesting.is_left_by(line_text(host, first))) {
      if (is_last(line_text(host, first))) return std::pair(first, true);
      ++first;
    }
    return std::pair(first, false);
  };
  for (uint32_t next = 0; next < host.line_count();) {
    const uint32_t line = next++;
    const std::string_view text = line_text(host, line);
    const std::string_view inner = nesting.read(text);
    if (!containers.empty() && quote_depth(text) < quote_depth(containers.back().margin)) {
      containers.pop_back();
    } else if (!containers.empty() && closes(text, containers.back())) {
      containers.pop_back();
      continue;
    }
    if (inner.starts_with("<!--")) {
      is_format_off = turns_format_off(inner).value_or(is_format_off);
      const auto ends_comment = [](std::string_view at) { return at.find("-->") != at.npos; };
      if (ends_comment(text)) continue;
      const auto [end, is_closed] = find_end(next, ends_comment);
      next = is_closed ? end + 1 : end;
      continue;
    }
    const std::optional<Fence> fence = fence_in(text);
    if (!fence) continue;
    const Content content = content_of(*fence);
    if (content == Content::markdown) {
      containers.push_back(*fence);
      continue;
    }
    const auto [end, is_closed] =
        find_end(next, [&](std::string_view at) { return closes(at, *fence); });
    Region region{next, end, fence->margin, is_format_off};
    next = is_closed ? end + 1 : end;
    if (content == Content::python_with_options) skip_options(host, region);
    if (content != Content::other_code) regions.push_back(std::move(region));
  }
  return regions;
}

std::vector<Region> restructured_text_regions(const Document& host) {
  std::vector<Region> regions;
  for (uint32_t line = 0; line < host.line_count(); ++line) {
    std::string_view text = line_text(host, line);
    size_t column = end_of_blanks(text, 0);
    while (true) {
      const std::string_view rest = text.substr(column);
      const size_t length = rest.starts_with("#. ") ? 2 : marker_length(rest);
      if (length == 0) break;
      column = end_of_blanks(text, column + length);
    }
    text = trimmed(text.substr(column));
    if (hides_block(host, line, text)) {
      line = end_of_indented(host, line, column) - 1;
      continue;
    }
    const std::string_view name = text.starts_with(".. ") ? directive_name(text.substr(3)) : "";
    if (!is_code_directive(name)) continue;
    const size_t colons = text.find("::");
    Region region{line + 1, end_of_indented(host, line, column)};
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
