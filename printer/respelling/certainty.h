// Tells which Relax values surely have the type in TVM that they have here.
#pragma once

#include <unordered_set>

#include "ir/relax.h"

namespace tvmscript::printer {

// A value is in doubt if it derives from an opaque one, or from a variable whose annotation is
// wrong: there TVM goes on with the annotation, and we with the inferred type. The same goes for a
// dimension that inference has clamped, which has many equal forms.
class Certainty {
 public:
  // Give the functions of a script in text order.
  void add(const ir::RelaxFunction& function);

  bool is_certain(const ir::Expression* value) const;
  // Whether the function's signature and result are.
  bool is_certain(const ir::Function& function) const { return !doubted_.contains(&function); }
  // Whether the function was named before its own end. Such a caller sees the declared result.
  bool is_used_early(const ir::Function& function) const { return early_.contains(function.name); }

 private:
  void add(const ir::Body& body);
  void note_uses(const ir::Expression* value);
  bool is_certain(const ir::Attribute& attribute) const;

  std::unordered_set<const void*> doubted_;  // variables and functions
  std::unordered_set<std::string_view> finished_;
  std::unordered_set<std::string_view> early_;
};

}  // namespace tvmscript::printer
