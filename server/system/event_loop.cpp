// The event loop, on Boost.Asio.
#include "server/system/event_loop.h"

#include <fmt/core.h>

#include <utility>

#ifdef __SANITIZE_THREAD__
// The sanitizer knows no fences. The mutex of Asio's queue orders the handlers without them.
#define BOOST_ASIO_DISABLE_FENCED_BLOCK
#endif
#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include "server/system/failure.h"
#include "server/system/paths.h"
#include "server/system/streams.h"
#ifdef _WIN32
#include "server/system/windows/standard_streams.h"
#else
#include "server/system/posix/standard_streams.h"
#endif

namespace tvmscript::server {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

class LoopbackClient {
 public:
  LoopbackClient(asio::io_context& loop, uint16_t port) : socket_(loop) {
    using asio::ip::tcp;
    tcp::acceptor acceptor(loop);
    acceptor.open(tcp::v4());
    // On Windows this would let two programs listen on one port.
    acceptor.set_option(tcp::acceptor::reuse_address(!is_windows));
    acceptor.bind({asio::ip::address_v4::loopback(), port});
    acceptor.listen();
    write_error(fmt::format("Listening on 127.0.0.1:{}\n", acceptor.local_endpoint().port()));
    // Launchers try the port to see whether it is open yet. One that says nothing was not the
    // client.
    error_code error;
    do {
      socket_ = acceptor.accept();
      std::array<char, 1> first = {};
      socket_.receive(asio::buffer(first), tcp::socket::message_peek, error);
    } while (error);
    socket_.set_option(tcp::no_delay(true));
  }

  template <typename Handler>
  void read(asio::mutable_buffer room, Handler handler) {
    socket_.async_read_some(room, std::move(handler));
  }

  template <typename Handler>
  void write(asio::const_buffer bytes, Handler handler) {
    asio::async_write(socket_, bytes, std::move(handler));
  }

  void finish() {}

 private:
  asio::ip::tcp::socket socket_;
};

template <typename Peer>
class AsioLoop final : public EventLoop {
 public:
  template <typename... Address>
  explicit AsioLoop(Address... address) : peer_(loop_, address...) {}

  void run() override {
    const auto keep_running = asio::make_work_guard(loop_);
    loop_.run();
    peer_.finish();
  }

  void stop() override { loop_.stop(); }
  void post(Task task) override { asio::post(loop_, std::move(task)); }

  void post_after(std::chrono::milliseconds delay, Task task) override {
    const auto timer = std::make_shared<asio::steady_timer>(loop_, delay);
    timer->async_wait([timer, task = std::move(task)](error_code) { task(); });
  }

  void read(std::function<void(std::string_view)> handler) override {
    peer_.read(asio::buffer(chunk_), [this, handler = std::move(handler)](error_code, size_t size) {
      handler({chunk_.data(), size});
    });
  }

  void write(std::string_view bytes, std::function<void(bool)> handler) override {
    peer_.write(asio::buffer(bytes.data(), bytes.size()),
                [handler = std::move(handler)](error_code error, size_t) { handler(!error); });
  }

 private:
  asio::io_context loop_;
  std::array<char, 65536> chunk_ = {};
  Peer peer_;
};

}  // namespace

std::unique_ptr<EventLoop> EventLoop::on_standard_streams() {
  return std::make_unique<AsioLoop<StandardStreams>>();
}

std::unique_ptr<EventLoop> EventLoop::on_loopback_port(uint16_t port) try {
  return std::make_unique<AsioLoop<LoopbackClient>>(port);
} catch (const boost::system::system_error& error) {
  // Not every Windows has words for the errors of sockets.
  const bool is_taken = error.code() == asio::error::address_in_use;
  throw Failure(fmt::format("cannot listen on port {}: {}", port,
                            is_taken ? "Address already in use" : error.code().message()));
}

}  // namespace tvmscript::server
