#include "server/system/block_cache.h"

#include <cstdlib>

// A sanitizer must see each block freed, so only the optimised build has the cache.
#if defined(__GLIBC__) && defined(NDEBUG) && !defined(TVMSCRIPT_MIMALLOC)

#include <malloc.h>

#include <array>
#include <new>
#include <utility>

namespace tvmscript::server::block_cache {
namespace {

// glibc's blocks hold 8 bytes more than a multiple of 16, and that multiple is their class.
constexpr size_t class_for(size_t size) { return size <= 8 ? 1 : (size - 9) / 16 + 1; }
constexpr size_t size_of(size_t size_class) { return size_class * 16 + 8; }

// The largest is the first chunk of an `ir::Arena`.
constexpr size_t class_count = 800;
constexpr size_t most_bytes = size_t{2} << 20;

struct Block {
  Block* next;
};

struct Cache {
  std::array<Block*, class_count> lists;
  size_t room;  // in bytes; none without a `BlockCache`
  bool is_in_use;
};

constinit thread_local Cache cache{};

[[gnu::noinline]] void empty() {
  for (Block*& list : cache.lists) {
    while (list != nullptr) std::free(std::exchange(list, list->next));
  }
  cache.room = cache.is_in_use ? most_bytes : 0;
}

void* allocate(size_t size) {
  if (const size_t size_class = class_for(size); size_class < class_count) {
    size = size_of(size_class);
    if (Block*& list = cache.lists[size_class]; list != nullptr) {
      cache.room += size;
      Block* taken = std::exchange(list, list->next);
      __builtin_prefetch(list, 1);
      return taken;
    }
  }
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void release(void* block, size_t size_class) {
  if (block == nullptr || size_class >= class_count || !cache.is_in_use) return std::free(block);
  // Else sizes that are not asked for again would fill it for good.
  if (cache.room < size_of(size_class)) empty();
  cache.room -= size_of(size_class);
  cache.lists[size_class] = new (block) Block{cache.lists[size_class]};
}

}  // namespace
}  // namespace tvmscript::server::block_cache

tvmscript::server::BlockCache::BlockCache() {
  block_cache::cache.is_in_use = true;
  block_cache::empty();
}

tvmscript::server::BlockCache::~BlockCache() {
  block_cache::cache.is_in_use = false;
  block_cache::empty();
}

void* operator new(size_t size) { return tvmscript::server::block_cache::allocate(size); }

void operator delete(void* block, size_t size) noexcept {
  tvmscript::server::block_cache::release(block, tvmscript::server::block_cache::class_for(size));
}

void operator delete(void* block) noexcept {
  tvmscript::server::block_cache::release(block, (malloc_usable_size(block) - 8) / 16);
}

#else

tvmscript::server::BlockCache::BlockCache() = default;
tvmscript::server::BlockCache::~BlockCache() = default;

#endif
