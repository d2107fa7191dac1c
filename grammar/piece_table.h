// A piece table: a sequence that shares most of its elements with its earlier versions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "grammar/scanner.h"

namespace tvmscript::grammar {

// An element after `growth` bytes were inserted before it. Offsets are unsigned, so `growth` wraps
// around when the text shrinks, and the sums come out right.
constexpr char moved(char byte, uint32_t) { return byte; }
constexpr uint32_t moved(uint32_t offset, uint32_t growth) { return offset + growth; }
constexpr Range moved(Range range, uint32_t growth) {
  return {range.begin + growth, range.end + growth};
}
inline std::shared_ptr<const Line> moved(std::shared_ptr<const Line> line, uint32_t) {
  return line;
}
constexpr ScannedStatement moved(ScannedStatement statement, uint32_t growth) {
  statement.range = moved(statement.range, growth);
  statement.line_end += growth;
  statement.reach += growth;
  return statement;
}

// Immutable. `Store` is a string or a vector, and ranges count its elements.
template <typename Store>
class PieceTable {
 public:
  using Element = typename Store::value_type;

  PieceTable() = default;
  explicit PieceTable(Store store) { append(std::move(store)); }
  explicit PieceTable(const std::shared_ptr<const Store>& store) { append(store); }

  uint32_t size() const { return size_; }

  Element operator[](uint32_t index) const {
    const Piece& piece = piece_at(index);
    return moved(piece.data[index - piece.first], piece.growth);
  }
  // For an element that holds no offset.
  const Element& stored(uint32_t index) const {
    const Piece& piece = piece_at(index);
    return piece.data[index - piece.first];
  }

  // The elements at the start that lie side by side; all of them before any edit.
  std::span<const Element> first_run() const {
    return pieces_.empty() ? std::span<const Element>()
                           : std::span(pieces_[0].data, pieces_[0].size);
  }

  // How many of the first elements satisfy `is_before`.
  template <typename Predicate>
  uint32_t count_before(Predicate is_before) const {
    const auto after = std::ranges::partition_point(
        pieces_, [&](const Piece& piece) { return is_before(moved(piece.data[0], piece.growth)); });
    if (after == pieces_.begin()) return 0;
    const Piece& piece = after[-1];
    const Element* end = std::partition_point(
        piece.data, piece.data + piece.size,
        [&](const Element& element) { return is_before(moved(element, piece.growth)); });
    return piece.first + static_cast<uint32_t>(end - piece.data);
  }

  // Shows the elements of `range` where they are stored. For elements that hold no offset.
  template <typename Visit>
  void for_each_run(Range range, Visit visit) const {
    for_each_piece(range, [&](const Piece& piece, Range part) {
      visit(piece.data + part.begin, piece.data + part.end);
    });
  }

  Store copy(Range range) const {
    Store result;
    result.reserve(std::max(range.begin, range.end) - range.begin);
    for_each_piece(range, [&](const Piece& piece, Range part) {
      const auto added =
          result.insert(result.end(), piece.data + part.begin, piece.data + part.end);
      if (piece.growth == 0) return;
      for (Element& element : std::span(added, result.end()))
        element = moved(element, piece.growth);
    });
    return result;
  }

  // With `middle` in the place of `replaced`, and with what follows moved by `growth` bytes.
  PieceTable spliced(Range replaced, Store middle, uint32_t growth) const {
    PieceTable result;
    result.dropped_ = dropped_ + (replaced.end - replaced.begin);
    // Short neighbours become one with the middle, so typing in one place adds no pieces.
    Range taken = replaced;
    if (taken.begin > 0) {
      const uint32_t first = piece_at(taken.begin - 1).first;
      if (taken.begin - first < short_piece) taken.begin = first;
    }
    if (taken.end < size_) {
      const uint32_t end = piece_at(taken.end).end();
      if (end - taken.end < short_piece) taken.end = end;
    }
    Store joined = copy({taken.begin, replaced.begin});
    joined.insert(joined.end(), std::make_move_iterator(middle.begin()),
                  std::make_move_iterator(middle.end()));
    for (const Element& element : copy({replaced.end, taken.end}))
      joined.push_back(moved(element, growth));

    result.append(*this, {0, taken.begin}, 0);
    result.append(std::move(joined));
    result.append(*this, {taken.end, size_}, growth);
    const bool is_worn = result.pieces_.size() > most_pieces || result.dropped_ > result.size_;
    return is_worn ? PieceTable(result.copy({0, result.size_})) : result;
  }

