// Files and the standard streams on Windows.
#include "server/system/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "server/system/native.h"
#include "server/system/windows/wide_text.h"

namespace tvmscript::server {
namespace {

// Other programs may write, rename and delete a file while we read it.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr size_t most_per_call = size_t{1} << 24;

// The usual causes get the words that they have on other systems.
std::error_code last_error() {
  switch (const DWORD error = GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
      return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
      return std::make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return std::make_error_code(std::errc::no_space_on_device);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return std::make_error_code(std::errc::broken_pipe);
    default:
      return {static_cast<int>(error), std::system_category()};
  }
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool write_all(HANDLE file, std::string_view text) {
  for (DWORD count = 0; !text.empty(); text.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min(text.size(), most_per_call));
    if (!WriteFile(file, text.data(), size, &count, nullptr)) return false;
  }
  return true;
}

// A console would read bytes in its code page, which belongs to the shell.
bool write_to_console(HANDLE console, std::string_view text) {
  constexpr size_t most_units = 8192;
  const std::wstring wide = to_wide(text);
  DWORD count = 0;
  for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(count)) {
    auto size = static_cast<DWORD>(std::min(rest.size(), most_units));
    if (size < rest.size() && IS_HIGH_SURROGATE(rest[size - 1])) --size;
    if (!WriteConsoleW(console, rest.data(), size, &count, nullptr)) return false;
  }
  return true;
}

// Empty on a file system that has none.
std::vector<char> access_list_of(const std::filesystem::path& path) {
  DWORD size = 0;
  GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> list(size);
  if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size)) {
    list.clear();
  }
  return list;
}

// Virus scanners and indexers hold a file for a moment after each write.
bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
  constexpr DWORD longest_pause = 512;
  for (DWORD pause = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
       pause *= 2) {
    const DWORD error = GetLastError();
    const bool is_held = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!is_held || pause > longest_pause) return false;
    Sleep(pause);
  }
  return true;
}

}  // namespace

std::string comparable_name(std::string_view name) {
  const std::wstring wide = to_wide(name);
  std::wstring lower(wide.size(), L'\0');
  const int size = static_cast<int>(wide.size());
  lower.resize(
      LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, wide.data(), size, lower.data(), size));
  return from_wide(lower);
}

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

namespace native {

std::filesystem::path to_path(const std::string& path) {
  // Past this size, a path works only in its extended form. A folder needs room for an 8.3 name.
  constexpr size_t longest_plain = MAX_PATH - 13;
  std::string whole = path.empty() ? path : full_path(path);
  if (whole.size() > longest_plain) {
    whole = whole.starts_with("//") ? "//?/UNC" + whole.substr(1) : "//?/" + whole;
  }
  std::ranges::replace(whole, '/', '\\');
  return to_wide(whole);
}

std::string from_path(const std::filesystem::path& path) {
  std::string text = with_slashes(from_wide(path.native()));
  if (text.starts_with("//?/UNC/")) return text.erase(2, 6);
  return text.starts_with("//?/") ? text.substr(4) : text;
}

std::string full_path(const std::string& path) {
  const std::wstring wide = to_wide(path.empty() ? "." : path);
  const std::string whole = filled_text([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(wide.c_str(), size, text, nullptr);
  });
  return whole.empty() ? with_slashes(path) : from_path(to_wide(whole));
}

std::string spelled_as_stored(std::string path) {
  const std::string folder = parent_path(path);
  if (folder.empty()) return path;
  std::string name = file_name(path);
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileExW(to_path(path).c_str(), FindExInfoBasic, &entry,
                                         FindExSearchNameMatch, nullptr, 0);
  if (search != INVALID_HANDLE_VALUE) {
    FindClose(search);
    // A short name such as PROGRA~1 stays: the editor would not know the file by its long one.
    std::string stored = from_wide(entry.cFileName);
    if (comparable_name(stored) == comparable_name(name)) name = std::move(stored);
  }
  return join_path(spelled_as_stored(folder), name);
}

InputFile::InputFile() : handle_(GetStdHandle(STD_INPUT_HANDLE)) {}

InputFile::InputFile(const std::string& path)
    : handle_(CreateFileW(to_path(path).c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING,
                          FILE_ATTRIBUTE_NORMAL, nullptr)),
      is_owned_(true) {
  if (handle_ != INVALID_HANDLE_VALUE) return;
  const std::error_code error = last_error();
  throw std::system_error(is_folder(path) ? std::make_error_code(std::errc::is_a_directory)
                                          : error);
}

InputFile::~InputFile() {
  if (is_owned_) CloseHandle(handle_);
}

size_t InputFile::size() const {
  LARGE_INTEGER size = {};
  return GetFileType(handle_) == FILE_TYPE_DISK && GetFileSizeEx(handle_, &size) ? size.QuadPart
                                                                                 : 0;
}

size_t InputFile::read(char* bytes, size_t most) const {
  DWORD count = 0;
  const auto size = static_cast<DWORD>(std::min(most, most_per_call));
  if (ReadFile(handle_, bytes, size, &count, nullptr)) return count;
  const std::error_code error = last_error();
  // That is how a pipe ends.
  if (error == std::errc::broken_pipe) return 0;
  throw std::system_error(error);
}

std::error_code write(Stream stream, std::string_view text) {
  const HANDLE handle = handle_of(stream);
  DWORD mode = 0;
  const bool is_written =
      GetConsoleMode(handle, &mode) ? write_to_console(handle, text) : write_all(handle, text);
  return is_written ? std::error_code() : last_error();
}

// `ReplaceFileW` would keep the permissions by itself, but leaves a moment without the file.
std::error_code replace(const std::string& path, std::string_view text) {
  constexpr DWORD kept_attributes =
      FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
  static std::atomic<unsigned> count = 0;
  const std::filesystem::path target = to_path(path);
  const DWORD attributes = GetFileAttributesW(target.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return last_error();
  std::vector<char> access_list = access_list_of(target);
  SECURITY_ATTRIBUTES security = {sizeof security,
                                  access_list.empty() ? nullptr : access_list.data()};

  std::filesystem::path temporary;
  HANDLE file = INVALID_HANDLE_VALUE;
  while (file == INVALID_HANDLE_VALUE) {
    const std::string name = fmt::format(".tvmscript-{}-{}", GetCurrentProcessId(), count++);
    temporary = to_path(join_path(parent_path(path), name));
    file = CreateFileW(temporary.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW,
                       (attributes & kept_attributes) | FILE_ATTRIBUTE_ARCHIVE, nullptr);
    if (file == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_EXISTS) return last_error();
  }
  std::error_code error;
  if (!write_all(file, text) || !FlushFileBuffers(file)) error = last_error();
  CloseHandle(file);
  if (!error && !rename_over(temporary, target)) error = last_error();
  if (error) DeleteFileW(temporary.c_str());
  return error;
}

}  // namespace native
}  // namespace tvmscript::server
