// Builds terms in their normal form.
#include "analysis/arithmetic/terms.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "analysis/arithmetic/integers.h"

namespace tvmscript::analysis::arithmetic {
namespace {

using TermKind = Term::Kind;

// Passes over terms recurse.
constexpr int max_term_depth = 120;
constexpr size_t max_addends = 64;
constexpr size_t max_expanded_products = 16;

bool is_unbounded(int64_t value) { return value <= -unbounded || value >= unbounded; }

int64_t saturated_product(int64_t left, int64_t right) {
  const int64_t overflow = (left < 0) == (right < 0) ? unbounded : -unbounded;
  return std::clamp(checked_multiply(left, right).value_or(overflow), -unbounded, unbounded);
}

Interval product_range(Interval left, Interval right) {
  const auto [low, high] = std::minmax(
      {saturated_product(left.low, right.low), saturated_product(left.low, right.high),
       saturated_product(left.high, right.low), saturated_product(left.high, right.high)});
  return {low, high};
}

Interval scaled_range(Interval range, int64_t factor) {
  const int64_t first = saturated_product(range.low, factor);
  const int64_t second = saturated_product(range.high, factor);
  return {std::min(first, second), std::max(first, second)};
}

Interval sum_range(Interval left, Interval right) {
  const auto add = [](int64_t a, int64_t b, int64_t end) {
    return a == end || b == end ? end : std::clamp(a + b, -unbounded, unbounded);
  };
  return {add(left.low, right.low, -unbounded), add(left.high, right.high, unbounded)};
}

Interval quotient_range(Interval range, int64_t divisor) {
  const auto divide = [&](int64_t end) {
    return is_unbounded(end) ? end : floor_divide(end, divisor);
  };
  return {divide(range.low), divide(range.high)};
}

size_t hash_of(TermKind kind, int64_t number, std::span<const Addend> parts) {
  constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
  uint64_t hash = (static_cast<uint64_t>(number) * 31 + static_cast<uint64_t>(kind)) * mixer;
  for (const Addend& part : parts)
    hash =
        (std::rotl(hash, 23) + part.term->id + (static_cast<uint64_t>(part.factor) << 20)) * mixer;
  return hash >> 32;
}

int64_t common_factor(std::span<const Addend> parts) {
  int64_t factor = 0;
  for (const Addend& part : parts) factor = std::gcd(factor, part.factor);
  return factor;
}

std::optional<int64_t> constant_divisor(const Term* term, TermKind kind) {
  return term->is(kind) && term->operand(1)->constant() > 0 ? term->operand(1)->constant()
                                                            : std::nullopt;
}

}  // namespace

void Terms::grow_table() {
  const TermList old = std::exchange(table_, TermList(std::max<size_t>(256, table_.size() * 4)));
  for (const Term* term : old) {
    if (!term) continue;
    size_t slot = hash_of(term->kind, term->number, term->parts);
    while (table_[slot & (table_.size() - 1)]) ++slot;
    table_[slot & (table_.size() - 1)] = term;
  }
}

// The slot of that term, or the free one where it belongs.
const Term*& Terms::slot_for(TermKind kind, std::span<const Addend> parts, int64_t number) {
  if (size_t{count_} * 2 >= table_.size()) grow_table();
  const size_t mask = table_.size() - 1;
  size_t slot = hash_of(kind, number, parts) & mask;
  for (; table_[slot]; slot = (slot + 1) & mask) {
    const Term* other = table_[slot];
    if (other->kind == kind && other->number == number && std::ranges::equal(other->parts, parts))
      break;
  }
  return table_[slot];
}

const Term* Terms::make(TermKind kind, Interval range, std::span<const Addend> parts,
                        int64_t number) {
  if (kind != TermKind::constant && range.low == range.high) return constant(range.low);
  const Term*& slot = slot_for(kind, parts, number);
  return slot ? slot : fill(slot, kind, range, parts, number);
}

const Term* Terms::fill(const Term*& slot, TermKind kind, Interval range,
                        std::span<const Addend> parts, int64_t number) {
  Term term{.kind = kind, .number = number, .range = range};
  for (const Addend& part : parts) {
    term.roles |= part.term->roles;
    term.depth = std::max<uint16_t>(term.depth, part.term->depth + 1);
  }
  if (term.depth > max_term_depth || parts.size() > max_addends) {
    const Term* stand_in = variable(inexpressible, range);
    return term.is_condition() ? at_least_zero(add(stand_in, -1)) : stand_in;
  }
  std::pmr::polymorphic_allocator<> allocator(&memory_);
  if (!parts.empty()) {
    auto* copy = allocator.allocate_object<Addend>(parts.size());
    std::uninitialized_copy(parts.begin(), parts.end(), copy);
    term.parts = {copy, parts.size()};
  }
  term.id = ++count_;
  return slot = allocator.new_object<Term>(term);
}

const Term* Terms::constant(int64_t value) {
  if (is_unbounded(value)) return give_up();
  const Term*& recent = recent_constants_[static_cast<uint64_t>(value) % recent_constants_.size()];
  if (!recent || recent->number != value)
    recent = make(TermKind::constant, {value, value}, {}, value);
  return recent;
}

const Term* Terms::variable(Roles roles, Interval range) {
  if (range.low == range.high) return constant(range.low);
  return std::pmr::polymorphic_allocator<>(&memory_).new_object<Term>(
      Term{.kind = TermKind::variable, .roles = roles, .id = ++count_, .range = range});
}

const Term* Terms::sum(std::span<const Addend> parts, int64_t offset) {
  if (parts.size() == 1 && parts[0].factor == 1 && offset == 0) return parts[0].term;
  CheckedIntegers integers;
  addends_.clear();
  for (const Addend& part : parts) {
    const Linear linear(part.term);
    offset = integers.add(offset, integers.multiply(linear.offset(), part.factor));
    for (const Addend& inner : linear.parts()) {
      const int64_t factor = integers.multiply(inner.factor, part.factor);
      auto place = addends_.end();
      while (place != addends_.begin() && place[-1].term->id >= inner.term->id) --place;
      if (place != addends_.end() && place->term == inner.term) {
        place->factor = integers.add(place->factor, factor);
      } else {
        addends_.insert(place, {inner.term, factor});
      }
    }
  }
  std::erase_if(addends_, [](const Addend& addend) { return addend.factor == 0; });
  if (integers.has_failed() || is_unbounded(offset)) return give_up();
  if (addends_.empty()) return constant(offset);
  if (addends_.size() == 1 && addends_[0].factor == 1 && offset == 0) return addends_[0].term;
  const Term*& slot = slot_for(TermKind::sum, addends_, offset);
  if (slot) return slot;
  Interval range{offset, offset};
  for (const Addend& addend : addends_)
    range = sum_range(range, scaled_range(addend.term->range, addend.factor));
  return range.low == range.high ? constant(range.low)
                                 : fill(slot, TermKind::sum, range, addends_, offset);
}

const Term* Terms::multiply(const Term* left, const Term* right) {
  if (left->constant()) return scale(right, left->number);
  if (right->constant()) return scale(left, right->number);
  if (left->id > right->id) std::swap(left, right);
  const Linear first(left);
  const Linear second(right);
  if ((!left->is(TermKind::sum) && !right->is(TermKind::sum)) ||
      first.parts().size() * second.parts().size() > max_expanded_products)
    return make(TermKind::multiply, product_range(left->range, right->range), {{left}, {right}});
  if (!left->is(TermKind::sum)) std::swap(left, right);
  std::vector<Addend> products{{right, left->number}};
  for (const Addend& part : left->parts)
    products.push_back({multiply(part.term, right), part.factor});
  return sum(products);
}

// An index is mostly divided and taken modulo by the same few numbers, again at each access.
Terms::Split Terms::split(const Term* term, int64_t divisor) {
  RecentSplit& recent = recent_splits_[(uint64_t{term->id} * 17 + static_cast<uint64_t>(divisor)) %
                                       recent_splits_.size()];
  if (recent.term != term || recent.divisor != divisor)
    recent = {term, divisor, find_split(term, divisor)};
  return recent.split;
}

Terms::Split Terms::find_split(const Term* term, int64_t divisor) {
  const Linear linear(term);
  const auto separate = [&](std::span<const Addend> parts, int64_t offset, int64_t unit) {
    high_addends_.clear();
    low_addends_.clear();
    for (const Addend& part : parts) {
      if (part.factor % unit == 0) {
        high_addends_.push_back({part.term, part.factor / unit});
      } else {
        low_addends_.push_back(part);
      }
    }
    const Term* high = sum(high_addends_, floor_divide(offset, unit));
    return std::pair(high, sum(low_addends_, floor_modulo(offset, unit)));
  };
  const auto [whole, rest] = separate(linear.parts(), linear.offset(), divisor);
  Split best{whole, rest, 1, constant(0)};
  if (!rest->is(TermKind::sum)) return best;
  for (const Addend& part : rest->parts) {
    const int64_t unit = std::gcd(part.factor, divisor);
    if (unit <= best.unit) continue;
    const auto [digits, low] = separate(rest->parts, rest->number, unit);
    if (low->range.low >= 0 && low->range.high < unit) best = {whole, digits, unit, low};
  }
  return best;
}

const Term* Terms::divide(const Term* left, int64_t right) {
  if (right == 1) return left;
  if (right <= 0) return right == 0 ? give_up() : divide(scale(left, -1), -right);
  const Interval range = quotient_range(left->range, right);
  if (range.low == range.high) return constant(range.low);
  const auto [whole, digits, unit, low] = split(left, right);
  const int64_t divisor = right / unit;
  if (const auto inner = constant_divisor(digits, TermKind::divide))
    return add(whole, divide(digits->operand(0), constant(saturated_product(*inner, divisor))));
  if (const auto inner = constant_divisor(digits, TermKind::modulo); inner && *inner % divisor == 0)
    return add(whole, modulo(divide(digits->operand(0), divisor), *inner / divisor));
  return add(whole, make(TermKind::divide, quotient_range(digits->range, divisor),
                         {{digits}, {constant(divisor)}}));
}

const Term* Terms::modulo(const Term* left, int64_t right) {
  if (right <= 0) return give_up();
  if (left->range.low >= 0 && left->range.high < right) return left;
  const auto [whole, digits, unit, low] = split(left, right);
  const int64_t divisor = right / unit;
  const Interval quotient = quotient_range(digits->range, divisor);
  const auto inner = constant_divisor(digits, TermKind::modulo);
  const Term* remainder =
      quotient.low == quotient.high ? sum({{digits}, {constant(divisor), -quotient.low}})
      : inner && *inner % divisor == 0
          ? modulo(digits->operand(0), divisor)
          : make(TermKind::modulo, {0, divisor - 1}, {{digits}, {constant(divisor)}});
  return sum({{remainder, unit}, {low}});
}

const Term* Terms::divide(const Term* left, const Term* right) {
  if (right->constant()) return divide(left, right->number);
  Interval range{-unbounded, unbounded};
  if (right->range.low >= 0) {
    range = quotient_range(left->range, std::max<int64_t>(right->range.low, 1));
    range = {std::min<int64_t>(range.low, 0), std::max<int64_t>(range.high, 0)};
  }
  return make(TermKind::divide, range, {{left}, {right}});
}

const Term* Terms::modulo(const Term* left, const Term* right) {
  if (right->constant()) return modulo(left, right->number);
  Interval range{-unbounded, unbounded};
  if (right->range.low >= 0)
    range = {0, is_unbounded(right->range.high) ? unbounded : right->range.high - 1};
  if (right->range.low >= 0 && left->range.low >= 0)
    range.high = std::min(range.high, left->range.high);
  return make(TermKind::modulo, range, {{left}, {right}});
}

const Term* Terms::min(const Term* left, const Term* right) {
  const Interval difference = subtract(left, right)->range;
  if (difference.high <= 0 || difference.low >= 0) return difference.high <= 0 ? left : right;
  const Interval range{std::min(left->range.low, right->range.low),
                       std::min(left->range.high, right->range.high)};
  return make(TermKind::min, range, {{left}, {right}});
}

const Term* Terms::max(const Term* left, const Term* right) {
  const Interval difference = subtract(left, right)->range;
  if (difference.high <= 0 || difference.low >= 0) return difference.high <= 0 ? right : left;
  const Interval range{std::max(left->range.low, right->range.low),
                       std::max(left->range.high, right->range.high)};
  return make(TermKind::max, range, {{left}, {right}});
}

const Term* Terms::power_of_two(const Term* exponent) {
  if (exponent->range.high < 0) return give_up();
  const auto power = [](int64_t bits) { return int64_t{1} << std::clamp<int64_t>(bits, 0, 61); };
  return make(TermKind::power_of_two, {power(exponent->range.low), power(exponent->range.high)},
              {{exponent}});
}

// Each run of set bits is a digit of the term, which the solver can reason about.
const Term* Terms::with_mask(TermKind kind, const Term* term, int64_t mask) {
  if (kind == TermKind::bit_and && mask < 0) return subtract(term, with_mask(kind, term, ~mask));
  if (mask < 0) {
    return kind == TermKind::bit_xor ? sum({{with_mask(kind, term, ~mask), -1}}, -1)
                                     : add(with_mask(TermKind::bit_and, term, ~mask), mask);
  }
  std::vector<Addend> runs;
  for (auto rest = static_cast<uint64_t>(mask); rest != 0;) {
    const int64_t unit = int64_t{1} << std::countr_zero(rest);
    const int64_t count = int64_t{1} << std::countr_one(rest / unit);
    runs.push_back({modulo(divide(term, unit), count), unit});
    rest -= (count - 1) * unit;
  }
  const Term* common = sum(runs);
  if (kind == TermKind::bit_and) return common;
  return sum({{term}, {common, kind == TermKind::bit_or ? -1 : -2}}, mask);
}

const Term* Terms::bitwise(TermKind kind, const Term* left, const Term* right) {
  if (left->constant()) std::swap(left, right);
  if (right->constant()) return with_mask(kind, left, right->number);
  Interval range{-unbounded, unbounded};
  const int64_t largest = std::max(left->range.high, right->range.high);
  if (left->range.low >= 0 && right->range.low >= 0 && !is_unbounded(largest))
    range = {0, static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(largest) + 1)) - 1};
  return make(kind, range, {{left}, {right}});
}

