#include "analysis/core/arguments.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/core/context.h"
#include "analysis/core/rules.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {
namespace {

// What NumPy, PyTorch and the parts of TVM call one and the same thing.
constexpr std::string_view synonyms[] = {
    "axis, axes, dim, dims",
    "x, data, input, tensor, x1, a",
    "x2, other, y, b",
    "shape, size, sizes, newshape",
    "ndim, rank",
    "epsilon, eps",
    "pool_size, kernel_size",
    "alpha, negative_slope",
    "rate, p",
    "gamma, weight, scale",
    "beta, bias",
    "start, begin",
    "stop, end, extent",
    "step, strides",
    "annotations, attrs, attributes",
    "vdevice, device",
    "align, alignment",
};

// "dtype" and "out_dtype", "scope" and "storage_scope", "val" and "value".
bool is_part_of(std::string_view part, std::string_view whole) {
  constexpr size_t shortest_abbreviation = 3;
  if (whole.size() <= part.size()) return false;
  return (whole.starts_with(part) &&
          (whole[part.size()] == '_' || part.size() >= shortest_abbreviation)) ||
         (whole.ends_with(part) && whole[whole.size() - part.size() - 1] == '_');
}

std::string_view nearest_parameter(std::string_view written,
                                   std::span<const std::string_view> candidates) {
  for (const std::string_view group : synonyms) {
    const std::vector<std::string_view> words = split_items(group);
    if (std::ranges::find(words, written) == words.end()) continue;
    const auto found = std::ranges::find_first_of(candidates, words);
    if (found != candidates.end()) return *found;
  }
  const std::string_view misspelled = nearest_name(written, candidates);
  if (!misspelled.empty()) return misspelled;
  const auto found = std::ranges::find_if(candidates, [&](std::string_view candidate) {
    return is_part_of(written, candidate) || is_part_of(candidate, written);
  });
  return found != candidates.end() ? *found : std::string_view();
}

// The binder reads parameters through either of these two views, so that no call copies a
// signature.

// A parameter that the version lacks takes nothing and is never missing.
struct DeclaredParameters {
  size_t size() const { return signature.parameters.size(); }
  std::string_view keyword(size_t index) const { return at(index).keyword.in(version); }
  grammar::Node name_node(size_t) const { return {}; }
  bool is(size_t index, Parameter::Kind kind) const {
    return at(index).kind == kind && at(index).exists_in(version);
  }
  bool is_required(size_t index) const { return at(index).is_required() && is_named(index); }
  bool is_named(size_t index) const { return at(index).is_named() && at(index).exists_in(version); }
  bool accepts(size_t index, std::string_view written) const {
    return at(index).is_named() && at(index).keyword.accepts(written, version);
  }
  const Parameter* of_other_version(std::string_view written) const {
    return signature.find_keyword(written, version);
  }
  const Parameter& at(size_t index) const { return signature.parameters[index]; }

  const Signature& signature;
  ir::Version version;
};

struct WrittenParameters {
  size_t size() const { return all.size(); }
  std::string_view keyword(size_t index) const { return all[index].name; }
  grammar::Node name_node(size_t index) const { return all[index].name_node; }
  bool is(size_t index, Parameter::Kind kind) const { return all[index].kind == kind; }
  bool is_required(size_t index) const { return takes_one(index) && !all[index].has_default; }
  bool is_named(size_t index) const { return takes_one(index) && !all[index].is_positional_only; }
  bool accepts(size_t index, std::string_view written) const {
    return is_named(index) && all[index].name == written;
  }
  const Parameter* of_other_version(std::string_view) const { return nullptr; }
  bool takes_one(size_t index) const {
    return is(index, Parameter::Kind::ordinary) || is(index, Parameter::Kind::keyword_only);
  }

  std::span<const WrittenParameter> all;
};

template <typename Parameters>
class Binder {
 public:
  // The last three are filled in.
  Binder(const Call& call, Parameters parameters, std::span<GivenArgument> given,
         std::span<const Operand>& rest, std::vector<Keyword>& options)
      : call_(call), parameters_(parameters), given_(given), rest_(rest), options_(options) {}

  // Stops at the first mistake.
  bool match() { return take_positional() && take_keywords() && has_required(); }

  // After `match` has failed.
  void report(Context& context, std::string_view callee) const {
    const auto refuse = [&](grammar::Span where, const std::string& complaint) -> Diagnostic& {
      return context.report(rules::invalid_argument, where,
                            fmt::format("{} {}", callee, complaint));
    };
    if (mistake_ == Mistake::surplus) {
      refuse(call_.positional[culprit_].node.span(),
             fmt::format("takes at most {}, but is given {}",
                         counted(static_cast<int64_t>(culprit_), "positional argument"),
                         call_.positional.size()));
    } else if (mistake_ == Mistake::missing) {
      Diagnostic& diagnostic = refuse(
          call_.node.span(), fmt::format("needs its argument {}", parameters_.keyword(culprit_)));
      if (const grammar::Node name = parameters_.name_node(culprit_))
        diagnostic.note(name.span(), "the parameter is declared here");
    } else if (const Keyword& keyword = call_.keywords[culprit_]; mistake_ == Mistake::repeated) {
      refuse(keyword_span(keyword), fmt::format("is given {} twice", keyword.name));
    } else {
      report_unknown(context, callee, keyword);
    }
  }

 private:
  enum class Mistake : uint8_t { surplus, unknown, repeated, missing };

  bool is_given(size_t index) const { return given_[index].value != nullptr; }

