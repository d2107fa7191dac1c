// Reading and writing files. What cannot be done throws a `Failure` naming the cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "server/system/paths.h"
#include "server/system/streams.h"

namespace tvmscript::server {

inline constexpr size_t max_file_size = size_t{256} << 20;

// Absolute and free of "." and "..". Links are not followed.
std::string absolute_path(const std::string& path);
// With links followed, as far as the path exists.
std::string real_path(const std::string& path);

bool is_file(const std::string& path);
bool is_folder(const std::string& path);

// Differs after each change to the file. Empty if there is no such file.
std::string file_stamp(const std::string& path);

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  bool is_link = false;
};

// Files and folders, sorted by name. Devices, pipes and broken links are left out.
std::vector<FolderEntry> list_folder(const std::string& path);

// The text must be UTF-8. A byte-order mark stays in it.
std::string read_file(const std::string& path);
std::string read_standard_input();
// For the files of other tools, in whatever encoding.
std::string read_bytes(const std::string& path);

// For what may be missing, and is as good as missing if it cannot be read.
std::vector<FolderEntry> list_folder_or_nothing(const std::string& path);
std::string read_bytes_or_nothing(const std::string& path);

// Replaces the content of an existing file in one step, so that it is whole at any moment. Keeps
// its permissions, and writes through a symbolic link. Refuses if the file no longer has
// `old_text`. Ctrl-C waits until no temporary file is left.
void replace_file(const std::string& path, std::string_view old_text, std::string_view text);

}  // namespace tvmscript::server
