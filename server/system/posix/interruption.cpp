#include "server/system/interruption.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace tvmscript::server {
namespace {

std::atomic<int> holder_count = 0;
std::atomic<int> waiting_signal = 0;

void end_if_signalled() {
  const int number = waiting_signal;
  if (number == 0 || holder_count > 0) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_signal(int number) {
  waiting_signal = number;
  end_if_signalled();
}

void catch_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // Under `nohup`, for one, the signal is to stay ignored.
    if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void release() {
  --holder_count;
  end_if_signalled();
}

}  // namespace

Uninterrupted::Uninterrupted() {
  static std::once_flag once;
  std::call_once(once, catch_signals);
  ++holder_count;
  if (waiting_signal == 0) return;
  release();
  while (true) pause();
}

Uninterrupted::~Uninterrupted() { release(); }

}  // namespace tvmscript::server
