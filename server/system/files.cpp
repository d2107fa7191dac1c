// Reading and writing files.
#include "server/system/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "server/system/failure.h"
#include "server/system/interruption.h"
#include "server/system/native.h"
#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, std::string_view path, std::error_code error) {
  throw Failure(fmt::format("cannot {} {}: {}", action, path, error.message()));
}

void require_size(size_t size, std::string_view name) {
  if (size <= max_file_size) return;
  throw Failure(fmt::format("cannot read {}: it is larger than the limit of {} MiB", name,
                            max_file_size >> 20));
}

void require_utf8(std::string_view text, std::string_view name) {
  // Without its mark, UTF-16 would pass as UTF-8 that happens to hold no script.
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    throw Failure(fmt::format("cannot read {}: it is not UTF-8 (it looks like UTF-16)", name));
  }
  const size_t offset = find_invalid_utf8(text);
  if (offset == std::string_view::npos) return;
  throw Failure(fmt::format("cannot read {}: it is not UTF-8 (byte 0x{:02x} on line {})", name,
                            static_cast<unsigned char>(text[offset]),
                            1 + std::count(text.begin(), text.begin() + offset, '\n')));
}

std::string read_all(const native::InputFile& file, std::string_view name) {
  const size_t expected = file.size();
  require_size(expected, name);
  // The spare byte lets the read that finds the end go without growing the text.
  std::string text(expected + 1, '\0');
  size_t size = 0;
  while (true) {
    if (size == text.size()) text.resize(size * 2 + 4096);
    const size_t count = file.read(text.data() + size, text.size() - size);
    if (count == 0) break;
    require_size(size += count, name);
  }
  text.resize(size);
  return text;
}

std::string as_utf8(std::string text, std::string_view name) {
  require_utf8(text, name);
  return text;
}

}  // namespace

std::string absolute_path(const std::string& path) { return normal_path(native::full_path(path)); }

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path result = fs::weakly_canonical(native::to_path(path), error);
  return native::spelled_as_stored(absolute_path(error ? path : native::from_path(result)));
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(native::to_path(path), ignored);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(native::to_path(path), ignored);
}

std::string file_stamp(const std::string& path) {
  std::error_code error;
  const fs::path file = native::to_path(path);
  const uintmax_t size = fs::file_size(file, error);
  if (error) return "";
  return fmt::format("{} {}", fs::last_write_time(file, error).time_since_epoch().count(), size);
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(native::to_path(path), error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    const bool folder = entry->is_directory(ignored);
    if (folder || entry->is_regular_file(ignored)) {
      entries.push_back(
          {native::from_path(entry->path().filename()), folder, entry->is_symlink(ignored)});
    }
  }
  if (error) fail("read", path, error);
  std::sort(entries.begin(), entries.end(),
            [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
  return entries;
}

std::string read_bytes(const std::string& path) try {
  return read_all(native::InputFile(path), path);
} catch (const std::system_error& error) {
  fail("read", path, error.code());
}

std::string read_file(const std::string& path) { return as_utf8(read_bytes(path), path); }

std::string read_standard_input() {
  constexpr std::string_view name = "standard input";
  try {
    return as_utf8(read_all(native::InputFile(), name), name);
  } catch (const std::system_error& error) {
    fail("read", name, error.code());
  }
}

std::vector<FolderEntry> list_folder_or_nothing(const std::string& path) try {
  return is_folder(path) ? list_folder(path) : std::vector<FolderEntry>();
} catch (const Failure&) {
  return {};
}

std::string read_bytes_or_nothing(const std::string& path) try {
  return is_file(path) ? read_bytes(path) : "";
} catch (const Failure&) {
  return "";
}

void replace_file(const std::string& path, std::string_view old_text, std::string_view text) {
  const std::string target = real_path(path);
  std::error_code error;
  const fs::file_status status = fs::status(native::to_path(target), error);
  if (error) fail("write", path, error);
  if (!fs::is_regular_file(status)) {
    throw Failure(fmt::format("cannot write {}: it is not a regular file", path));
  }
  // Renaming would replace a read-only file without a word, and root may write to any file.
  constexpr fs::perms writable =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((status.permissions() & writable) == fs::perms::none) {
    throw Failure(fmt::format("cannot write {}: it is read-only", path));
  }
  if (read_file(path) != old_text) {
    throw Failure(fmt::format("cannot write {}: another program has changed it meanwhile", path));
  }

  const Uninterrupted until_renamed;
  error = native::replace(target, text);
  if (error) fail("write", path, error);
}

void write_output(std::string_view text) {
  const std::error_code error = native::write(Stream::output, text);
  // A reader such as `head` may have seen enough.
  if (error && error != std::errc::broken_pipe) fail("write", "standard output", error);
}

void write_error(std::string_view text) { (void)native::write(Stream::errors, text); }

}  // namespace tvmscript::server