const Term* Terms::select(const Term* condition, const Term* if_true, const Term* if_false) {
  if (condition->constant()) return condition->is_true() ? if_true : if_false;
  if (if_true == if_false) return if_true;
  const Interval range{std::min(if_true->range.low, if_false->range.low),
                       std::max(if_true->range.high, if_false->range.high)};
  return make(TermKind::select, range, {{condition}, {if_true}, {if_false}});
}

const Term* Terms::at_least_zero(const Term* term) {
  if (term->range.low >= 0 || term->range.high < 0) return constant(term->range.low >= 0);
  const Linear linear(term);
  if (const int64_t factor = common_factor(linear.parts()); factor > 1) term = divide(term, factor);
  return make(TermKind::at_least_zero, {0, 1}, {{term}});
}

const Term* Terms::is_zero(const Term* term) {
  if (term->range.low >= 0) return at_least_zero(scale(term, -1));
  if (term->range.high <= 0) return at_least_zero(term);
  const Linear linear(term);
  const int64_t factor = common_factor(linear.parts());
  if (linear.offset() % factor != 0) return constant(0);
  return make(TermKind::is_zero, {0, 1},
              {{divide(term, linear.parts()[0].factor < 0 ? -factor : factor)}});
}

const Term* Terms::equal(const Term* left, const Term* right) {
  return left == right ? constant(1) : is_zero(subtract(left, right));
}

