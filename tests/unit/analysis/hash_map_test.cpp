#include "ir/hash_map.h"

#include <doctest/doctest.h>

#include <map>
#include <random>
#include <string>

using tvmscript::ir::HashMap;

namespace {

// Few values, so that most keys are pushed from their own slot.
struct PoorHash {
  size_t operator()(int key) const { return key % 7; }
};

}  // namespace

TEST_CASE("a hash map holds what a std::map does, through insertions and erasures") {
  HashMap<int, int, PoorHash> map;
  std::map<int, int> expected;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must come again.
  std::mt19937 random(1);
  for (int step = 0; step < 5000; ++step) {
    const int key = static_cast<int>(random() % 90);
    if (random() % 3 == 0) {
      map.erase(key);
      expected.erase(key);
    } else {
      map[key] = expected[key] = step;
    }
    const int other = static_cast<int>(random() % 90);
    REQUIRE(map.contains(other) == expected.contains(other));
    if (expected.contains(other)) REQUIRE(*map.find(other) == expected[other]);
  }
  CHECK(std::map<int, int>(map.begin(), map.end()) == expected);
}

TEST_CASE("a hash map finds its entries at every size") {
  HashMap<int, int, PoorHash> map;
  for (int added = 0; added < 40; ++added) {
    map[added] = -added;
    for (int key = 0; key <= added; ++key) REQUIRE(map[key] == -key);
    REQUIRE(map.size() == added + 1);
    REQUIRE(!map.contains(added + 1));
  }
}

TEST_CASE("a hash map keeps the order of insertion") {
  HashMap<std::string_view, int> map;
  for (const std::string_view name : {"z", "a_name_longer_than_a_word", "", "b", "z"}) ++map[name];
  std::string listed;
  for (const auto& [name, count] : map) listed += std::string(name) + std::to_string(count);
  CHECK(listed == "z2a_name_longer_than_a_word11b1");
}
