// Lines up the IR of two functions, and then the text of what was left over.
#include "server/dumps/statement_diff.h"

#include <algorithm>
#include <unordered_map>

#include "ir/structure.h"
#include "server/text/diff.h"
#include "server/text/unicode.h"

namespace tvmscript::server::dumps {
namespace {

using grammar::Kind;
using grammar::Statement;

// What one statement of the IR holds itself, without those under it.
struct Piece {
  const grammar::Line* line = nullptr;
  // Variables are left out, since one more declaration would change the numbers of all later ones.
  std::string structure;
  std::vector<const void*> variables;
};

class PieceWriter : public ir::StructureWriter {
 public:
  explicit PieceWriter(const Member& member) : StructureWriter(member.translation) {
    write(*member.function);
    leave();
  }

  std::vector<Piece> pieces;

 private:
  void enter(grammar::Span statement) override {
    leave();
    pieces.push_back({statement.line});
    is_inside_ = true;
  }

  void leave() override {
    if (is_inside_) pieces.back().structure = bytes;
    bytes.clear();
    is_inside_ = false;
  }

  bool write_identity(const void* node) override {
    const size_t size = bytes.size();
    const bool is_new = StructureWriter::write_identity(node);
    bytes.resize(size);
    if (is_inside_) pieces.back().variables.push_back(node);
    return is_new;
  }

  bool is_inside_ = false;
};

struct Entry {
  Statement statement;
  int depth = 0;
  size_t owner = 0;  // the header that it stands under
  std::string spelling;
  bool has_piece = false;
  bool is_suspect = false;
};

// The statements of a function in text order, and the pieces of its IR.
class Listing {
 public:
  explicit Listing(const ComparedFunction& function)
      : pieces(PieceWriter(function.member).pieces), function_(function) {
    const Statement definition = function.member.definition;
    header_ = definition.index() - definition.first_decorator().index();
    for (const Statement decorator : definition.decorators()) add(decorator, 0, header_);
    add(definition, 0, header_);
    for (const Piece& piece : pieces) entry_of(piece).has_piece = true;
  }

  // A piece from a macro, or one that TVM adds, counts as the header's.
  Entry& entry_of(const Piece& piece) {
    const auto found = indices_.find(piece.line);
    return entries[found != indices_.end() ? found->second : header_];
  }

  // Axes, regions and buffers are written under a block or a function, and are part of its IR.
  void suspect_declarations() {
    const bool is_relax = function_.member.relax() != nullptr;
    for (Entry& entry : entries)
      entry.is_suspect |= !entry.has_piece && (is_relax || entries[entry.owner].is_suspect);
  }

  std::vector<SourceLine> suspects(size_t begin, size_t end) const {
    std::vector<SourceLine> lines;
    for (const Entry& entry : std::span(entries).subspan(begin, end - begin)) {
      if (!entry.is_suspect) continue;
      lines.push_back({function_.dump.line(entry.statement.range().begin),
                       one_line(entry.statement.line().text()), entry.depth});
    }
    return lines;
  }

  std::vector<Piece> pieces;
  std::vector<Entry> entries;

 private:
  void add(Statement statement, int depth, size_t owner) {
    const grammar::Node node = statement.node();
    // The report has the attributes by name.
    if (node.is(Kind::expression_statement) && node.value().is(Kind::call) &&
        node.value().callee().text().ends_with(".func_attr")) {
      return;
    }
    const size_t index = entries.size();
    indices_[&statement.line()] = index;
    std::string& spelling = entries.emplace_back(Entry{statement, depth, owner}).spelling;
    const auto keep = [](std::string_view name) { return std::string(name); };
    const bool is_binding = node.is(Kind::assignment) || node.is(Kind::annotated_assignment);
    if (is_binding && function_.member.relax() != nullptr) {
      spell(node.target(), keep, spelling);
      spell(node.value(), keep, spelling);
    } else {
      spell(node, keep, spelling);
    }
    for (const Statement inner : statement.body()) add(inner, depth + 1, index);
  }

  const ComparedFunction& function_;
  std::unordered_map<const grammar::Line*, size_t> indices_;
  size_t header_ = 0;
};

template <typename Items, typename Key>
std::vector<Change> changes_by(const Items& before, const Items& after, Key key) {
  std::vector<std::string> keys;
  keys.reserve(before.size() + after.size());
  for (const auto& item : before) keys.push_back(key(item, true));
  for (const auto& item : after) keys.push_back(key(item, false));
  const auto middle = keys.begin() + std::ssize(before);
  return changes_between({keys.begin(), middle}, {middle, keys.end()});
}

// Marks the statements whose IR has no counterpart.
class PieceMatcher {
 public:
  PieceMatcher(Listing& before, Listing& after) : before_(before), after_(after) {}

