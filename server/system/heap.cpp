#include "server/system/heap.h"

#include <cstdlib>

#ifdef TVMSCRIPT_MIMALLOC
// This defines `operator new` and `operator delete`.
#include <mimalloc-new-delete.h>
#elif defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace tvmscript::server {

#ifdef TVMSCRIPT_MIMALLOC

void grow_heaps_in_strides() {}
void prefer_large_pages() {}

// Under the fuzzer's sanitizer, a thread would spend longer on its large block than on its work.
#elif defined(__GLIBC__) && !defined(TVMSCRIPT_FUZZING)

// Just under the most that one heap of a thread can be. Only the pages that are touched take
// memory.
constexpr int stride = 62 << 20;

void grow_heaps_in_strides() { mallopt(M_TOP_PAD, stride); }

void prefer_large_pages() {
  constexpr size_t large_page = size_t{2} << 20;
  constexpr size_t size = stride - 2 * large_page;
  // Given back at once, this block is what the next allocations are cut from.
  void* block = std::aligned_alloc(large_page, size);
  if (block != nullptr) madvise(block, size, MADV_HUGEPAGE);
  std::free(block);
}

#else

void grow_heaps_in_strides() {}
void prefer_large_pages() {}

#endif

}  // namespace tvmscript::server
