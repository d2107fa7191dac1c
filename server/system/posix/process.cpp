// Processes and threads on Linux and macOS.
#include "server/system/process.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "server/system/block_cache.h"
#include "server/system/files.h"
#include "server/system/heap.h"
#include "server/system/native.h"
#include "server/system/thread.h"

namespace tvmscript::server {
namespace {

void* run_thread(void* work) {
  const BlockCache cache;
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

std::vector<std::string> start_process(int count, char** arguments) {
  // A closed pipe or a limit on file size must fail the write, so that it can be cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  grow_heaps_in_strides();
  return {arguments + std::min(count, 1), arguments + count};
}

std::string program_path() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path = {};
  uint32_t size = path.size();
  return _NSGetExecutablePath(path.data(), &size) == 0 ? real_path(path.data()) : "";
#else
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).string();
#endif
}

bool is_process_running(int id) { return kill(id, 0) == 0 || errno != ESRCH; }

void exit_at_once(int status) { _exit(status); }

std::optional<std::string> native::variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

struct Thread::Handle {
  pthread_t thread = {};
};

Thread::Thread(std::function<void()> work)
    : work_(std::move(work)), handle_(std::make_unique<Handle>()) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  const int error = pthread_create(&handle_->thread, &attributes, run_thread, &work_);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() { pthread_join(handle_->thread, nullptr); }

}  // namespace tvmscript::server
