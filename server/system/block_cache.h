// Keeps the blocks that a thread frees for its next allocations. Each function's analysis frees
// hundreds of one size, and glibc keeps seven; it sorts and merges the rest, at a sixth of the time
// of `check` on a tree. With another allocator this does nothing.
#pragma once

namespace tvmscript::server {

// The calling thread has a cache for as long as this lives.
class BlockCache {
 public:
  BlockCache();
  BlockCache(const BlockCache&) = delete;
  ~BlockCache();
};

}  // namespace tvmscript::server
