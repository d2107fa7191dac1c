// A hash map for the tables that lowering fills at every name. `std::unordered_map` allocates each
// entry by itself, and making, searching and freeing those took a fifth of the time.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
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

// Entries lie side by side, in the order of insertion until one is erased. As in a vector, a change
// may move all of them.
template <typename Key, typename Mapped, typename Hash = QuickHash,
          typename Equal = std::equal_to<>>
class HashMap {
 public:
  using Entry = std::pair<Key, Mapped>;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }

  // Null if there is none.
  const Mapped* find(const Key& key) const {
    if (empty()) return nullptr;
    const uint32_t number = slots_[place_of(key, hash_of(key))].number;
    return number != 0 ? &entries_[number - 1].second : nullptr;
  }
  Mapped* find(const Key& key) { return const_cast<Mapped*>(std::as_const(*this).find(key)); }
  bool contains(const Key& key) const { return find(key) != nullptr; }

  // Adds an entry if there is none.
  Mapped& operator[](const Key& key) {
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
    constexpr size_t fewest_slots = 16;
    const size_t count = slots_.empty() ? fewest_slots : 2 * slots_.size();
    entries_.reserve(count / 2);
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(count))) {
      if (slot.number == 0) continue;
      size_t at = wrapped(slot.hash);
      while (slots_[at].number != 0) at = wrapped(at + 1);
      slots_[at] = slot;
    }
  }

  std::vector<Entry> entries_;
  std::vector<Slot> slots_;  // open addressing; at most half are taken
};

}  // namespace tvmscript::ir
