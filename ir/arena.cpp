#include "ir/arena.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace tvmscript::ir {

struct Arena::Chunk {
  Chunk* previous;
};

size_t Arena::new_table_place() {
  static std::atomic<size_t> count = 0;
  return count++;
}

Arena::~Arena() {
  for (const Cleanup* cleanup = cleanups_; cleanup != nullptr; cleanup = cleanup->previous) {
    cleanup->destroy(cleanup->object);
  }
  while (chunks_ != nullptr) ::operator delete(std::exchange(chunks_, chunks_->previous));
}

std::string_view Arena::copy(std::string_view text) {
  if (text.empty()) return {};
  void* copied = allocate(text.size(), 1);
  std::memcpy(copied, text.data(), text.size());
  return {static_cast<const char*>(copied), text.size()};
}

void Arena::add_chunk(size_t least_size) {
  // Each function has an arena, and most functions are small.
  const size_t usual_size = std::clamp(bytes_used_, size_t{12} * 1024, size_t{60} * 1024);
  const size_t size = std::max(usual_size, least_size);
  chunks_ = new (::operator new(sizeof(Chunk) + size)) Chunk{chunks_};
  next_ = reinterpret_cast<char*>(chunks_ + 1);
  end_ = next_ + size;
}

}  // namespace tvmscript::ir
