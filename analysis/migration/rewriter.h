// What the rules of migration share: where they stand, what names mean, and the edits so far.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/core/value.h"
#include "analysis/migration/migration.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::migration {

using grammar::Kind;
using grammar::Node;
using grammar::Range;
using grammar::Statement;
using ir::Version;
using python::is_one_of;
using enum Change::Kind;

// What may stand between two tokens of a logical line.
constexpr std::string_view blanks = " \t\r\n\\";

// New text for the uses of a variable, until it is bound again.
struct Substitution {
  std::string text;
  size_t change = 0;
};

// What holds in one block of statements.
struct Place {
  enum class Language : uint8_t { host, module, relax, kernel };

  Language language = Language::host;
  ir::Versions source;
  bool is_dated = false;  // `source` comes from this function, not from the file
  Statement module;
  Statement function;
  // Each imported name with its path: "T", "R.nn", "tvm.relax".
  std::map<std::string, std::string, std::less<>> imports;
  std::map<std::string_view, Substitution> substitutions;

  bool is_host() const { return language == Language::host; }
  bool is_relax() const { return language == Language::relax; }
  bool is_kernel() const { return language == Language::kernel; }
};

class Rewriter {
 public:
  Rewriter(const std::shared_ptr<const grammar::Document>& document, const Options& options,
           Version target)
      : document(*document), target(target), shared_document_(document), options_(options) {}

  const grammar::Document& document;
  const Version target;
  Place place;

  // Versions.

  bool reaches(Version version) const { return target >= version; }
  // Whether the text is from before `version`, and moves past it. If that cannot be told, this
  // reports `message` as an obstacle and gives false.
  bool crosses(Version version, Node where, std::string_view message);
  bool may_cross(Version version) const { return reaches(version) && place.source.first < version; }

  // Names.

  // "T.axis.remap" or "tvm.relax.Var", however it was imported. Empty for anything else.
  std::string path_of(Node node) const;
  // How to write `dialect`, which is "I", "R" or "T". Imports it if need be; empty if that fails.
  std::string alias_of(std::string_view dialect);
  // What the variable was worth in the last version before `version` that the text may be from.
  Value value_before(Version version, Node name);

  // Whether the definition, or a statement under it, binds `name`. No definition means the file.
  bool binds(Statement definition, std::string_view name);
  // The definition of that name in the class `module`.
  Statement member_of(Statement module, std::string_view name);
  // Whether the class `module` has a call such as `cls.name(...)`.
  bool calls(Statement module, std::string_view name);

  // Text.

  Range range(Node node) const;  // with its parentheses
  std::string_view line_end() const;
  // With the edits inside it, for a rule that goes on to replace or move it.
  std::string text(Range range) const;
  std::string text(Node node) const { return text(range(node)); }
  uint32_t line_at(uint32_t offset) const;
  // Whether a physical line goes on with a string, so that its blanks are text.
  bool starts_in_string(uint32_t line) const;

  // Changes. Edits belong to the latest one, and take the place of those inside their range.

  size_t change(Change::Kind kind, Node where, std::string message);
  void resume(size_t change) { current_ = change; }
  void refuse(Node where, std::string message);
  void replace(Range range, std::string text);
  void replace(Node node, std::string text) { replace(range(node), std::move(text)); }
  void insert(uint32_t offset, std::string text);
  void remove_argument(Node call, Node argument);
  // Gives the dotted name `node` the path `path`. False if its import hides the part that differs.
  bool respell(Node node, std::string_view path);

  std::vector<Change> finish();

  // Where a missing import of a dialect would go: after this import, or this comment.
  struct ImportSite {
    uint32_t offset = 0;
    std::string prefix;
  };
  std::optional<ImportSite> import_site;

 private:
  struct PendingEdit {
    uint32_t end = 0;
    std::string text;
    size_t change = 0;
  };

  // What a definition holds, gathered once however many of its scripts ask.
  struct Contents {
    std::set<std::string_view> bound;
    std::set<std::string_view> called;
    std::map<std::string_view, Statement> members;

    void add(Statement statement);
  };

  const Contents& contents_of(Statement definition);

  std::shared_ptr<const grammar::Document> shared_document_;
  const Options& options_;
  std::vector<Change> changes_;
  size_t current_ = 0;
  std::multimap<uint32_t, PendingEdit> edits_;
  std::map<Version, std::shared_ptr<const Analysis>> analyses_;
  std::map<std::string, uint32_t, std::less<>> added_imports_;
  std::map<const grammar::Line*, Contents> contents_;
};

// Questions about syntax.

// The argument at `position`, else the value of `keyword`.
Node argument_of(Node call, size_t position, std::string_view keyword);
// The whole `keyword=value`.
Node keyword_of(Node call, std::string_view keyword);
size_t positional_count(Node call);
// The text between the quotes of a plain string, else empty.
std::string_view string_of(Node node);
inline bool is_sequence(Node node) { return node.is(Kind::tuple) || node.is(Kind::list); }

// A dotted path with "I", "R" or "T" for the dialect that it starts with.
std::string with_dialect(std::string path);

}  // namespace tvmscript::analysis::migration