  bool fail(Mistake mistake, size_t culprit) {
    mistake_ = mistake;
    culprit_ = culprit;
    return false;
  }

  bool take_positional() {
    const size_t count = call_.positional.size();
    size_t used = 0;
    for (size_t index = 0; index < parameters_.size() && used < count; ++index) {
      if (parameters_.is(index, Parameter::Kind::ordinary)) {
        const Operand& argument = call_.positional[used++];
        given_[index] = {&argument.value, &argument.node};
      } else if (parameters_.is(index, Parameter::Kind::rest)) {
        rest_ = std::span(call_.positional).subspan(used);
        used = count;
      }
    }
    return used == count || fail(Mistake::surplus, used);
  }

  bool take_keywords() {
    const size_t size = parameters_.size();
    for (size_t position = 0; position < call_.keywords.size(); ++position) {
      const Keyword& keyword = call_.keywords[position];
      size_t index = 0;
      while (index < size && !parameters_.accepts(index, keyword.name)) ++index;
      if (index < size) {
        if (is_given(index)) return fail(Mistake::repeated, position);
        given_[index] = {&keyword.value, &keyword.node};
      } else if (size > 0 && parameters_.is(size - 1, Parameter::Kind::options)) {
        options_.push_back(keyword);
      } else {
        return fail(Mistake::unknown, position);
      }
    }
    return true;
  }

  bool has_required() {
    for (size_t index = 0; index < parameters_.size() && !call_.is_open; ++index) {
      if (!is_given(index) && parameters_.is_required(index)) return fail(Mistake::missing, index);
    }
    return true;
  }

  // Names the parameter that `keyword` most likely means, and offers it as a fix.
  void report_unknown(Context& context, std::string_view callee, const Keyword& keyword) const {
    const grammar::Span span = keyword_span(keyword);
    const Parameter* other = parameters_.of_other_version(keyword.name);
    if (other != nullptr &&
        report_other_version(context, other->keyword, keyword.name, span, keyword.name_node)) {
      return;
    }
    std::vector<std::string_view> keywords, unused;
    for (size_t index = 0; index < parameters_.size(); ++index) {
      if (!parameters_.is_named(index)) continue;
      keywords.push_back(parameters_.keyword(index));
      // The fix must not give an argument twice.
      if (!is_given(index) && !call_.find(keywords.back())) unused.push_back(keywords.back());
    }
    Diagnostic& diagnostic = context.report(
        rules::unknown_keyword, span, fmt::format("{} has no keyword {}", callee, keyword.name));
    const std::string_view nearest = nearest_parameter(keyword.name, unused);
    if (nearest.empty()) {
      if (!keywords.empty())
        diagnostic.message += fmt::format("; it has {}", fmt::join(keywords, ", "));
      return;
    }
    diagnostic.message += fmt::format("; did you mean {}?", nearest);
    if (keyword.name_node)
      diagnostic.fix(fmt::format("Change to {}", nearest), {span, std::string(nearest)});
  }

  const Call& call_;
  Parameters parameters_;
  std::span<GivenArgument> given_;
  std::span<const Operand>& rest_;
  std::vector<Keyword>& options_;
  Mistake mistake_ = Mistake::surplus;
  size_t culprit_ = 0;  // the positional argument, the keyword, or the missing parameter
};

}  // namespace

grammar::Span keyword_span(const Keyword& keyword) {
  return (keyword.name_node ? keyword.name_node : keyword.node).span();
}

std::optional<Arguments> Arguments::bind(Context& context, const Call& call,
                                         const Signature& signature, std::string_view name) {
  Arguments arguments(call, signature, name);
  Binder<DeclaredParameters> binder(call, {signature, context.version}, arguments.given_,
                                    arguments.rest, arguments.options);
  if (binder.match()) return arguments;
  binder.report(context, call.spelling());
  return std::nullopt;
}

std::optional<Arguments> Arguments::match(ir::Version version, const Call& call,
                                          const Signature& signature, std::string_view name) {
  Arguments arguments(call, signature, name);
  Binder<DeclaredParameters> binder(call, {signature, version}, arguments.given_, arguments.rest,
                                    arguments.options);
  if (binder.match()) return arguments;
  return std::nullopt;
}

std::optional<WrittenArguments> WrittenArguments::bind(Context& context, const Call& call,
                                                       std::span<const WrittenParameter> parameters,
                                                       std::string_view callee) {
  WrittenArguments arguments{.given = std::vector<GivenArgument>(parameters.size())};
  Binder<WrittenParameters> binder(call, {parameters}, arguments.given, arguments.rest,
                                   arguments.options);
  if (binder.match()) return arguments;
  binder.report(context, callee);
  return std::nullopt;
}

size_t Arguments::index_of(std::string_view parameter) const {
  size_t index = 0;
  while (index < size() && !ir::QuickEqual()(signature.parameters[index].name, parameter)) ++index;
  return index;
}

Operand Arguments::operator[](size_t index) const {
  if (is_given(index)) return {*given_[index].value, *given_[index].node};
  if (call.is_open) return {Value(), call.node};
  return {index < size() ? signature.parameters[index].default_value : Value::none(), call.node};
}

bool Arguments::has(std::string_view parameter) const {
  const size_t index = index_of(parameter);
  return is_given(index) ? !given_[index].value->is_none() : call.is_open;
}

void Arguments::set(std::string_view parameter, const Operand& argument) {
  given_.at(index_of(parameter)) = {&argument.value, &argument.node};
}

}  // namespace tvmscript::analysis
