#include "analysis/python/dependencies.h"

#include <algorithm>

#include "analysis/python/bindings.h"
#include "analysis/python/line_words.h"
#include "analysis/python/outline.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::python {

using grammar::Statement;

void Dependencies::add_change(Statement statement) {
  add_header(statement);
  for (Statement around = statement; around; around = around.parent()) add_extent(around);
  // A decorator belongs to the definition after it, and a clause decides whether the next one runs.
  const auto leads_on = [](Statement part) {
    return part.header() != grammar::Kind::absent && !is_definition(part);
  };
  for (Statement part = statement; leads_on(part) && (part = part.next_sibling());) {
    add_header(part);
    add_extent(part);
    if (part.header() != grammar::Kind::decorator) break;
  }

  const Statement parent = statement.parent();
  if (parent && parent.header() == grammar::Kind::class_definition) {
    add_members(parent);
    const grammar::Kind header = statement.header();
    if (header != grammar::Kind::function_definition && header != grammar::Kind::decorator) {
      add_class_statements(parent);
    }
  }
  if (!is_in_script(statement)) add_host_code();

  const Statement owner = owner_of(statement);
  // A broken line may bind any name that it has.
  const bool is_broken = statement.line().error().has_value();
  for (const std::string_view word : words_of(statement.line())) {
    add_word(word);
    if (is_broken) add_name(owner, word);
  }
  for (const grammar::Node name : bound_names(statement.node())) add_name(owner, name.text());
}

void Dependencies::add(Kind kind, Statement statement, std::string_view text) {
  const auto line = reinterpret_cast<uintptr_t>(line_of(statement));
  constexpr size_t usual_count = 32;
  if (keys_.empty()) keys_.reserve(usual_count);
  keys_.push_back((line + static_cast<uint64_t>(kind)) * 0x9E3779B97F4A7C15U +
                  ir::QuickHash()(text));
  has_words_ |= kind == Kind::word;
  has_host_code_ |= kind == Kind::host_code;
}

void Dependencies::add_all(const Dependencies& other) {
  std::vector<uint64_t> both;
  both.reserve(std::max(keys_.size(), other.keys_.size()));
  std::ranges::set_union(keys_, other.keys_, std::back_inserter(both));
  keys_ = std::move(both);
  has_words_ |= other.has_words_;
  has_host_code_ |= other.has_host_code_;
}

void Dependencies::sort() {
  std::ranges::sort(keys_);
  keys_.erase(std::ranges::unique(keys_).begin(), keys_.end());
}

bool Dependencies::meets(const Dependencies& other) const {
  const bool is_smaller = keys_.size() < other.keys_.size();
  const std::vector<uint64_t>& many = is_smaller ? other.keys_ : keys_;
  return std::ranges::any_of(is_smaller ? keys_ : other.keys_,
                             [&](uint64_t key) { return std::ranges::binary_search(many, key); });
}

}  // namespace tvmscript::analysis::python
