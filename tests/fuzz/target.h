// What the fuzz targets share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "server/system/failure.h"
#include "server/text/unicode.h"

// Each target defines it, under the name that libFuzzer calls.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace tvmscript::fuzz {

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "It does not hold that %s.\n", property);
  std::abort();
}

// Files and messages are refused unless they are UTF-8. Mending an input wastes fewer runs.
inline std::string as_utf8(const uint8_t* data, size_t size) {
  std::string text(data, data + size);
  for (size_t done = 0;;) {
    const size_t invalid = server::find_invalid_utf8(std::string_view(text).substr(done));
    if (invalid == std::string_view::npos) return text;
    text[done += invalid] = ' ';
  }
}

// An input holds several files if it has lines of `# ---` between them.
inline std::vector<std::string> files_in(std::string_view input) {
  constexpr std::string_view separator = "# ---\n";
  std::vector<std::string> files;
  for (size_t end = 0; (end = input.find(separator)) != std::string_view::npos;) {
    files.emplace_back(input.substr(0, end));
    input.remove_prefix(end + separator.size());
  }
  files.emplace_back(input);
  return files;
}

// A `Failure` is an answer too. Any other exception is a fault.
template <typename Work>
void unless_refused(Work work) try {
  work();
} catch (const server::Failure&) {
  return;
}

// The start of the character at `offset`, which wraps around at the end of the text.
inline uint32_t character_at(std::string_view text, size_t offset) {
  offset %= text.size() + 1;
  while (offset < text.size() && (text[offset] & 0xC0) == 0x80) --offset;
  return offset;
}

}  // namespace tvmscript::fuzz
