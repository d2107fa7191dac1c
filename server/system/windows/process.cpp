// Processes and threads on Windows.
#include "server/system/process.h"

#include <process.h>

#include <cerrno>
#include <cstdlib>

#include "server/system/files.h"
#include "server/system/heap.h"
#include "server/system/native.h"
#include "server/system/thread.h"
#include "server/system/windows/wide_text.h"
// This one needs <windows.h> before it.
#include <shellapi.h>

namespace tvmscript::server {
namespace {

unsigned __stdcall run_thread(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return 0;
}

}  // namespace

// What `main` gets is in the legacy code page, which lacks most characters.
std::vector<std::string> start_process(int, char**) {
  grow_heaps_in_strides();
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(from_wide(wide[index]));
  LocalFree(wide);
  return arguments;
}

std::string program_path() {
  const std::string path = filled_text(
      [](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
  return path.empty() ? "" : real_path(path);
}

bool is_process_running(int id) {
  const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
  if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  // A process that has ended can be opened for as long as anyone holds a handle to it.
  const bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return is_running;
}

void exit_at_once(int status) {
  TerminateProcess(GetCurrentProcess(), status);
  std::abort();
}

std::optional<std::string> native::variable(const std::string& name) {
  const wchar_t* value = _wgetenv(to_wide(name).c_str());
  return value != nullptr ? std::optional(from_wide(value)) : std::nullopt;
}

struct Thread::Handle {
  HANDLE thread = nullptr;
};

Thread::Thread(std::function<void()> work)
    : work_(std::move(work)), handle_(std::make_unique<Handle>()) {
  handle_->thread = reinterpret_cast<HANDLE>(_beginthreadex(
      nullptr, stack_size, run_thread, &work_, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (handle_->thread == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot start a thread");
  }
}

Thread::~Thread() {
  WaitForSingleObject(handle_->thread, INFINITE);
  CloseHandle(handle_->thread);
}

}  // namespace tvmscript::server
