// How types relate: comparison, common part, erasure of symbols, and the result of a call.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ir/relax.h"
#include "ir/type.h"

namespace tvmscript::analysis::relax {

// TVM's own verdict on a value of one type where another is expected, from worst to best.
enum class Fit : uint8_t {
  conflict,       // another kind, dtype, rank or device, or another literal dimension
  too_vague,      // the value's kind, dtype, rank or device is unknown
  unknown_shape,  // only its dimensions are unknown, or not provably the expected ones
  opaque,         // the verdict hangs on an opaque part: stay silent
  covered,
};

Fit fit(ir::Arena& arena, const ir::Type* expected, const ir::Type* actual);

// The first place where two types provably differ. This proves more than `fit`: `n + 1` is not `n`.
struct Conflict {
  enum class Part : uint8_t {
    kind,
    dtype,
    rank,
    dimension,
    device,
    value,
    field_count,
    purity,
  };

  Part part = Part::kind;
  // The innermost types that differ, and the tuple fields that lead to them.
  const ir::Type* expected = nullptr;
  const ir::Type* actual = nullptr;
  std::vector<size_t> path;
  size_t dimension = 0;

  // For messages: "dimension 1 of field 0", "the dtype", and the two sides: "128", "float16".
  std::string subject() const;
  std::string expected_text() const;
  std::string actual_text() const;
};

std::optional<Conflict> find_conflict(ir::Arena& arena, const ir::Type* expected,
                                      const ir::Type* actual);

// The most precise type that covers both, as the result of an `if` has it.
const ir::Type* common_type(ir::Arena& arena, const ir::Type* left, const ir::Type* right);

// Replaces each symbol by what `replacement` gives. Where that is null, the shape that holds the
// symbol is dropped and its rank kept. So is a shape that is held in a variable.
const ir::Type* erase_symbols(
    ir::Arena& arena, const ir::Type* type,
    const std::function<const ir::Scalar*(const ir::Scalar* symbol)>& replacement);

// The symbols that stand alone as a dimension or a value: those that `type` can define.
void for_each_definable_symbol(const ir::Type* type,
                               const std::function<void(const ir::Scalar*)>& visit);

// Matches one call's arguments with a function's parameters, and learns what its symbols stand for.
class CallMatcher {
 public:
  explicit CallMatcher(ir::Arena& arena) : arena_(arena) {}

  // Give the arguments in order. TVM refuses the call on `conflict` and on `too_vague`.
  Fit match(const ir::Type* parameter, const ir::Type* argument);
  // `type` with the symbols that are matched so far replaced, and the others left in.
  const ir::Type* substitute(const ir::Type* type) const;
  // What provably differs between `argument` and the substituted `parameter`.
  std::optional<Conflict> conflict(const ir::Type* parameter, const ir::Type* argument) const;
  // The callee's result as the caller sees it: shapes with unmatched symbols are dropped.
  const ir::Type* result(const ir::Type* type) const;

 private:
  ir::Arena& arena_;
  std::unordered_map<const ir::Scalar*, const ir::Scalar*> symbols_;
};

// What `function` gives for `arguments`, without a report. Opaque if TVM refuses them.
const ir::Type* result_of_call(ir::Arena& arena, const ir::Type* function,
                               ir::Expressions arguments);

}  // namespace tvmscript::analysis::relax
