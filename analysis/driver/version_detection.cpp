#include "analysis/driver/version_detection.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/driver/vocabulary.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"
#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {
namespace {

using ir::since;
using ir::until;
using ir::Version;
using python::has_word;

// Text that only some versions accept, beyond the declared names and keywords. `R.`, `T.`
// and `I.` stand for the file's own aliases.
struct Marker {
  std::string_view text;
  ir::Versions versions;
  bool is_printed_only = false;  // newer versions parse it too, so it tells only in a dump
  bool is_pasted = false;        // or in lines that were copied from one: nobody types it
};

constexpr Marker markers[] = {
    {"T.let(", until(Version::v24)},
    {"T.let =", since(Version::v25)},
    {"T.let[", since(Version::v25)},
    {"T.Buffer((\"", since(Version::v26)},
    {"metadata[\"relax.expr.Constant\"]", until(Version::v26)},
    {"metadata[\"ir.GenericConst\"]", since(Version::v27)},
    {"\"tir.noalias\"", until(Version::v23), true},
    {"\"tirx.noalias\"", since(Version::v24), true},
    {"R.const(0, \"int32\"), pad_width=", until(Version::v23), true},
    {"R.const(0, \"float32\"), pad_width=", until(Version::v23), true},
    {"R.Object", until(Version::v25), true},
    {"R.Prim(", until(Version::v25), true},
    {"R.prim_value(", until(Version::v25), true},
    {"dtype=\"void\"", until(Version::v25), true},
    {"out_dtype=\"void\"", until(Version::v25), true, true},
    {"out_dtype=None", since(Version::v26), true},
    {"T.bitwise_and(", until(Version::v26), true},
};

// How many of the file's markers each version accepts. A hint counts for less than any marker.
class Votes {
 public:
  void add(ir::Versions versions, bool is_hint = false) {
    if (!is_hint) needed_ = std::max(needed_, versions.first);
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

  ir::Versions possible() const {
    Version first = ir::oldest_version;
    while (!allows(first)) first = static_cast<Version>(static_cast<int>(first) + 1);
    return {std::max(first, needed_), std::max(newest_allowed(), needed_)};
  }

 private:
  static Version version_at(size_t index) {
    return static_cast<Version>(static_cast<size_t>(ir::oldest_version) + index);
  }

  std::vector<int> counts_ = std::vector<int>(all_versions().size());
  Version needed_ = ir::oldest_version;
};

std::string with_alias(std::string_view marker, const Aliases& aliases) {
  const std::string* alias = marker.starts_with("T.")   ? &aliases.tir
                             : marker.starts_with("R.") ? &aliases.relax
                             : marker.starts_with("I.") ? &aliases.ir
                                                        : nullptr;
  if (alias == nullptr || alias->empty()) return std::string(marker);
  return *alias + std::string(marker.substr(1));
}

// The reverse: "T.block" for "Tx.block".
std::string with_letter(std::string_view word, const Aliases& aliases) {
  const std::string_view root = word.substr(0, word.find('.'));
  const std::string_view letter = root.empty()            ? root
                                  : root == aliases.tir   ? "T"
                                  : root == aliases.relax ? "R"
                                  : root == aliases.ir    ? "I"
                                                          : root;
  return std::string(letter).append(word.substr(root.size()));
}

bool is_in_dotted_name(char byte) { return grammar::is_name_part(byte) || byte == '.'; }

size_t word_length(std::string_view text) {
  size_t length = 0;
  while (length < text.size() && is_in_dotted_name(text[length])) ++length;
  return length;
}

std::optional<ir::Versions> versions_of_keyword(std::string_view callee, std::string_view keyword) {
  std::optional<ir::Versions> versions;
  for (const Version version : all_versions()) {
    const Parameter* parameter = find_keyword(callee, keyword, version);
    if (parameter != nullptr && parameter->keyword.accepts(keyword, version))
      versions = {versions ? versions->first : version, version};
  }
  return versions;
}

// The dotted and the subscripted names of some text, and its keywords.
class Words {
 public:
  // A name or a keyword that not every version has.
  using Spelling = std::tuple<std::string_view, Version, Version>;

