// Standard input and output, for the event loop.
#pragma once

#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/write.hpp>

namespace tvmscript::server {

class StandardStreams {
 public:
  explicit StandardStreams(boost::asio::io_context& loop)
      : input_(loop, dup(STDIN_FILENO)), output_(loop, dup(STDOUT_FILENO)) {}

  template <typename Handler>
  void read(boost::asio::mutable_buffer room, Handler handler) {
    input_.async_read_some(room, std::move(handler));
  }

  template <typename Handler>
  void write(boost::asio::const_buffer bytes, Handler handler) {
    boost::asio::async_write(output_, bytes, std::move(handler));
  }

  // A terminal or a pipe may be shared with other programs.
  void finish() {
    boost::system::error_code ignored;
    (void)input_.native_non_blocking(false, ignored);
    (void)output_.native_non_blocking(false, ignored);
  }

 private:
  boost::asio::posix::stream_descriptor input_;
  boost::asio::posix::stream_descriptor output_;
};

}  // namespace tvmscript::server
