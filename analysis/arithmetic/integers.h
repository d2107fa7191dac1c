// Integer operations that round as Python does, and that notice overflow.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace tvmscript::analysis::arithmetic {

// The lowest int64 counts as overflow too, so that every result can be negated.
inline std::optional<int64_t> checked_add(int64_t left, int64_t right) {
  int64_t sum = 0;
  if (__builtin_add_overflow(left, right, &sum) || sum == std::numeric_limits<int64_t>::min())
    return std::nullopt;
  return sum;
}

inline std::optional<int64_t> checked_multiply(int64_t left, int64_t right) {
  int64_t product = 0;
  if (__builtin_mul_overflow(left, right, &product)) return std::nullopt;
  return checked_add(product, 0);
}

// In these two, `right` is not 0, nor -1 under the lowest int64.
constexpr int64_t floor_modulo(int64_t left, int64_t right) {
  int64_t remainder = left % right;
  return remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

constexpr int64_t floor_divide(int64_t left, int64_t right) {
  return left / right - (floor_modulo(left, right) != left % right ? 1 : 0);
}

// For a long computation that is thrown away as a whole if any step overflows.
class CheckedIntegers {
 public:
  int64_t add(int64_t left, int64_t right) { return take(checked_add(left, right)); }
  int64_t multiply(int64_t left, int64_t right) { return take(checked_multiply(left, right)); }
  void fail() { has_failed_ = true; }
  bool has_failed() const { return has_failed_; }

 private:
  int64_t take(std::optional<int64_t> result) {
    has_failed_ |= !result;
    return result.value_or(1);
  }

  bool has_failed_ = false;
};

}  // namespace tvmscript::analysis::arithmetic
