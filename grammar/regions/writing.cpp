// Carries edits of the joined Python over to the host: it rewrites the lines that they touch.
#include <algorithm>

#include "grammar/characters.h"
#include "grammar/edits.h"
#include "grammar/regions/embedding.h"

namespace tvmscript::grammar {
namespace {

std::string with_margin(std::string_view python, std::string_view margin) {
  std::string text;
  for (uint32_t begin = 0; begin < python.size();) {
    const uint32_t next = next_line(python, begin);
    text +=
        is_line_end(python[begin]) ? margin.substr(0, margin.find_last_not_of(" \t") + 1) : margin;
    text += python.substr(begin, next - begin);
    begin = next;
  }
  return text;
}

}  // namespace

// The lines that `edit` changes, as a range of their indices. It is empty when whole lines are
// inserted.
Range Embedding::lines_under(const Edit& edit) const {
  const uint32_t first = line_at(edit.range.begin);
  const uint32_t last = line_at(edit.range.end);
  const bool ends_with_line =
      edit.text.empty() ? edit.range.begin == begin_of(first) : is_line_end(edit.text.back());
  return {first, ends_with_line && edit.range.end == begin_of(last) ? last : last + 1};
}

std::vector<std::vector<Edit>> Embedding::host_edits(std::vector<Edit> edits) const {
  std::vector<std::vector<Edit>> result(parts_.size());
  if (lines_.empty() && !edits.empty()) throw HostError("there is no Python to change");
  std::stable_sort(edits.begin(), edits.end(), [](const Edit& left, const Edit& right) {
    return left.range.begin < right.range.begin;
  });
  for (auto edit = edits.begin(); edit != edits.end();) {
    const auto first = edit;
    Range lines = lines_under(*edit);
    for (++edit;
         edit != edits.end() && lines_under(*edit).begin < std::max(lines.end, lines.begin + 1);
         ++edit) {
      lines.end = std::max(lines.end, lines_under(*edit).end);
    }
    add_host_edit(lines, {first, edit}, result);
  }
  return result;
}

void Embedding::add_host_edit(Range lines, std::vector<Edit> edits,
                              std::vector<std::vector<Edit>>& result) const {
  const uint32_t begin = begin_of(lines.begin);
  for (Edit& edit : edits) edit.range = {edit.range.begin - begin, edit.range.end - begin};
  const std::string python = apply_edits(
      std::string_view(python_).substr(begin, begin_of(lines.end) - begin), std::move(edits));

  // New lines join the block that ends there. Those for the top of the file go to the first block.
  uint32_t owner = lines.begin;
  if (lines.begin == lines.end && lines_[owner].region == prose) {
    if (owner > 0 && lines_[owner - 1].region != prose) {
      --owner;
    } else {
      while (owner + 1 < lines_.size() && lines_[owner].region == prose) ++owner;
      lines = {owner, owner};
    }
  }
  const JoinedLine& line = lines_[owner];
  for (uint32_t index = owner; index < std::max(lines.end, owner + 1); ++index) {
    if (line.region == prose || lines_[index].region != line.region) {
      throw HostError("the change would reach outside a block of Python");
    }
    if (lines_[index].is_replaced && lines.begin < lines.end) {
      throw HostError("the change would rewrite a shell escape or a magic");
    }
  }

  const std::string_view host = parts_[line.part]->text();
  const Range replaced{lines_[lines.begin].host_begin, lines_[lines.end].host_begin};
  std::string text = with_margin(python, margins_[line.region]);
  // The Python always has a last line end; a cell seldom does.
  if (lines.end > 0 && lines_[lines.end - 1].region == line.region &&
      lines_[lines.end - 1].code.end == host.size() && !text.empty()) {
    const std::string line_end = text.ends_with("\r\n") ? "\r\n" : "\n";
    text.resize(text.size() - line_end.size());
    if (lines.begin == lines.end) text.insert(0, line_end);
  }
  Edit edit = narrowed_edit(host.substr(replaced.begin, replaced.end - replaced.begin), text);
  if (edit.range.begin == edit.range.end && edit.text.empty()) return;
  edit.range = {edit.range.begin + replaced.begin, edit.range.end + replaced.begin};
  result[line.part].push_back(std::move(edit));
}

}  // namespace tvmscript::grammar