  // Text goes first, as it tells apart such statements as two allocations of one shape.
  void match() { match({0, before_.pieces.size(), 0, after_.pieces.size()}, true); }

 private:
  void match(const Change& part, bool uses_text) {
    const auto key = [&](const Piece& piece, bool is_old) {
      return uses_text ? piece.structure + (is_old ? before_ : after_).entry_of(piece).spelling
                       : piece.structure;
    };
    size_t old = part.old_begin, now = part.new_begin;
    for (const Change& change :
         changes_by(std::span(before_.pieces).subspan(old, part.old_end - old),
                    std::span(after_.pieces).subspan(now, part.new_end - now), key)) {
      while (old < part.old_begin + change.old_begin) pair(old++, now++);
      const Change rest{old, part.old_begin + change.old_end, now, part.new_begin + change.new_end};
      if (uses_text) {
        match(rest, false);
      } else {
        suspect(rest);
      }
      old = rest.old_end, now = rest.new_end;
    }
    while (old < part.old_end) pair(old++, now++);
  }

  void suspect(const Change& part) {
    for (size_t old = part.old_begin; old < part.old_end; ++old)
      before_.entry_of(before_.pieces[old]).is_suspect = true;
    for (size_t now = part.new_begin; now < part.new_end; ++now)
      after_.entry_of(after_.pieces[now]).is_suspect = true;
  }

  // Two pieces of one structure still differ if they use variables that are paired otherwise.
  void pair(size_t old, size_t now) {
    const std::vector<const void*>& olds = before_.pieces[old].variables;
    const std::vector<const void*>& news = after_.pieces[now].variables;
    bool agrees = olds.size() == news.size();
    for (size_t i = 0; agrees && i < olds.size(); ++i) {
      if (!forward_.contains(olds[i]) && backward_.try_emplace(news[i], olds[i]).second)
        forward_[olds[i]] = news[i];
      const auto partner = forward_.find(olds[i]);
      agrees = partner != forward_.end() && partner->second == news[i];
    }
    if (!agrees) suspect({old, old + 1, now, now + 1});
  }

  Listing& before_;
  Listing& after_;
  std::unordered_map<const void*, const void*> forward_, backward_;
};

std::vector<Hunk> hunks_of(const Listing& before, const Listing& after, bool counts_depth) {
  const auto key = [&](const Entry& entry, bool) {
    return counts_depth ? entry.spelling + std::to_string(entry.depth) : entry.spelling;
  };
  std::vector<Hunk> hunks;
  for (const Change& change : changes_by(before.entries, after.entries, key)) {
    Hunk hunk{before.suspects(change.old_begin, change.old_end),
              after.suspects(change.new_begin, change.new_end)};
    if (!hunk.before.empty() || !hunk.after.empty()) hunks.push_back(std::move(hunk));
  }
  return hunks;
}

}  // namespace

std::vector<Hunk> changed_statements(const ComparedFunction& before,
                                     const ComparedFunction& after) {
  Listing old(before), now(after);
  if (!before.is_partly_read && !after.is_partly_read) {
    PieceMatcher(old, now).match();
    old.suspect_declarations();
    now.suspect_declarations();
    if (std::vector<Hunk> hunks = hunks_of(old, now, false); !hunks.empty()) return hunks;
  }
  // The IR has gaps, or the same statements are nested or named in another way.
  for (Listing* listing : {&old, &now}) {
    for (Entry& entry : listing->entries) entry.is_suspect = true;
  }
  std::vector<Hunk> hunks = hunks_of(old, now, false);
  return hunks.empty() ? hunks_of(old, now, true) : hunks;
}

std::string one_line(std::string_view text) {
  constexpr size_t widest = 400;
  const std::string_view shown = first_characters(text, widest);
  std::string line;
  for (size_t at = 0; at < shown.size();) {
    const size_t end = std::min(shown.find_first_of("\r\n", at), shown.size());
    line += shown.substr(at, end - at);
    at = std::min(shown.find_first_not_of(" \t\r\n", end), shown.size());
    if (at == shown.size() || line.ends_with('(') || line.ends_with('[')) continue;
    if (shown[at] != ')' && shown[at] != ']') {
      line += ' ';
    } else if (line.ends_with(',')) {
      line.pop_back();
    }
  }
  return shown.size() < text.size() ? line + "..." : line;
}

}  // namespace tvmscript::server::dumps
