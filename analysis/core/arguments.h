// The binder: from the arguments of a call to the parameters of a signature, as Python does it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/core/signature.h"

namespace tvmscript::analysis {

// An argument where the call has it. Both are null for a parameter that the call leaves out.
struct GivenArgument {
  const Value* value = nullptr;
  const grammar::Node* node = nullptr;
};

// It refers to the call and the signature, which must outlive it.
class Arguments {
 public:
  // Reports the first argument that is surplus, unknown, repeated or missing, and gives nothing
  // then.
  static std::optional<Arguments> bind(Context& context, const Call& call,
                                       const Signature& signature, std::string_view name = {});
  // The same, without a report.
  static std::optional<Arguments> match(ir::Version version, const Call& call,
                                        const Signature& signature, std::string_view name = {});

  const Call& call;
  const Signature& signature;
  std::string_view name;          // of the declaration
  std::span<const Operand> rest;  // of `*name`
  std::vector<Keyword> options;   // of `**name`

  grammar::Span span() const { return call.node.span(); }

  // By the parameter's place or name in the signature. One that is left out has its default, or
  // None, and the call's node. It is opaque if an opaque `*args` or `**options` may hold it.
  Operand operator[](size_t index) const;
  Operand operator[](std::string_view parameter) const { return (*this)[index_of(parameter)]; }
  // Written out, even as None.
  bool is_given(size_t index) const { return index < size() && given_[index].value != nullptr; }
  bool names(std::string_view parameter) const { return is_given(index_of(parameter)); }
  // Written out, or possibly so, and not None.
  bool has(std::string_view parameter) const;

  // As if the call had `argument`, which must outlive this.
  void set(std::string_view parameter, const Operand& argument);

 private:
  Arguments(const Call& call, const Signature& signature, std::string_view name)
      : call(call), signature(signature), name(name) {}

  size_t size() const { return signature.parameters.size(); }
  size_t index_of(std::string_view parameter) const;  // `size()` if there is none

  std::array<GivenArgument, Signature::most_parameters> given_;
};

// A parameter of the user's own function, or a field in the constructor that Python generates.
struct WrittenParameter {
  std::string_view name;
  Parameter::Kind kind = Parameter::Kind::ordinary;
  bool has_default = false;
  bool is_positional_only = false;
  grammar::Node name_node;  // if it is known
};

// It refers to the call, which must outlive it.
struct WrittenArguments {
  // Reports as `Arguments::bind` does, in the same words.
  static std::optional<WrittenArguments> bind(Context& context, const Call& call,
                                              std::span<const WrittenParameter> parameters,
                                              std::string_view callee);

  std::vector<GivenArgument> given;  // by the parameter's place
  std::span<const Operand> rest;
  std::vector<Keyword> options;
};

// Of its name, or of its value for an item of `**options`.
grammar::Span keyword_span(const Keyword& keyword);

}  // namespace tvmscript::analysis
