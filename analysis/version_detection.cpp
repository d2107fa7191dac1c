#include "analysis/version_detection.h"

#include <algorithm>
#include <array>

#include "analysis/python/bindings.h"
#include "analysis/python/scripts.h"
#include "analysis/python/words.h"
#include "analysis/run.h"
#include "ir/spellings.h"

namespace tvmscript::analysis {
namespace {

using ir::since;
using ir::until;
using ir::Version;
using python::has_word;

// Text that only some versions accept, beyond the names and keywords of ir/spellings.h. `R.`, `T.`
// and `I.` stand for the file's own aliases.
struct Marker {
  std::string_view text;
  ir::Versions versions;
  bool is_printed_only = false;  // newer versions parse it too, so it tells only in a dump
};

constexpr Marker markers[] = {
    {"T.let(", until(Version::v24)},
    {"T.let =", since(Version::v25)},
    {"T.let[", since(Version::v25)},
    {"T.cuda.", since(Version::v25)},
    {"T.ptx.", since(Version::v25)},
    {"R.Prim(value=", until(Version::v25)},
    {"T.Buffer((\"", since(Version::v26)},
    {"metadata[\"relax.expr.Constant\"]", until(Version::v26)},
    {"metadata[\"ir.GenericConst\"]", since(Version::v27)},
    {"T.ptx_legacy.", since(Version::v27)},
    {"\"tir.noalias\"", until(Version::v23), true},
    {"\"tirx.noalias\"", since(Version::v24), true},
    {"R.Object", until(Version::v25), true},
    {"R.Prim(", until(Version::v25), true},
    {"R.prim_value(", until(Version::v25), true},
    {"dtype=\"void\"", until(Version::v25), true},
    {"out_dtype=\"void\"", until(Version::v25), true},
    {"out_dtype=None", since(Version::v26), true},
    {"T.bitwise_and(", until(Version::v26), true},
};

// How many of the file's markers each version accepts. A hint counts for less than any marker.
class Votes {
 public:
  void add(ir::Versions versions, bool is_hint = false) {
    for (size_t index = 0; index < counts_.size(); ++index) {
      if (versions.contains(version_at(index))) counts_[index] += is_hint ? 1 : 100;
    }
  }

  bool allows(Version version) const {
    return counts_[static_cast<size_t>(version) - static_cast<size_t>(ir::oldest_version)] ==
           std::ranges::max(counts_);
  }

  Version newest_allowed() const {
    size_t index = counts_.size() - 1;
    while (!allows(version_at(index))) --index;
    return version_at(index);
  }

 private:
  static Version version_at(size_t index) {
    return static_cast<Version>(static_cast<size_t>(ir::oldest_version) + index);
  }

  std::array<int, 5> counts_{};
};

std::string with_alias(std::string_view marker, const Aliases& aliases) {
  const std::string* alias = marker.starts_with("T.")   ? &aliases.tir
                             : marker.starts_with("R.") ? &aliases.relax
                             : marker.starts_with("I.") ? &aliases.ir
                                                        : nullptr;
  if (alias == nullptr || alias->empty()) return std::string(marker);
  return *alias + std::string(marker.substr(1));
}

// The scripts' text, in which markers are looked for.
class ScriptText {
 public:
  ScriptText(const grammar::Document& document, std::span<const Script> scripts)
      : document_(document), scripts_(scripts) {}

  bool has(std::string_view marker) const {
    return std::ranges::any_of(scripts_, [&](const Script& script) {
      const std::string spelled = with_alias(marker, script.aliases);
      const uint32_t begin = script.definition.decorators().front().range().begin;
      const auto text = document_.text().substr(0, script.definition.range_with_body().end);
      for (size_t at = python::find_word(text, spelled, begin); at != std::string_view::npos;
           at = python::find_word(text, spelled, at + 1)) {
        if (!is_in_comment(static_cast<uint32_t>(at))) return true;
      }
      return false;
    });
  }

 private:
  bool is_in_comment(uint32_t offset) const {
    const auto comments = document_.comments();
    const auto next = std::ranges::upper_bound(comments, offset, {}, &grammar::Range::end);
    return next != comments.end() && next->begin <= offset;
  }

  const grammar::Document& document_;
  std::span<const Script> scripts_;
};

void vote_on_import(std::string_view text, Votes& votes) {
  if (!has_word(text, "tvm")) return;
  if (has_word(text, "tir") && !has_word(text, "as tir")) votes.add(until(Version::v23));
  if (has_word(text, "tirx")) votes.add(since(Version::v24));
}

void vote_on_header(const grammar::Document& document, Votes& votes) {
  for (const std::string_view text : python::commented_imports(document)) {
    vote_on_import(text, votes);
    if (!has_word(text, "tirx")) continue;
    const bool has_axis = has_word(document.text(), "# from tvm.tirx.layout import Axis");
    votes.add(has_axis ? since(Version::v25) : until(Version::v24));
  }
  for (const grammar::Statement statement : document.body()) {
    const std::string_view text = statement.line().text();
    if (python::is_import(statement)) vote_on_import(text, votes);
    if (has_word(text, "TypeVar(") && is_dump(document)) votes.add(since(Version::v27));
  }
}

Votes vote(const grammar::Document& document, std::span<const Script> scripts) {
  Votes votes;
  vote_on_header(document, votes);
  const ScriptText text(document, scripts);
  const bool is_printed = is_dump(document);
  for (const Marker& marker : markers) {
    if ((is_printed || !marker.is_printed_only) && text.has(marker.text)) {
      votes.add(marker.versions, marker.is_printed_only);
    }
  }
  for (const ir::Spelling& spelling : ir::spellings()) {
    if (text.has(spelling.text)) votes.add(spelling.versions);
  }
  if (text.has("T.sblock(") && !text.has("s_tir=") && !text.has("check_well_formed=")) {
    votes.add({Version::v24, Version::v24});
  }
  return votes;
}

}  // namespace

std::pair<Version, VersionSource> detect_version(const grammar::Document& document,
                                                 std::span<const Script> scripts,
                                                 std::optional<Version> installed) {
  if (installed && !is_dump(document)) return {*installed, VersionSource::installed};
  const Votes votes = vote(document, scripts);
  if (installed && votes.allows(*installed)) return {*installed, VersionSource::installed};
  const bool is_any_allowed = votes.allows(ir::oldest_version) && votes.allows(ir::newest_version);
  return {votes.newest_allowed(),
          is_any_allowed ? VersionSource::newest : VersionSource::spellings};
}

std::vector<std::string_view> version_marks(grammar::Statement statement, const Aliases& aliases) {
  std::vector<std::string_view> marks;
  const auto look_for = [&](std::string_view mark) {
    if (has_word(statement.line().text(), with_alias(mark, aliases))) marks.push_back(mark);
  };
  for (const Marker& marker : markers) look_for(marker.text);
  for (const ir::Spelling& spelling : ir::spellings()) look_for(spelling.text);
  for (const std::string_view mark : {"s_tir=", "check_well_formed=", "#"}) look_for(mark);
  if (has_printed_width(statement)) marks.emplace_back("a long line");
  return marks;
}

}  // namespace tvmscript::analysis
