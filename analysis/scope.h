// Names and what they are bound to.
#pragma once

#include <string_view>
#include <unordered_map>

#include "analysis/value.h"
#include "grammar/span.h"

namespace tvmscript::analysis {

// One binding of a name. Binding the name again makes another.
struct Definition {
  std::string_view name;
  grammar::Span span;
  Value value;
  mutable bool is_used = false;
};

// Made with `Arena::make`, since macros and helpers keep the scope that they were defined in.
class Scope {
 public:
  explicit Scope(Scope* parent) : parent_(parent) {}
  virtual ~Scope() = default;

  Scope* parent() const { return parent_; }
  void add(Definition* definition) { definitions_[definition->name] = definition; }
  void remove(std::string_view name) { definitions_.erase(name); }
  const std::unordered_map<std::string_view, Definition*>& definitions() const {
    return definitions_;
  }

  // In this scope alone. A scope of host Python works its definitions out when first asked.
  virtual Definition* find_local(Context& context, std::string_view name);
  virtual bool is_host() const { return false; }

 private:
  Scope* parent_;
  std::unordered_map<std::string_view, Definition*> definitions_;
};

}  // namespace tvmscript::analysis
