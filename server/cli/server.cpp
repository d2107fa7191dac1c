// `tvmscript server`.
#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/lsp/transport.h"
#include "server/settings/entry.h"
#include "server/system/failure.h"

namespace tvmscript::server {
namespace {

uint16_t port_of(const std::string& text) {
  const Entry::Value value = integer_or(text);
  const auto* number = std::get_if<int64_t>(&value);
  if (number != nullptr && *number >= 0 && *number <= UINT16_MAX) return *number;
  throw Failure("--listen: the port must be an integer from 0 to 65535, not \"" + text + "\"");
}

Status run_server_command(const Arguments& arguments) {
  const bool listens = arguments.has("--listen");
  if (listens && arguments.has("--stdio")) throw Failure("--listen and --stdio exclude each other");
  const Entries overrides = overrides_from(arguments, {});
  for (const Entry& entry : overrides) Settings().apply(entry);
  const bool was_shut_down =
      listens ? serve_loopback_port(port_of(arguments.value("--listen")), overrides)
              : serve_standard_streams(overrides);
  // LSP asks for 1 where the client left without a shutdown.
  return was_shut_down ? Status::success : Status::problems;
}

}  // namespace

Command server_command() {
  return {"server",
          "Run the language server",
          {{"--stdio", "Speak on standard input and output (the default)"},
           {"--listen", "Speak on this port of 127.0.0.1 instead; 0 picks a free one",
            Option::Kind::value, "PORT"},
           version_option(),
           config_option()},
          run_server_command};
}

}  // namespace tvmscript::server
