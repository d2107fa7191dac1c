// What `posix/` and `windows/` each give the rest of this folder. Paths are as in `paths.h`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "server/system/streams.h"

namespace tvmscript::server::native {

std::filesystem::path to_path(const std::string& path);
std::string from_path(const std::filesystem::path& path);

// From the root, but not yet normal.
std::string full_path(const std::string& path);
// An absolute path, with each name that exists in the case that its folder has it in.
std::string spelled_as_stored(std::string path);

std::optional<std::string> variable(const std::string& name);

// Its functions throw `std::system_error`.
class InputFile {
 public:
  // Standard input.
  InputFile();
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // Zero if it cannot be known, as for a pipe.
  size_t size() const;
  // Zero at the end.
  size_t read(char* bytes, size_t most) const;

 private:
#ifdef _WIN32
  void* handle_;
#else
  int handle_;
#endif
  bool is_owned_ = false;
};

std::error_code write(Stream stream, std::string_view text);

// Writes a file beside `path`, with the same permissions, and renames it to `path`. Leaves nothing
// behind if that fails.
std::error_code replace(const std::string& path, std::string_view text);

}  // namespace tvmscript::server::native
