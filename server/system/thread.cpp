// Spreads work over the cores.
#include "server/system/thread.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "server/system/heap.h"

namespace tvmscript::server {

size_t core_count() { return std::max(1U, std::thread::hardware_concurrency()); }

namespace {

// Threads that stay, since starting one takes as long as checking a small kernel, and a new one has
// none of the caches that a thread fills.
class Helpers {
 public:
  // Never destroyed, because its threads never end.
  static Helpers& instance() {
    static auto* const helpers = new Helpers;
    return *helpers;
  }

  void run(const std::function<void()>& work) {
    Offer offer{work};
    {
      const std::lock_guard lock(mutex_);
      while (threads_.size() + 1 < cores_) threads_.emplace_back([this] { help(); });
      offers_.push_back(&offer);
    }
    changed_.notify_all();
    work();
    std::unique_lock lock(mutex_);
    std::erase(offers_, &offer);
    offer.is_left.wait(lock, [&] { return offer.helper_count == 0; });
  }

  // Helpers leave alone the cores that other threads keep busy.
  void count_busy_threads(int change) {
    const std::lock_guard lock(mutex_);
    busy_count_ += change;
    if (change < 0) changed_.notify_all();
  }

 private:
  struct Offer {
    const std::function<void()>& work;
    size_t helper_count = 0;
    std::condition_variable is_left;
  };

  [[noreturn]] void help() {
    prefer_large_pages();
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !offers_.empty() && busy_count_ < cores_; });
      Offer& offer = *offers_.front();
      ++offer.helper_count;
      ++busy_count_;
      lock.unlock();
      offer.work();
      lock.lock();
      // It has returned, so nothing is left for another helper.
      std::erase(offers_, &offer);
      --busy_count_;
      if (--offer.helper_count == 0) offer.is_left.notify_one();
    }
  }

  const size_t cores_ = core_count();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Offer*> offers_;
  size_t busy_count_ = 0;
  std::deque<Thread> threads_;
};

}  // namespace

void run_on_all_cores(const std::function<void()>& work) { Helpers::instance().run(work); }

void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work,
                          const std::function<void(size_t)>& report) {
  // Each thread starts in a stretch of its own, since neighbours tend to wait for the same thing,
  // such as the index of their project. Then it helps with the others.
  const size_t thread_count = std::min(count, core_count());
  std::vector<std::atomic<size_t>> taken(thread_count);
  std::mutex mutex;
  std::condition_variable finished;
  size_t done = 0;
  const auto drain = [&](size_t own) {
    prefer_large_pages();
    Helpers::instance().count_busy_threads(1);
    for (size_t turn = 0; turn < thread_count; ++turn) {
      const size_t stretch = (own + turn) % thread_count;
      const size_t begin = count * stretch / thread_count;
      const size_t end = count * (stretch + 1) / thread_count;
      for (size_t index = begin + taken[stretch]++; index < end; index = begin + taken[stretch]++) {
        work(index);
        const std::lock_guard lock(mutex);
        if (++done == count) finished.notify_one();
      }
    }
    Helpers::instance().count_busy_threads(-1);
  };
  std::deque<Thread> threads;
  for (size_t own = 0; own < thread_count; ++own) threads.emplace_back([&, own] { drain(own); });
  if (!report) return;

  std::unique_lock lock(mutex);
  std::chrono::milliseconds pause(1000);
  while (!finished.wait_for(lock, pause, [&] { return done == count; })) {
    report(done);
    pause = std::chrono::milliseconds(100);
  }
}

}  // namespace tvmscript::server
