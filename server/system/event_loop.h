// An event loop around one connection, and a queue of work for other threads.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

namespace tvmscript::server {

using Task = std::function<void()>;

class EventLoop {
 public:
  static std::unique_ptr<EventLoop> on_standard_streams();
  // Waits for a client, and throws a `Failure` if it cannot. Port 0 stands for any free one. The
  // port is written to standard error.
  static std::unique_ptr<EventLoop> on_loopback_port(uint16_t port);

  virtual ~EventLoop() = default;

  // Runs tasks and handlers on the calling thread, until `stop`.
  virtual void run() = 0;
  virtual void stop() = 0;
  // Any thread may call this.
  virtual void post(Task task) = 0;
  virtual void post_after(std::chrono::milliseconds delay, Task task) = 0;

  // One read and one write may be under way at a time. A read gives nothing at the end.
  virtual void read(std::function<void(std::string_view bytes)> handler) = 0;
  // `bytes` must live until the handler runs.
  virtual void write(std::string_view bytes, std::function<void(bool is_written)> handler) = 0;
};

}  // namespace tvmscript::server
