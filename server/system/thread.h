// Threads whose stacks are deep enough for the recursion that long expressions need.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace tvmscript::server {

// Starts at once, and is joined when destroyed. `std::thread` cannot be given a stack size.
class Thread {
 public:
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  // Only the pages that are touched take memory.
  static constexpr size_t stack_size = size_t{256} << 20;
  struct Handle;

  std::function<void()> work_;
  std::unique_ptr<Handle> handle_;
};

size_t core_count();

// Runs `work` here, and on each core that is free before it returns here, and waits for all. So it
// takes its items from a shared list. It must not throw.
void run_on_all_cores(const std::function<void()>& work);

// Calls `work` with each index below `count`, on all cores. `work` must not throw. Meanwhile
// `report` is called with the number done: first after a second, then ten times a second.
void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work,
                          const std::function<void(size_t)>& report = {});

}  // namespace tvmscript::server
