#include "server/workspace/projects.h"

#include <algorithm>
#include <utility>

#include "analysis/python/words.h"
#include "ir/hash_map.h"
#include "server/system/failure.h"
#include "server/system/files.h"
#include "server/system/thread.h"
#include "server/workspace/walk.h"

namespace tvmscript::server {
namespace {

using analysis::python::find_word;
using analysis::python::has_word;

// Of files and folders. A folder that nothing marks as a project may be anyone's, such as /tmp.
constexpr size_t most_in_project = 50'000;
constexpr size_t most_in_unmarked_folder = 1000;

bool has_any(const std::string& folder, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) {
    const std::string path = join_path(folder, name);
    return is_file(path) || is_folder(path);
  });
}

// What stands before the word `import` and after it.
struct Import {
  std::string_view source;
  std::string_view names;

  bool is_star() const { return analysis::python::trimmed(names).starts_with('*'); }
};

size_t end_of_import(std::string_view text, size_t at) {
  for (bool is_in_brackets = false; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == ')' || (!is_in_brackets && (byte == ';' || byte == '\n'))) break;
    is_in_brackets |= byte == '(';
    if (byte == '#') at = grammar::end_of_line(text, at) - 1;
    if (byte == '\\') at = grammar::after_byte(text, at + 1) - 1;
  }
  return at;
}

// The statements that have the word `import`, as far as that can be told without scanning the text.
std::vector<Import> imports_in(std::string_view text) {
  std::vector<Import> imports;
  for (size_t at = find_word(text, "import"); at != std::string_view::npos;) {
    const size_t begin = text.rfind('\n', at) + 1;
    const size_t end = end_of_import(text, at);
    const size_t names = at + std::string_view("import").size();
    imports.push_back({text.substr(begin, at - begin), text.substr(names, end - names)});
    at = find_word(text, "import", end);
  }
  return imports;
}

constexpr auto path_of = [](const auto* file) -> const std::string& { return file->first; };

size_t hash_of(std::string_view word) { return ir::QuickHash()(word); }

// One that cannot be read calls nothing.
std::string text_of(const std::string& path) try {
  return read_file(path);
} catch (const Failure&) {
  return "";
}

}  // namespace

Project find_project(const std::string& path) {
  const std::string folder = parent_path(path);
  Project project{folder, false, folder};
  for (std::string at = folder; !at.empty() && has_any(at, {"__init__.py"}); at = parent_path(at)) {
    project = {parent_path(at).empty() ? at : parent_path(at), false, at};
  }
  // A `setup.py` often stands below the root, beside the package but not beside its tests.
  for (std::string at = folder; !at.empty(); at = parent_path(at)) {
    const bool is_root = has_any(at, {"tvmscript.toml", "pyproject.toml", ".git"});
    if (is_root || (!project.is_marked && has_any(at, {"setup.py"}))) {
      project.root = at;
      project.is_marked = true;
    }
    if (is_root) break;
  }
  return project;
}

bool ImportQuery::matches(std::string_view text) const {
  bool binds_module = false;
  for (const Import& import : imports_in(text)) {
    if (has_word(import.source, module) && (import.is_star() || has_word(import.names, name)))
      return true;
    binds_module = binds_module || has_word(import.names, module);
  }
  return binds_module && has_word(text, name);
}

template <size_t size>
void ProjectIndex::WordFilter<size>::add(std::string_view word) {
  const size_t hash = hash_of(word);
  bits[hash % size] = true;
  bits[hash / size % size] = true;
}

template <size_t size>
void ProjectIndex::WordFilter<size>::add_words(std::string_view text) {
  analysis::python::for_each_word(text, [&](std::string_view word) { add(word); });
}

template <size_t size>
void ProjectIndex::WordFilter<size>::add_attributes(std::string_view text) {
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    const uint32_t begin = grammar::end_of_blanks(text, dot + 1);
    add(grammar::part_of(text, {begin, grammar::end_of_name(text, begin)}));
  }
}

template <size_t size>
bool ProjectIndex::WordFilter<size>::may_have(size_t hash) const {
  return bits[hash % size] && bits[hash / size % size];
}

void ProjectIndex::File::read(const std::string& path) {
  std::string now = file_stamp(path);
  if (stamp == now) return;
  *this = {std::move(now)};
  const std::string text = text_of(path);
  for (const Import& import : imports_in(text)) {
    (import.is_star() ? star_sources : sources).add_words(import.source);
    imported_names.add_words(import.names);
  }
}

const ProjectIndex::Listing& ProjectIndex::listing(const std::string& folder,
                                                   const Settings& settings, size_t most_entries,
                                                   bool is_recursive) {
  const auto [entry, is_new] =
      listings_.try_emplace({folder, settings.exclude, most_entries, is_recursive});
  if (!is_new) return entry->second;
  if (const auto paths = find_python_files(folder, settings, most_entries, is_recursive)) {
    auto& files = entry->second.emplace();
    for (const std::string& path : *paths) files.push_back(&*files_.try_emplace(path).first);
    std::ranges::sort(files, {}, path_of);
    files.erase(std::ranges::unique(files).begin(), files.end());
    // Other threads are likely to wait for this, so their cores are free.
    for_each_in_parallel(files.size(),
                         [&](size_t at) { files[at]->second.read(files[at]->first); });
  }
  return entry->second;
}

std::vector<std::string> ProjectIndex::candidates(const Project& project, const Settings& settings,
                                                  const ImportQuery& query,
                                                  const std::vector<std::string>& open) {
  const std::lock_guard lock(mutex_);
  if (is_stale_.exchange(false)) listings_.clear();
  const Listing* files = &listing(
      project.root, settings, project.is_marked ? most_in_project : most_in_unmarked_folder, true);
  if (!*files) {
    const bool is_package = has_any(project.package, {"__init__.py"});
    files = &listing(project.package, settings,
                     is_package ? most_in_project : most_in_unmarked_folder, is_package);
  }
  std::vector<std::string> found;
  if (!*files) return found;
  const size_t module = hash_of(query.module);
  const size_t name = hash_of(query.name);
  const auto may_match = [&](const std::string& path, File& file) {
    if (file.star_sources.may_have(module)) return true;
    const bool binds_module = file.imported_names.may_have(module);
    if (file.imported_names.may_have(name) && (binds_module || file.sources.may_have(module)))
      return true;
    if (!binds_module) return false;
    if (file.attributes == nullptr) {
      file.attributes = std::make_unique<WordFilter<8192>>();
      file.attributes->add_attributes(text_of(path));
    }
    return file.attributes->may_have(name);
  };
  for (auto* file : **files) {
    if (may_match(file->first, file->second)) found.push_back(file->first);
  }
  for (const std::string& path : open) {
    if (std::ranges::binary_search(**files, path, {}, path_of) ||
        (is_within(path, project.root) && !is_file(path))) {
      found.push_back(path);
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace tvmscript::server
