// Names and what they are bound to.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/core/value.h"
#include "grammar/span.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {

// One binding of a name. Binding the name again makes another.
struct Definition {
  std::string_view name;
  grammar::Span span;
  Value value;
  mutable uint32_t use_count = 0;
};

// Made with `Arena::make`, since macros and helpers keep the scope that they were defined in.
class Scope {
 public:
  explicit Scope(Scope* parent) : parent_(parent) {}
  virtual ~Scope() = default;

  Scope* parent() const { return parent_; }
  void add(Definition* definition);
  void remove(std::string_view name) { definitions_.erase(name); }
  const ir::HashMap<std::string_view, Definition*>& definitions() const { return definitions_; }
  // Those that a later definition of the same name has replaced, oldest first.
  const std::vector<Definition*>& replaced() const { return replaced_; }

  // A name's way out through the scopes of a kernel is long, and one test of a bit rules most out.
  static uint64_t bit_of(std::string_view name) {
    return name.empty() ? 1 : uint64_t{1} << (name.front() + name.back() * 5U + name.size()) % 64;
  }
  bool may_have(uint64_t bit) const { return (name_bits_ & bit) != 0; }

  // In this scope alone. A scope of host Python works its definitions out when first asked.
  virtual Definition* find_local(Context& context, std::string_view name);
  virtual void collect_names(std::vector<std::string_view>& names) const;
  virtual bool is_host() const { return false; }

 protected:
  // For a scope that finds names which were never added.
  void allow_any_name() { name_bits_ = UINT64_MAX; }

 private:
  Scope* parent_;
  uint64_t name_bits_ = 0;
  ir::HashMap<std::string_view, Definition*> definitions_;
  std::vector<Definition*> replaced_;
};

}  // namespace tvmscript::analysis
