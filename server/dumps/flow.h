// The data flow of a Relax function: which value is made from which.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/dumps/dump.h"

namespace tvmscript::server::dumps {

// A parameter, a binding or the `return`. Steps are known by their index in the flow.
struct Step {
  const ir::Expression* variable = nullptr;  // null for the `return`
  const ir::Expression* value = nullptr;     // null for a parameter
  const ir::Binding* binding = nullptr;
  const ir::Type* type = nullptr;
  grammar::Span span;
  // The steps of an `if`'s branches, or of a local function, come just before its own, from here.
  int first = 0;
  bool is_nested = false;
  // In the order of the operands, with repeats. After them come the calls that filled them.
  std::vector<int> inputs;
  size_t operand_count = 0;  // the inputs before those calls
  std::vector<int> users;

  bool is_parameter() const { return value == nullptr; }
  // The function, of the module or extern, that it calls. Else null.
  const ir::Expression* callee() const;
  // "R.matmul", "R.call_tir", "call", "tuple", "parameter".
  std::string operation() const;
  // What it calls, as in "cls.matmul1", or else its operation.
  std::string title() const;
};

class Flow {
 public:
  // `member` is a Relax function.
  explicit Flow(const Member& member);

  const Member& member() const { return member_; }
  int size() const { return static_cast<int>(steps_.size()); }
  const Step& operator[](int index) const { return steps_[index]; }
  const std::vector<Step>& steps() const { return steps_; }
  int parameter_count() const { return static_cast<int>(member_.relax()->parameters.size()); }
  size_t binding_count() const { return binding_count_; }

  // The step that defines a variable, or a scalar that stands for one.
  std::optional<int> find(const void* variable) const;
  // A temporary has the name that TVM would give it.
  std::string_view name(int index) const;

 private:
  void add_function(const ir::RelaxFunction& function, bool is_nested);
  void add_body(const ir::Body& body, bool is_nested);
  void add_binding(const ir::Binding& binding, bool is_nested);
  void add(Step step);
  void read(const void* variable, Step& step) const;
  void read_value(const ir::Expression* value, Step& step);
  void read_type(const ir::Type* type, Step& step) const;
  void read_scalar(const ir::Scalar* scalar, Step& step) const;
  void read_names(grammar::Node node, Step& step);
  void follow_destinations(Step& step);

  const Member& member_;
  std::vector<Step> steps_;
  std::unordered_map<const void*, int> indices_;
  std::unordered_map<const ir::Expression*, std::string> temporaries_;
  // For an allocated tensor, the call that wrote it.
  std::unordered_map<int, int> writers_;
  // The latest step of each name among the first `named_count_`.
  std::unordered_map<std::string_view, int> named_;
  int named_count_ = 0;
  size_t binding_count_ = 0;
  bool has_scalars_ = false;
};

// Whether only its syntax tells what it does.
bool is_unread(const ir::Expression* value);

// The syntax that a span covers.
grammar::Node node_of(grammar::Span span);

// The Relax function of that name. Throws a `Failure` that lists them if there is none.
const Member& relax_function(const Dump& dump, std::string_view name);

struct Found {
  Flow flow;
  std::vector<int> steps;
};

// The variables of these names in `function`; without one, in `main` or else in the only function
// that has the first. Throws a `Failure` for a name that is not there.
Found find_variables(const Dump& dump, const std::vector<std::string>& names,
                     std::string_view function);

}  // namespace tvmscript::server::dumps
