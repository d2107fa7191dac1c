// Which files of a project may import a module. That is where the callers of a factory are.
#pragma once

#include <atomic>
#include <bitset>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "server/settings/settings.h"

namespace tvmscript::server {

struct Project {
  std::string root;
  bool is_marked = false;  // by a file such as pyproject.toml
  // The outermost package around the file, else its folder. It stands in for too large a project.
  std::string package;
};

// That of the file at the absolute `path`. It depends on the disk alone: not on the current folder,
// nor on what an editor or a command was given.
Project find_project(const std::string& path);

struct ImportQuery {
  std::string module;  // the last word of its dotted name
  std::string name;

  // Whether a file with this text may import the name from the module, or import the module and
  // use the name.
  bool matches(std::string_view text) const;

  auto operator<=>(const ImportQuery&) const = default;
};

// A project is read when it is first asked about, and only some bits of each file are kept. Any
// thread may use this.
class ProjectIndex {
 public:
  // The Python files that match as they are on the disk, some that do not, and those of `open`
  // that belong to the project. Sorted.
  std::vector<std::string> candidates(const Project& project, const Settings& settings,
                                      const ImportQuery& query,
                                      const std::vector<std::string>& open);

  // The next question looks at the disk again, and reads the files that have changed.
  void mark_stale() { is_stale_ = true; }

 private:
  // A Bloom filter.
  template <size_t size>
  struct WordFilter {
    void add(std::string_view word);
    void add_words(std::string_view text);
    void add_attributes(std::string_view text);  // the words after a dot
    bool may_have(size_t hash) const;

    std::bitset<size> bits;
  };

  struct File {
    std::string stamp;
    // The words of `from SOURCE import NAMES` and of `import NAMES`.
    WordFilter<512> sources;
    WordFilter<512> star_sources;
    WordFilter<1024> imported_names;
    std::unique_ptr<WordFilter<8192>> attributes;  // made when first needed

    void read(const std::string& path);
  };

  // Entries of `files_`, sorted by path. Nothing for a folder with too much in it.
  using Listing = std::optional<std::vector<std::pair<const std::string, File>*>>;

  const Listing& listing(const std::string& folder, const Settings& settings, size_t most_entries,
                         bool is_recursive);

  std::atomic<bool> is_stale_ = false;
  std::mutex mutex_;
  std::map<std::tuple<std::string, std::vector<std::string>, size_t, bool>, Listing> listings_;
  std::map<std::string, File> files_;
};

}  // namespace tvmscript::server
