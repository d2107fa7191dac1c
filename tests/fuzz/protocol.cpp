// A session takes any message without an internal error. Each line of an input is one message.
// If the input has two files, the second is open as "u:a" before the messages of the first.
#include "server/lsp/protocol.h"

#include "server/lsp/transport.h"
#include "tests/fuzz/target.h"

using namespace tvmscript::fuzz;
using namespace tvmscript::server;

namespace {

// Does a worker's job at once.
struct DirectTransport final : Transport {
  void send(std::string_view body) override {
    require(body.find(R"("error":{"code":-32603,)") == std::string_view::npos,
            "no message causes an internal error");
  }
  void run_on_worker(std::function<Task()> work) override { work()(); }
  void run_after(std::chrono::milliseconds, Task) override {}
  void watch_process(int) override {}
  void close() override {}
};

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::vector<std::string> files = files_in(std::string(data, data + size));
  DirectTransport transport;
  const std::unique_ptr<Receiver> session = start_session(transport, {});
  session->receive({R"({"jsonrpc":"2.0","id":0,"method":"initialize","params":{}})"});
  if (files.size() > 1) {
    const Json document = {{"uri", "u:a"}, {"version", 1}, {"text", files[1]}};
    const Json open = {{"jsonrpc", "2.0"},
                       {"method", "textDocument/didOpen"},
                       {"params", {{"textDocument", document}}}};
    session->receive({open.dump(-1, ' ', false, Json::error_handler_t::replace)});
  }
  for (std::string_view rest = files[0]; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    // With a folder, a search for symbols would walk this machine's files.
    if (line.find("Folders") == std::string_view::npos) session->receive({std::string(line)});
  }
  return 0;
}
