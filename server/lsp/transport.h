// Carries one client's session, over the standard streams or TCP.
//
// One thread runs the loop: it reads, applies edits in order, and writes. Whatever takes time runs
// on a worker, sees only a snapshot, and hands its result back to the loop.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "server/lsp/framing.h"
#include "server/settings/entry.h"
#include "server/system/event_loop.h"

namespace tvmscript::server {

// What a session may ask of its transport, from the loop.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(std::string_view body) = 0;
  // `work` runs on a worker and must not throw; the task that it returns runs on the loop.
  virtual void run_on_worker(std::function<Task()> work) = 0;
  // Runs `task` on the loop, unless the program ends first.
  virtual void run_after(std::chrono::milliseconds delay, Task task) = 0;
  // The connection counts as closed once this process has ended.
  virtual void watch_process(int id) = 0;
  // Ends the program, once work under way has been answered.
  virtual void close() = 0;
};

// What a transport tells its session, on the loop.
class Receiver {
 public:
  virtual ~Receiver() = default;

  virtual void receive(const Frame& frame) = 0;
  virtual bool was_shut_down() const = 0;
};

// `flags` are the settings from the command line.
std::unique_ptr<Receiver> start_session(Transport& transport, Entries flags);

// Each returns whether the client asked for a shutdown before it left.
bool serve_standard_streams(const Entries& flags);
// Port 0 stands for any free one. The port is written to standard error.
bool serve_loopback_port(uint16_t port, const Entries& flags);

}  // namespace tvmscript::server
