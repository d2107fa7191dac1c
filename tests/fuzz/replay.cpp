// Stands in for libFuzzer in an ordinary build: runs a target on the files that are named.
#include <fstream>
#include <iterator>
#include <vector>

#include "server/system/thread.h"
#include "tests/fuzz/target.h"

int main(int count, char** paths) {
  const tvmscript::server::Thread with_deep_stack([&] {
    for (int index = 1; index < count; ++index) {
      std::ifstream file(paths[index], std::ios::binary);
      tvmscript::fuzz::require(file.is_open(), "each input can be read");
      const std::vector<uint8_t> input(std::istreambuf_iterator<char>(file), {});
      LLVMFuzzerTestOneInput(input.data(), input.size());
    }
  });
}
