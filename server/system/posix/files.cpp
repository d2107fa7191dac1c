// Files and the standard streams on Linux and macOS.
#include "server/system/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "server/system/native.h"

namespace tvmscript::server {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) text.remove_prefix(count);
  }
  return true;
}

}  // namespace

std::string comparable_name(std::string_view name) { return std::string(name); }

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

namespace native {

std::filesystem::path to_path(const std::string& path) { return path; }

std::string from_path(const std::filesystem::path& path) { return path.string(); }

std::string full_path(const std::string& path) {
  if (is_absolute(path)) return path;
  // A server may outlive the folder that it was started in.
  std::error_code error;
  const std::string base = std::filesystem::current_path(error).string();
  return join_path(error ? "/" : base, path);
}

std::string spelled_as_stored(std::string path) { return path; }

InputFile::InputFile() : handle_(STDIN_FILENO) {}

InputFile::InputFile(const std::string& path)
    : handle_(open(path.c_str(), O_RDONLY | O_CLOEXEC)), is_owned_(true) {
  if (handle_ < 0) throw std::system_error(last_error());
}

InputFile::~InputFile() {
  if (is_owned_) close(handle_);
}

size_t InputFile::size() const {
  struct stat status = {};
  if (fstat(handle_, &status) != 0) throw std::system_error(last_error());
  return status.st_size;
}

size_t InputFile::read(char* bytes, size_t most) const {
  while (true) {
    const ssize_t count = ::read(handle_, bytes, most);
    if (count >= 0) return count;
    if (errno != EINTR) throw std::system_error(last_error());
  }
}

std::error_code write(Stream stream, std::string_view text) {
  return write_all(static_cast<int>(stream), text) ? std::error_code() : last_error();
}

std::error_code replace(const std::string& path, std::string_view text) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0 || access(path.c_str(), W_OK) != 0) return last_error();
  std::string temporary = join_path(parent_path(path), ".tvmscript-XXXXXX");
  const int file = mkstemp(temporary.data());
  if (file < 0) return last_error();
  // Only root may give a file away. For others, the new file is their own, as after any editor.
  [[maybe_unused]] const int owned = fchown(file, status.st_uid, status.st_gid);
  std::error_code error;
  if (fchmod(file, status.st_mode & 07777) != 0 || !write_all(file, text) || fsync(file) != 0 ||
      rename(temporary.c_str(), path.c_str()) != 0) {
    error = last_error();
    unlink(temporary.c_str());
  }
  close(file);
  return error;
}

}  // namespace native
}  // namespace tvmscript::server
