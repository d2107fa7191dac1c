// Joins a session to the event loop and the workers.
#include "server/lsp/transport.h"

#include <deque>
#include <utility>

#include "server/system/process.h"
#include "server/system/thread.h"
#include "server/system/workers.h"

namespace tvmscript::server {
namespace {

class Connection final : public Transport {
 public:
  explicit Connection(std::unique_ptr<EventLoop> loop) : loop_(std::move(loop)) {}

  bool serve(const Entries& flags) {
    session_ = start_session(*this, flags);
    read();
    {
      const Thread loop([this] { loop_->run(); });
    }

    // Nobody waits for the workers' answers any more.
    if (unfinished_work_ > 0) exit_at_once(session_->was_shut_down() ? 0 : 1);
    return session_->was_shut_down();
  }

  void send(std::string_view body) override {
    outbox_.push_back(framed(body));
    if (outbox_.size() == 1) write();
  }

  void run_on_worker(std::function<Task()> work) override {
    ++unfinished_work_;
    workers_.post([this, work = std::move(work)] {
      loop_->post([this, finish = work()] {
        finish();
        --unfinished_work_;
        stop_if_done();
      });
    });
  }

  void run_after(std::chrono::milliseconds delay, Task task) override {
    loop_->post_after(delay, std::move(task));
  }

  void watch_process(int id) override {
    // A client in another container has an id that means nothing here.
    if (is_process_running(id)) check_process(id);
  }

  void close() override {
    if (std::exchange(is_closing_, true)) return;
    loop_->post_after(std::chrono::seconds(5), [this] { loop_->stop(); });
    stop_if_done();
  }

 private:
  void read() {
    loop_->read([this](std::string_view bytes) {
      if (bytes.empty()) return close();
      reader_.feed(bytes);
      while (!is_closing_) {
        const std::optional<Frame> frame = reader_.next();
        if (!frame) return read();
        session_->receive(*frame);
      }
    });
  }

  void write() {
    loop_->write(outbox_.front(), [this](bool is_written) {
      if (!is_written) return loop_->stop();
      outbox_.pop_front();
      if (!outbox_.empty()) write();
      stop_if_done();
    });
  }

  void check_process(int id) {
    if (!is_process_running(id)) return close();
    loop_->post_after(std::chrono::seconds(1), [this, id] { check_process(id); });
  }

  void stop_if_done() {
    if (is_closing_ && unfinished_work_ == 0 && outbox_.empty()) loop_->stop();
  }

  const std::unique_ptr<EventLoop> loop_;
  FrameReader reader_;
  std::deque<std::string> outbox_;
  std::unique_ptr<Receiver> session_;
  size_t unfinished_work_ = 0;
  bool is_closing_ = false;
  // A file takes two at most, so two slow files leave room for the others.
  Workers workers_{5};
};

}  // namespace

bool serve_standard_streams(const Entries& flags) {
  return Connection(EventLoop::on_standard_streams()).serve(flags);
}

bool serve_loopback_port(uint16_t port, const Entries& flags) {
  return Connection(EventLoop::on_loopback_port(port)).serve(flags);
}

}  // namespace tvmscript::server
