// The threads that answer a server's requests.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "server/system/thread.h"

namespace tvmscript::server {

// A task goes to the thread that has rested least, whose memory is still in the processor's cache.
// A thread is started only when all are busy.
class Workers {
 public:
  explicit Workers(size_t most) : most_(most) {}
  // Waits for the tasks that have begun.
  ~Workers();

  // Tasks begin in order, and must not throw.
  void post(std::function<void()> task);

 private:
  void work();

  const size_t most_;
  std::mutex mutex_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::condition_variable*> resting_;
  bool is_stopped_ = false;
  std::deque<Thread> threads_;
};

}  // namespace tvmscript::server