const Term* Terms::join(TermKind kind, TermSpan conditions) {
  const bool is_all = kind == TermKind::all;
  std::vector<Addend> parts;
  for (const Term* condition : conditions) {
    if (condition->constant() && condition->is_true() != is_all) return constant(!is_all);
    if (condition->is(kind)) {
      parts.insert(parts.end(), condition->parts.begin(), condition->parts.end());
    } else if (!condition->constant()) {
      parts.push_back({condition});
    }
  }
  std::ranges::sort(parts, {}, [](const Addend& part) { return part.term->id; });
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  if (parts.size() <= 1) return parts.empty() ? constant(is_all) : parts[0].term;
  return make(kind, {0, 1}, parts);
}

const Term* Terms::both(const Term* left, const Term* right) {
  return all(std::array{left, right});
}

const Term* Terms::either(const Term* left, const Term* right) {
  return any(std::array{left, right});
}

const Term* Terms::negate(const Term* condition) {
  if (condition->constant()) return constant(condition->is_false());
  const Term* first = condition->operand(0);
  if (condition->is(TermKind::at_least_zero)) return at_least_zero(sum({{first, -1}}, -1));
  if (condition->is(TermKind::is_zero)) return truth(first);
  TermList parts;
  for (const Addend& part : condition->parts) parts.push_back(negate(part.term));
  return condition->is(TermKind::all) ? any(parts) : all(parts);
}

const Term* Terms::truth(const Term* term) {
  if (term->is_condition()) return term;
  return any(std::array{at_least_zero(add(term, -1)), at_least_zero(sum({{term, -1}}, -1))});
}

}  // namespace tvmscript::analysis::arithmetic