  // How many elements at the start, and how many of the others at the end, equal those of `other`.
  std::pair<uint32_t, uint32_t> shared_ends(const PieceTable& other) const {
    const uint32_t most = std::min(size_, other.size_);
    uint32_t head = 0;
    while (head < most && stored(head) == other.stored(head)) {
      const bool is_one_store = &stored(head) == &other.stored(head);
      head = is_one_store ? std::min(piece_at(head).end(), other.piece_at(head).end()) : head + 1;
    }
    uint32_t tail = 0;
    while (head + tail < most) {
      const uint32_t own = size_ - tail - 1;
      const uint32_t others = other.size_ - tail - 1;
      if (stored(own) != other.stored(others)) break;
      ++tail;
      if (&stored(own) != &other.stored(others)) continue;
      tail += std::min(own - piece_at(own).first, others - other.piece_at(others).first);
    }
    return {head, std::min(tail, most - head)};
  }

  // The elements side by side in memory, put there when first asked for by any thread.
  class Joined {
   public:
    std::span<const Element> of(const PieceTable& all) const {
      if (all.pieces_.size() == 1 && all.pieces_[0].growth == 0)
        return {all.pieces_[0].data, all.size_};
      const std::lock_guard lock(mutex_);
      if (store_.size() != all.size_) store_ = all.copy({0, all.size_});
      return store_;
    }

   private:
    mutable std::mutex mutex_;
    mutable Store store_;
  };

 private:
  static constexpr uint32_t short_piece = 1024 / sizeof(Element);
  static constexpr size_t most_pieces = 64;

  struct Piece {
    std::shared_ptr<const Store> store;
    const Element* data = nullptr;
    uint32_t first = 0;
    uint32_t size = 0;
    uint32_t growth = 0;

    uint32_t end() const { return first + size; }
  };

  const Piece& piece_at(uint32_t index) const {
    if (index < pieces_[0].size) return pieces_[0];
    return *std::partition_point(pieces_.begin(), pieces_.end(),
                                 [&](const Piece& piece) { return piece.end() <= index; });
  }

  // Each piece under `range`, with the part of it that is.
  template <typename Visit>
  void for_each_piece(Range range, Visit visit) const {
    while (range.begin < range.end) {
      const Piece& piece = piece_at(range.begin);
      const uint32_t end = std::min(range.end, piece.end());
      visit(piece, Range{range.begin - piece.first, end - piece.first});
      range.begin = end;
    }
  }

  void append(Store elements) {
    if (!elements.empty()) append(std::make_shared<const Store>(std::move(elements)));
  }

  void append(const std::shared_ptr<const Store>& store) {
    if (store->empty()) return;
    pieces_.push_back({store, store->data(), size_, static_cast<uint32_t>(store->size())});
    size_ += store->size();
  }

  void append(const PieceTable& other, Range range, uint32_t growth) {
    other.for_each_piece(range, [&](const Piece& piece, Range part) {
      pieces_.push_back({piece.store, piece.data + part.begin, size_, part.end - part.begin,
                         piece.growth + growth});
      size_ += part.end - part.begin;
    });
  }

  std::vector<Piece> pieces_;
  uint32_t size_ = 0;
  size_t dropped_ = 0;  // elements that were replaced, and that the stores may still hold
};

}  // namespace tvmscript::grammar
