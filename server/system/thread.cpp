// Spreads work over the cores.
#include "server/system/thread.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace tvmscript::server {

size_t core_count() { return std::max(1U, std::thread::hardware_concurrency()); }

void run_on_all_cores(const std::function<void()>& work) {
  std::deque<Thread> threads;
  while (threads.size() + 1 < core_count()) threads.emplace_back(work);
  work();
}

void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work,
                          const std::function<void(size_t)>& report) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::condition_variable finished;
  size_t done = 0;
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) {
      work(index);
      const std::lock_guard lock(mutex);
      if (++done == count) finished.notify_one();
    }
  };
  std::deque<Thread> threads;
  while (threads.size() < std::min(count, core_count())) threads.emplace_back(drain);
  if (!report) return;

  std::unique_lock lock(mutex);
  std::chrono::milliseconds pause(1000);
  while (!finished.wait_for(lock, pause, [&] { return done == count; })) {
    report(done);
    pause = std::chrono::milliseconds(100);
  }
}

}  // namespace tvmscript::server
