// Standard input and output, for the event loop. Windows cannot wait for an anonymous pipe, so each
// direction blocks a thread of its own.
#pragma once

#include <boost/asio/buffer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "server/system/native.h"

namespace tvmscript::server {

class StandardStreams {
 public:
  explicit StandardStreams(boost::asio::io_context& loop) {
    state_->loop = &loop;
    for (boost::asio::io_context* queue : {&state_->reads, &state_->writes}) {
      // Nothing surely ends a blocked call, so the threads last as long as the process.
      std::thread([state = state_, queue] {
        const auto keep_running = boost::asio::make_work_guard(*queue);
        queue->run();
      }).detach();
    }
  }

  template <typename Handler>
  void read(boost::asio::mutable_buffer room, Handler handler) {
    boost::asio::post(state_->reads, [state = state_.get(), room, handler = std::move(handler)] {
      std::string bytes(room.size(), '\0');
      try {
        bytes.resize(native::InputFile().read(bytes.data(), bytes.size()));
      } catch (const std::system_error&) {
        bytes.clear();
      }
      state->post([room, handler, bytes = std::move(bytes)] {
        handler({}, boost::asio::buffer_copy(room, boost::asio::buffer(bytes)));
      });
    });
  }

  template <typename Handler>
  void write(boost::asio::const_buffer bytes, Handler handler) {
    std::string copy(static_cast<const char*>(bytes.data()), bytes.size());
    boost::asio::post(state_->writes, [state = state_.get(), copy = std::move(copy), handler] {
      boost::system::error_code error;
      if (native::write(Stream::output, copy)) error = boost::asio::error::broken_pipe;
      state->post([handler, error, size = copy.size()] { handler(error, size); });
    });
  }

  void finish() {
    const std::lock_guard lock(state_->mutex);
    state_->loop = nullptr;
  }

 private:
  // What the threads use, since they outlive the loop.
  struct State {
    boost::asio::io_context reads, writes;
    std::mutex mutex;
    boost::asio::io_context* loop = nullptr;

    template <typename Task>
    void post(Task task) {
      const std::lock_guard lock(mutex);
      if (loop != nullptr) boost::asio::post(*loop, std::move(task));
    }
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace tvmscript::server
