#include "server/system/interruption.h"

#include <windows.h>

#include <atomic>
#include <mutex>

namespace tvmscript::server {
namespace {

std::atomic<int> holder_count = 0;
std::atomic<bool> is_interrupted = false;

// Runs on a thread of its own. When it returns, the default handler ends the program.
BOOL WINAPI on_console_event(DWORD) {
  is_interrupted = true;
  while (holder_count > 0) Sleep(1);
  return FALSE;
}

}  // namespace

Uninterrupted::Uninterrupted() {
  static std::once_flag once;
  std::call_once(once, [] { SetConsoleCtrlHandler(on_console_event, TRUE); });
  ++holder_count;
  if (!is_interrupted) return;
  --holder_count;
  Sleep(INFINITE);
}

Uninterrupted::~Uninterrupted() { --holder_count; }

}  // namespace tvmscript::server