  // `is_comment` tells whether the `#` at an offset starts one.
  template <typename Predicate>
  Words(std::string_view text, size_t at, Predicate is_comment) {
    std::vector<std::string_view> callees{{}};
    std::string_view word;
    char previous = 0;
    while (at < text.size()) {
      const char byte = text[at];
      if (is_in_dotted_name(byte)) {
        const size_t begin = at;
        at = grammar::end_of_name(text, at);
        const bool has_dot = grammar::byte_at(text, at) == '.';
        if (has_dot) at += word_length(text.substr(at));
        word = text.substr(begin, at - begin);
        const char next = grammar::byte_at(text, at);
        if (next == '=' && (previous == ',' || previous == '(') &&
            grammar::byte_at(text, at + 1) != '=') {
          keywords[{callees.back(), word}] = true;
        } else if (next == '[' || has_dot) {
          names[word] = true;
        }
      } else if (byte == '#' && is_comment(static_cast<uint32_t>(at))) {
        at = text.find_first_of("\r\n", at);
        continue;
      } else if (byte == '"' && text.substr(at).starts_with(R"(""")")) {
        at = std::min(text.find(R"(""")", at + 3), text.size()) + 3;
      } else {
        if (byte == '(') callees.push_back(is_in_dotted_name(previous) ? word : "");
        if (byte == ')' && callees.size() > 1) callees.pop_back();
        ++at;
      }
      if (static_cast<unsigned char>(byte) > ' ') previous = byte;
    }
  }

  void add_spellings(const Aliases& aliases, std::set<Spelling>& spellings) const {
    const auto add = [&](std::string_view word, std::optional<ir::Versions> versions) {
      if (versions && (versions->first > ir::oldest_version || versions->last < ir::newest_version))
        spellings.emplace(word, versions->first, versions->last);
    };
    for (const auto& [name, is_there] : names)
      add(name, versions_of_name(with_letter(name, aliases)));
    for (const auto& [call, is_there] : keywords) {
      const auto& [callee, keyword] = call;
      add(keyword, versions_of_keyword(with_letter(callee, aliases), keyword));
    }
  }

  ir::HashMap<std::string_view, bool> names;
  // Each after its callee.
  ir::HashMap<std::pair<std::string_view, std::string_view>, bool> keywords;
};

// The scripts' text, in which markers are looked for. One pass collects its dotted names and its
// keywords, so that a marker costs a search only if its first word is there.
class ScriptText {
 public:
  ScriptText(const grammar::Document& document, std::span<const Script> scripts)
      : document_(document), scripts_(scripts) {
    for (const Script& script : scripts) collect_words(script);
  }

  bool has(std::string_view marker) const {
    const std::string_view inside = marker.substr(marker.starts_with('"') ? 1 : 0);
    const size_t length = word_length(inside);
    const bool is_keyword = length < inside.size() && inside[length] == '=';
    const std::string_view word = inside.substr(0, length + (is_keyword ? 1 : 0));
    if (!words_.contains(word)) return false;
    return word == marker || std::ranges::any_of(scripts_, [&](const Script& script) {
             return stands_in(script, with_alias(marker, script.aliases));
           });
  }

  std::set<Words::Spelling> spellings;

 private:
  static grammar::Range range_of(const Script& script) {
    return {script.definition.decorators().front().range().begin,
            script.definition.range_with_body().end};
  }

  void collect_words(const Script& script) {
    const grammar::Range range = range_of(script);
    const Words words(document_.text().substr(0, range.end), range.begin,
                      [&](uint32_t offset) { return is_in_comment(offset); });
    words.add_spellings(script.aliases, spellings);
    for (const auto& [name, is_there] : words.names)
      words_.insert(with_letter(name, script.aliases));
    for (const auto& [call, is_there] : words.keywords)
      words_.insert(std::string(call.second) + '=');
  }

  bool stands_in(const Script& script, std::string_view spelled) const {
    const grammar::Range range = range_of(script);
    const std::string_view text = document_.text().substr(0, range.end);
    for (size_t at = python::find_word(text, spelled, range.begin); at != std::string_view::npos;
         at = python::find_word(text, spelled, at + 1)) {
      if (!is_in_comment(static_cast<uint32_t>(at))) return true;
    }
    return false;
  }

  bool is_in_comment(uint32_t offset) const {
    const auto comments = document_.comments();
    const auto next = std::ranges::upper_bound(comments, offset, {}, &grammar::Range::end);
    return next != comments.end() && next->begin <= offset;
  }

