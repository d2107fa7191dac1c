// What the names of a whole file stand for, as far as its syntax shows: which import each comes
// from, and whether an object is TVM's.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grammar/document.h"

namespace tvmscript::analysis::migration {

struct Variable;

struct Binding {
  const Variable* variable = nullptr;
  grammar::Statement statement;
  grammar::Node source;  // an import's alias, a parameter, or the expression that gives the value
  std::string path;  // what an import binds: `a` for `import a.b`, and `a` for `from a import *`

  bool is_import() const { return !path.empty(); }
};

// One name in one scope.
struct Variable {
  std::string_view name;
  std::vector<Binding> bindings;  // in text order
};

enum class Origin : uint8_t {
  tvm,
  derived,  // of the file's own subclass of a class of TVM
  other,
  unknown,
};

// What a dotted name means. It has no root unless the name comes from an import of TVM.
struct Resolved {
  const Binding* root = nullptr;
  std::string path;
};

class HostNames {
 public:
  explicit HostNames(const grammar::Document& document);
  HostNames(const HostNames&) = delete;
  HostNames& operator=(const HostNames&) = delete;

  // The binding that `name` most nearly follows in `place`. Null if nothing binds it.
  const Binding* find(std::string_view name, grammar::Statement place) const;
  Resolved resolve(std::string_view dotted_name, grammar::Statement place) const;
  Resolved resolve(grammar::Node node, grammar::Statement place) const;
  Origin origin_of(grammar::Node node, grammar::Statement place, int depth = 0) const;
  // The function or the attribute that gave the value, or the list that it is an item of.
  std::string_view giver_of(grammar::Node node, grammar::Statement place) const;

  bool imports_tvm() const { return imports_tvm_; }
  // Both in text order.
  const std::vector<const Binding*>& imports() const { return imports_; }
  const std::vector<const Binding*>& star_imports() const { return star_imports_; }
  // In any scope.
  const std::vector<const Variable*>& variables_named(std::string_view name) const;
  bool is_mentioned(std::string_view name) const { return mentioned_.contains(name); }
  // Outside imports.
  size_t mention_count(std::string_view name) const {
    return is_mentioned(name) ? mentioned_.at(name) : 0;
  }
  // Whether the name is reached in a way that renaming would miss, as through `__all__`.
  bool is_pinned(std::string_view name) const { return pinned_.contains(name); }
  // Whether the file gives some object an attribute or a method of that name.
  bool defines_member(std::string_view name) const { return members_.contains(name); }

 private:
  using Key = std::pair<uint32_t, std::string_view>;

  void read(grammar::Statement statement);
  void read_expressions(grammar::Statement statement);
  void bind(grammar::Statement owner, std::string_view name, Binding binding);
  Origin origin_of_binding(const Binding& binding, int depth) const;
  Origin origin_of_annotation(grammar::Node annotation, grammar::Statement place, int depth) const;
  Origin origin_of_definition(grammar::Statement definition, int depth) const;
  Origin origin_of_call(grammar::Node call, grammar::Statement place, int depth) const;

  std::map<Key, Variable> variables_;  // by scope
  std::map<std::string_view, std::vector<const Variable*>> by_name_;
  std::set<Key> globals_;  // by scope
  // Of lambdas and comprehensions, by statement, each with its iterable if it has just one.
  std::map<Key, grammar::Node> inline_names_;
  std::set<const Variable*> schedules_;
  std::map<std::string_view, Binding> members_;
  std::map<uint32_t, grammar::Statement> first_returns_;
  std::map<std::string_view, size_t> mentioned_;
  std::set<std::string_view> pinned_;
  std::vector<std::pair<std::string_view, grammar::Statement>> scheduled_;
  std::vector<const Binding*> imports_;
  std::vector<const Binding*> star_imports_;
  Binding opaque_;
  bool imports_tvm_ = false;
};

// A number for the scope of a function or a class, or for the file if `owner` is false.
inline uint32_t scope_of(grammar::Statement owner) { return owner ? owner.index() + 1 : 0; }

// A dotted name without the blanks that may stand in it.
std::string dotted(grammar::Node node);

}  // namespace tvmscript::analysis::migration
