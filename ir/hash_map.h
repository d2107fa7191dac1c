// A hash map for the tables that lowering fills at every name. `std::unordered_map` allocates each
// entry by itself, and making, searching and freeing those took a fifth of the time.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace tvmscript::ir {

// For names and addresses. Its values must reach no output.
struct QuickHash {
  size_t operator()(const void* pointer) const { return reinterpret_cast<uintptr_t>(pointer); }
  size_t operator()(std::string_view text) const {
    uint64_t hash = text.size() * 0x01000193U;
    for (; text.size() > 8; text.remove_prefix(8)) hash = spread(hash ^ read<uint64_t>(text, 0));
    // The reads may overlap, so that the last bytes need no loop.
    if (text.size() >= 4) {
      hash ^= read<uint32_t>(text, 0) << 32 | read<uint32_t>(text, text.size() - 4);
    } else if (!text.empty()) {
      hash ^= read<uint8_t>(text, 0) << 24 | read<uint8_t>(text, text.size() / 2) << 16 |
              read<uint8_t>(text, text.size() - 1) << 8;
    }
    return spread(hash);
  }
  template <typename First, typename Second>
  size_t operator()(const std::pair<First, Second>& pair) const {
    return (*this)(pair.first) * 31 + (*this)(pair.second);
  }

  // Each bit of `bits` bears on the low ones.
  static uint64_t spread(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    return bits ^ bits >> 32;
  }

 private:
  template <typename Integer>
  static uint64_t read(std::string_view text, size_t offset) {
    Integer bits = 0;
    std::memcpy(&bits, text.data() + offset, sizeof bits);
    return bits;
  }
};

struct QuickEqual {
  template <typename Key>
  bool operator()(const Key& left, const Key& right) const {
    return left == right;
  }
  // Names of one length mostly differ in their last letter.
  bool operator()(std::string_view left, std::string_view right) const {
    return left.size() == right.size() &&
           (left.empty() || (left.back() == right.back() && (left.size() == 1 || left == right)));
  }
};

// Entries lie side by side, in the order of insertion until one is erased. As in a vector, a change
// may move all of them.
template <typename Key, typename Mapped, typename Hash = QuickHash, typename Equal = QuickEqual>
class HashMap {
 public:
  using Entry = std::pair<Key, Mapped>;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }

  // Null if there is none.
  const Mapped* find(const Key& key) const {
    if (slots_.empty()) {
      for (const Entry& entry : entries_) {
        if (Equal()(entry.first, key)) return &entry.second;
      }
      return nullptr;
    }
    const uint32_t number = slots_[place_of(key, hash_of(key))].number;
    return number != 0 ? &entries_[number - 1].second : nullptr;
  }
  Mapped* find(const Key& key) { return const_cast<Mapped*>(std::as_const(*this).find(key)); }
  bool contains(const Key& key) const { return find(key) != nullptr; }

  // Adds an entry if there is none.
  Mapped& operator[](const Key& key) {
    if (slots_.empty()) {
      if (Mapped* found = find(key)) return *found;
      if (size() < most_without_slots) {
        entries_.reserve(most_without_slots);
        return entries_.emplace_back(key, Mapped()).second;
      }
    }
    if (2 * size() >= slots_.size()) grow();
    const uint32_t hash = hash_of(key);
    Slot& slot = slots_[place_of(key, hash)];
    if (slot.number == 0) {
      entries_.emplace_back(key, Mapped());
      slot = {hash, static_cast<uint32_t>(size())};
    }
    return entries_[slot.number - 1].second;
  }

  void erase(const Key& key) {
    if (!contains(key)) return;
    if (slots_.empty()) grow();
    size_t hole = place_of(key, hash_of(key));
    const uint32_t number = slots_[hole].number;
    if (number != size()) {
      const Key& last = entries_.back().first;
      slots_[place_of(last, hash_of(last))].number = number;
      entries_[number - 1] = std::move(entries_.back());
    }
    entries_.pop_back();
    // A search ends at a free slot, so the slots that were pushed past this one move back.
    for (size_t at = wrapped(hole + 1); slots_[at].number != 0; at = wrapped(at + 1)) {
      if (wrapped(at - slots_[at].hash) < wrapped(at - hole)) continue;
      slots_[hole] = slots_[at];
      hole = at;
    }
    slots_[hole] = {};
  }

 private:
  // Most scopes have no more names, and looking through so few is quicker than hashing.
  static constexpr size_t most_without_slots = 8;

  struct Slot {
    uint32_t hash = 0;
    uint32_t number = 0;  // of its entry, counted from 1
  };

  static uint32_t hash_of(const Key& key) {
    return static_cast<uint32_t>(QuickHash::spread(Hash()(key)));
  }
  size_t wrapped(size_t place) const { return place & (slots_.size() - 1); }

  // Of the key's slot, or of the free one where it belongs.
  size_t place_of(const Key& key, uint32_t hash) const {
    for (size_t at = wrapped(hash);; at = wrapped(at + 1)) {
      const Slot slot = slots_[at];
      if (slot.number == 0 || (slot.hash == hash && Equal()(entries_[slot.number - 1].first, key)))
        return at;
    }
  }

  void grow() {
    const size_t count = slots_.empty() ? 4 * most_without_slots : 2 * slots_.size();
    entries_.reserve(count / 2);
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(count));
    const auto add = [&](Slot slot) {
      size_t at = wrapped(slot.hash);
      while (slots_[at].number != 0) at = wrapped(at + 1);
      slots_[at] = slot;
    };
    for (uint32_t index = 0; old.empty() && index < size(); ++index) {
      add({hash_of(entries_[index].first), index + 1});
    }
    for (const Slot slot : old) {
      if (slot.number != 0) add(slot);
    }
  }

  std::vector<Entry> entries_;
  std::vector<Slot> slots_;  // open addressing; at most half are taken
};

}  // namespace tvmscript::ir
