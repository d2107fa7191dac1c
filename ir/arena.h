// The owner of IR nodes and of everything else that lives as long as one analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace tvmscript::ir {

// Used by one thread at a time.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    T* made = new (allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
    if constexpr (!std::is_trivially_destructible_v<T>) {
      destroy_later(made, [](void* object) { static_cast<T*>(object)->~T(); });
    }
    return made;
  }

  std::string_view copy(std::string_view text);

  template <typename T>
  std::span<const T> copy(std::span<const T> items) {
    static_assert(std::is_trivially_destructible_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): `T` is often a pointer.
    T* first = static_cast<T*>(allocate(sizeof(T) * items.size(), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  template <typename T>
  std::span<const T> copy(const std::vector<T>& items) {
    return copy(std::span<const T>(items));
  }

  // This arena's one `T`, made on first use. Intern tables and caches are kept so, which lets their
  // types stay private to the file that uses them.
  template <typename T>
  T& table() {
    static const size_t place = new_table_place();
    if (place >= tables_.size()) tables_.resize(place + usual_table_count);
    if (tables_[place] == nullptr) tables_[place] = make<T>();
    return *static_cast<T*>(tables_[place]);
  }

  size_t bytes_used() const { return bytes_used_; }

 private:
  static constexpr size_t usual_table_count = 24;

  struct Chunk;
  struct Cleanup {
    Cleanup* previous;
    void* object;
    void (*destroy)(void*);
  };

  static size_t new_table_place();

  void* allocate(size_t size, size_t alignment) {
    if (next_ == nullptr || padding(alignment) + size > static_cast<size_t>(end_ - next_))
      add_chunk(size + alignment);
    char* first = next_ + padding(alignment);
    next_ = first + size;
    bytes_used_ += size;
    return first;
  }
  size_t padding(size_t alignment) const {
    return -reinterpret_cast<uintptr_t>(next_) & (alignment - 1);
  }
  void add_chunk(size_t least_size);
  void destroy_later(void* object, void (*destroy)(void*)) {
    cleanups_ =
        new (allocate(sizeof(Cleanup), alignof(Cleanup))) Cleanup{cleanups_, object, destroy};
  }

  std::vector<void*> tables_;
  Chunk* chunks_ = nullptr;
  Cleanup* cleanups_ = nullptr;
  char* next_ = nullptr;
  char* end_ = nullptr;
  size_t bytes_used_ = 0;
};

}  // namespace tvmscript::ir
