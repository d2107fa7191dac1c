#include "server/lsp/scheduler.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "server/workspace/snapshot.h"

namespace tvmscript::server {
namespace {

using namespace std::chrono_literals;

// One slow request leaves room for the file's quick ones, and one slow file for the other files.
constexpr int most_workers_per_file = 2;
constexpr auto time_left_to_stale_jobs = 500ms;

}  // namespace

void Scheduler::add(Job job) {
  const std::string file = job.file;
  queues_[file].push_back(std::move(job));
  start_next(file);
}

void Scheduler::mark_stale(const std::string& file) {
  const auto queue = queues_.find(file);
  if (queue == queues_.end()) return;
  for (Job& job : queue->second | std::views::reverse) {
    if (std::exchange(job.is_stale, true)) break;
    if (job.is_running) stop_soon(job);
  }
}

void Scheduler::stop_soon(const Job& job) {
  transport_.run_after(time_left_to_stale_jobs, [stop = job.stop] { stop.stop(); });
}

void Scheduler::start_next(const std::string& file) {
  Queue& queue = queues_[file];
  if (queue.empty()) return void(queues_.erase(file));
  const auto job = std::ranges::find(queue, false, &Job::is_running);
  if (job == queue.end() || std::distance(queue.begin(), job) >= most_workers_per_file) return;
  job->is_running = true;
  if (job->is_stale) stop_soon(*job);
  transport_.run_on_worker([this, job, stop = job->stop,
                            work = std::move(job->work)]() mutable -> Task {
    Task rest;
    Cancellable cancellable(stop);
    try {
      stop.throw_if_stopped();
      rest = work();
    } catch (const analysis::Cancelled&) {
      rest = nullptr;
    }
    // While the job holds its snapshot, the next edit cannot revise the analysis in place.
    work = nullptr;
    return
        [this, job, rest = std::move(rest), replaced = std::move(cancellable.replaced)]() mutable {
          finish(job, rest);
          if (replaced.empty()) return;
          transport_.run_on_worker([replaced = std::move(replaced)]() mutable -> Task {
            replaced.clear();
            return [] {};
          });
        };
  });
}

void Scheduler::finish(Queue::iterator job, const Task& rest) {
  const Job finished = std::move(*job);
  Queue& queue = queues_[finished.file];
  queue.erase(job);
  if (!rest && finished.is_stale) {
    // The file is slow, so the other old versions of it are not worth a try.
    for (const Job& waiting : queue) {
      if (waiting.is_stale) waiting.stop.stop();
    }
  }
  (rest ? rest : finished.on_stopped)();
  start_next(finished.file);
}

}  // namespace tvmscript::server
