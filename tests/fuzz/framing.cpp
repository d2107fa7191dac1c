// Any bytes give the same frames, in whatever pieces they arrive.
#include "server/lsp/framing.h"

#include <vector>

#include "tests/fuzz/target.h"

using namespace tvmscript::fuzz;
using namespace tvmscript::server;

namespace {

std::vector<std::string> frames_in(std::string_view bytes, size_t piece_size) {
  FrameReader reader;
  std::vector<std::string> frames;
  for (size_t done = 0; done < bytes.size(); done += piece_size) {
    reader.feed(bytes.substr(done, piece_size));
    while (const std::optional<Frame> frame = reader.next()) {
      frames.push_back(frame->refusal + frame->body);
    }
  }
  return frames;
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  require(frames_in(bytes, size) == frames_in(bytes, 1 + size % 7), "frames ignore pieces");
  require(frames_in(framed(bytes), 64) == std::vector{bytes}, "a frame holds any bytes");
  return 0;
}
