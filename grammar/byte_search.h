// Searches that look at sixteen bytes at once. Most texts here are one line, and the library's
// functions cost more to call than a line does to read.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tvmscript::grammar {
namespace byte_search {

static_assert(std::endian::native == std::endian::little);

// A comparison gives a vector with all bits set in the bytes of which it holds.
using Vector [[gnu::vector_size(16)]] = signed char;

inline Vector vector_at(const char* first) {
  Vector bytes;
  std::memcpy(&bytes, first, sizeof bytes);
  return bytes;
}

// The first offset from `offset` on that `test` marks, else `end`. `test` gets a function that
// reads at a distance from the offset: a vector of bytes, or just one in a short text.
template <typename Test>
size_t find_marked(std::string_view text, size_t offset, size_t end, Test test) {
  if (end < sizeof(Vector)) {
    const auto read = [&](size_t ahead) { return static_cast<signed char>(text[offset + ahead]); };
    while (offset < end && !test(read)) ++offset;
    return std::min(offset, end);
  }
  for (; offset < end; offset += sizeof(Vector)) {
    // The last vector overlaps the one before it.
    const size_t first = std::min(offset, end - sizeof(Vector));
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(
        test([&](size_t ahead) { return vector_at(&text[first + ahead]); }));
    if ((low | high) == 0) continue;
    const size_t seen = offset - first;
    if (seen < 8 && low >> 8 * seen != 0) return offset + std::countr_zero(low >> 8 * seen) / 8;
    const size_t skipped = std::max<size_t>(seen, 8);
    if (const uint64_t rest = high >> 8 * (skipped - 8); rest != 0)
      return first + skipped + std::countr_zero(rest) / 8;
  }
  return end;
}

// The same, for a mark that is likely to be far away.
template <typename Test>
size_t find_rare(std::string_view text, size_t offset, size_t end, Test test) {
  constexpr size_t stride = 4 * sizeof(Vector);
  for (; offset + stride <= end; offset += stride) {
    const auto marks = [&](size_t vector) {
      const char* first = text.data() + offset + vector * sizeof(Vector);
      return test([&](size_t ahead) { return vector_at(first + ahead); });
    };
    const auto [low, high] =
        std::bit_cast<std::array<uint64_t, 2>>(marks(0) | marks(1) | marks(2) | marks(3));
    if ((low | high) != 0) break;
  }
  return find_marked(text, offset, end, test);
}

}  // namespace byte_search

// These three give the end of the text if they find nothing.
template <typename... Bytes>
size_t find_any_byte(std::string_view text, size_t offset, Bytes... wanted) {
  return byte_search::find_marked(text, offset, text.size(), [=](auto read) {
    const auto bytes = read(0);
    return ((bytes == static_cast<signed char>(wanted)) | ...);
  });
}

inline size_t end_of_spaces(std::string_view text, size_t offset) {
  return byte_search::find_marked(text, offset, text.size(),
                                  [](auto read) { return read(0) != ' '; });
}

inline size_t end_of_ascii(std::string_view text, size_t offset = 0) {
  return byte_search::find_rare(text, offset, text.size(), [](auto read) { return read(0) < 0; });
}

// The first offset, from `offset` on, at which `part` stands and `is_wanted` holds; else `npos`.
template <typename Predicate>
size_t find_part(std::string_view text, std::string_view part, size_t offset, Predicate is_wanted) {
  if (part.empty() || part.size() > text.size()) return std::string_view::npos;
  const size_t last = part.size() - 1;
  const size_t end = text.size() - last;
  const auto has_ends = [last, front = static_cast<signed char>(part.front()),
                         back = static_cast<signed char>(part.back())](auto read) {
    const auto starts = read(0) == front, ends = read(last) == back;
    return starts & ends;
  };
  for (; (offset = byte_search::find_rare(text, offset, end, has_ends)) < end; ++offset) {
    if (is_wanted(offset) && text.substr(offset, part.size()) == part) return offset;
  }
  return std::string_view::npos;
}

inline bool has_part(std::string_view text, std::string_view part) {
  return find_part(text, part, 0, [](size_t) { return true; }) != std::string_view::npos;
}

}  // namespace tvmscript::grammar