  const grammar::Document& document_;
  std::span<const Script> scripts_;
  std::set<std::string, std::less<>> words_;
};

void vote_on_import(std::string_view text, Votes& votes) {
  if (!has_word(text, "tvm")) return;
  if (has_word(text, "tir") && !has_word(text, "as tir")) votes.add(until(Version::v23));
  if (has_word(text, "tirx")) votes.add(since(Version::v24));
}

void vote_on_header(const grammar::Document& document, bool is_printed, Votes& votes) {
  for (const grammar::Range range : python::commented_imports(document)) {
    const std::string text = document.slice(range);
    vote_on_import(text, votes);
    if (!has_word(text, "tirx")) continue;
    const bool has_axis = has_word(document.text(), "# from tvm.tirx.layout import Axis");
    votes.add(has_axis ? since(Version::v25) : until(Version::v24));
  }
  for (const grammar::Statement statement : document.body()) {
    const std::string_view text = statement.line().text();
    if (python::is_import(statement)) vote_on_import(text, votes);
    if (is_printed && has_word(text, "TypeVar(")) votes.add(since(Version::v27));
  }
}

// From 0.27 a dump quotes only compound dimensions, and then has `TypeVar` lines, which count more.
bool has_quoted_dimension(grammar::Statement statement) {
  if (statement.header() != grammar::Kind::function_definition) return false;
  const std::string_view text = statement.line().text();
  for (const std::string_view opening : {".Tensor((", ".Shape(["}) {
    for (size_t at = text.find(opening); at != text.npos; at = text.find(opening, at + 1)) {
      const size_t end = text.find_first_of("\")]", at);
      if (end != text.npos && text[end] == '"') return true;
    }
  }
  return false;
}

bool has_quoted_dimension(const Script& script) {
  for (const grammar::Statement member : script.definition.body()) {
    if (has_quoted_dimension(member)) return true;
  }
  return has_quoted_dimension(script.definition);
}

Votes vote(const grammar::Document& document, std::span<const Script> scripts) {
  Votes votes;
  const bool is_printed = is_dump(document);
  vote_on_header(document, is_printed, votes);
  const ScriptText text(document, scripts);
  for (const Marker& marker : markers) {
    if ((is_printed || marker.is_pasted || !marker.is_printed_only) && text.has(marker.text)) {
      votes.add(marker.versions, marker.is_printed_only);
    }
  }
  for (const Script& script : scripts) {
    if (is_printed && has_quoted_dimension(script)) votes.add(until(Version::v26), true);
  }
  for (const auto& [word, first, last] : text.spellings) votes.add({first, last});
  if (text.has("T.sblock") && !text.has("s_tir=") && !text.has("check_well_formed=")) {
    votes.add({Version::v24, Version::v24});
  }
  return votes;
}

bool has_silent_spelling(std::string_view text, ir::Version version) {
  const auto has = [&](std::string_view part) { return grammar::has_part(text, part); };
  if (grammar::find_any_byte(text, 0, '"', '\'') == text.size()) return false;
  const bool has_key = has("tir.") && (has("\"tir.") || has("'tir."));
  const bool has_void =
      has("void") && (has("'void'") || has("type=\"void\"") || has(", \"void\")"));
  return (has_key && version >= ir::Version::v24) || (has_void && version >= ir::Version::v26);
}

}  // namespace

uint32_t count_silent_spellings(const grammar::Document& document, grammar::Range statements,
                                ir::Version version) {
  uint32_t count = 0;
  for (uint32_t index = statements.begin; index < statements.end; ++index) {
    count += has_silent_spelling(grammar::Statement(&document, index).line().text(), version);
  }
  return count;
}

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
  std::set<Words::Spelling> spellings;
  Words(statement.line().text(), 0, [](uint32_t) {
    return false;
  }).add_spellings(aliases, spellings);
  for (const auto& [word, first, last] : spellings)
    marks.insert(marks.end(), {word, ir::to_string(first), ir::to_string(last)});
  for (const std::string_view mark : {"s_tir=", "check_well_formed=", "#", R"(""")"})
    look_for(mark);
  if (has_quoted_dimension(statement)) marks.emplace_back("a quoted dimension");
  return marks;
}

ir::Versions versions_spelled(const grammar::Document& document, std::span<const Script> scripts) {
  return vote(document, scripts).possible();
}

}  // namespace tvmscript::analysis
