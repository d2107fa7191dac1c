#include "analysis/arithmetic/implication.h"

#include <doctest/doctest.h>

#include <random>

namespace tvmscript::analysis::arithmetic {
namespace {

constexpr Roles chosen = 2;

TEST_CASE("the guards of schedules plainly keep their indices inside") {
  Terms terms;
  const Term* size = terms.variable(chosen, {1, 1 << 20});
  const Term* block = terms.variable(chosen, {0, 1 << 20});
  const Term* thread = terms.variable(chosen, {0, 31});
  const Term* index = terms.sum({{block, 32}, {thread}});
  const Term* in_grid = terms.less(block, size);
  CHECK(plainly_implies(terms, in_grid, terms.less(index, terms.scale(size, 32))));
  CHECK(!plainly_implies(terms, in_grid, terms.less(terms.add(index, 1), terms.scale(size, 32))));
  const Term* in_batch = terms.less(terms.divide(index, 784), size);
  CHECK(plainly_implies(terms, terms.less(index, terms.scale(size, 784)), in_batch));
  CHECK(!plainly_implies(terms, terms.at_most(index, terms.scale(size, 784)), in_batch));
}

TEST_CASE("what is plainly implied holds at every point") {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must come again.
  std::mt19937 random(1);
  const auto up_to = [&](int64_t most) {
    return static_cast<int64_t>(random() % (2 * most + 1)) - most;
  };
  Terms terms;
  const Term* x = terms.variable(chosen, {-9, 9});
  const Term* y = terms.variable(chosen, {0, 6});
  const auto any_condition = [&] {
    const Term* sum = terms.constant(0);
    for (auto count = random() % 3 + 1; count > 0; --count) {
      const Term* quotient = terms.divide(sum, 3 + up_to(1));
      sum = terms.sum({{quotient, up_to(1)}, {x, up_to(2)}, {y, up_to(2)}}, up_to(6));
    }
    return terms.at_least_zero(sum);
  };
  int implied = 0;
  for (int round = 0; round < 20'000; ++round) {
    const Term* given = any_condition();
    const Term* goal = any_condition();
    if (given == goal || !plainly_implies(terms, given, goal)) continue;
    ++implied;
    const Term* counterexample = terms.both(given, terms.negate(goal));
    for (int64_t at = 0; at < int64_t{19} * 7; ++at)
      REQUIRE(terms.evaluate(counterexample, {{x, at / 7 - 9}, {y, at % 7}}) == 0);
  }
  CHECK(implied > 500);
}

}  // namespace
}  // namespace tvmscript::analysis::arithmetic
