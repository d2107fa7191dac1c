#include "server/system/workers.h"

#include <algorithm>
#include <utility>

#include "server/system/heap.h"

namespace tvmscript::server {

Workers::~Workers() {
  const std::lock_guard lock(mutex_);
  is_stopped_ = true;
  for (std::condition_variable* wake : std::exchange(resting_, {})) wake->notify_one();
}

void Workers::post(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  if (!resting_.empty()) {
    resting_.back()->notify_one();
    resting_.pop_back();
  } else if (threads_.size() < most_) {
    threads_.emplace_back([this] { work(); });
  }
}

void Workers::work() {
  prefer_large_pages();
  std::condition_variable wake;
  std::unique_lock lock(mutex_);
  while (!is_stopped_) {
    if (tasks_.empty()) {
      resting_.push_back(&wake);
      wake.wait(lock, [&] { return std::ranges::find(resting_, &wake) == resting_.end(); });
      continue;
    }
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
  }
}

}  // namespace tvmscript::server
