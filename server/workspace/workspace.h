// What an editor has open: folders, documents, and its settings for each.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/settings/resolver.h"
#include "server/system/paths.h"
#include "server/workspace/snapshot.h"

namespace tvmscript::server {

// One text of the editor: a file's, or a cell's.
struct Buffer {
  std::string uri;
  int version = 0;
  Source::Text text;
  // A cell is read only if both hold.
  bool is_code = true;
  bool is_python = true;

  bool operator==(const Buffer&) const = default;
};

using Buffers = std::vector<Buffer>;

// An open file, as seen from one of its buffers.
struct OpenDocument {
  std::string file_uri;
  FileKind kind = FileKind::python;
  // One for each part of the snapshot's source.
  std::shared_ptr<const Buffers> buffers;
  uint32_t part = 0;
  std::shared_ptr<const Snapshot> snapshot;
  // What is wrong in our own settings file. The snapshot has defaults in its place.
  std::string settings_mistake;

  // Defaults in place of the project's settings would lay the file out wrongly.
  bool may_be_formatted() const {
    return settings_mistake.empty() && snapshot->settings().style_mistake.empty();
  }

  const std::string& uri() const { return (*buffers)[part].uri; }
};

// The workspace at one moment, for a worker.
struct WorkspaceView {
  struct Folder {
    std::string path;
    std::shared_ptr<SettingsResolver> resolver;
  };

  std::vector<Folder> folders;
  std::vector<OpenDocument> documents;
  std::shared_ptr<Modules> modules;

  // Visits the open documents, and the other files of the folders whose text `is_wanted`.
  void for_each_file(const std::function<bool(std::string_view)>& is_wanted,
                     const std::function<void(const Snapshot&)>& visit) const;
};

// Used by the loop alone.
class Workspace {
 public:
  // Settings in rising order of precedence. Flags go above them all.
  enum class Layer { at_start, pushed, pulled };

  explicit Workspace(Entries flags);

  void add_folder(const std::string& uri);
  void remove_folder(const std::string& uri);
  std::vector<std::string> folder_uris() const;

  // Entries that are wrong are left out, with a complaint.
  void set_settings(Layer layer, Entries entries);
  void set_folder_settings(const std::string& uri, Entries entries);

  // Opens the file, or replaces its text. Only a notebook has any number of buffers but one.
  void update(const std::string& uri, FileKind kind, Buffers buffers);
  void close(const std::string& uri);
  // These were written, made or deleted.
  void files_changed(const std::vector<std::string>& uris);
  // For changes that no editor has reported: each reads the disk, and renews what has changed.
  void reload_imports();
  void reload_settings();
  bool has_documents() const { return !documents_.empty(); }

  // By the URI of a file, and by that of a buffer. Nothing if it is not open.
  std::optional<OpenDocument> find_file(const std::string& uri) const;
  std::optional<OpenDocument> find_buffer(const std::string& uri) const;
  WorkspaceView view() const;

  // What has happened since this was last called.
  struct Changes {
    std::set<std::string> edited;
    // Their text is the same, but their settings or imports are not.
    std::set<std::string> outdated;
    // Of buffers, whereas those above are of files.
    std::set<std::string> closed;
    std::vector<std::string> complaints;
  };
  Changes take_changes() { return std::exchange(changes_, {}); }

 private:
  struct Folder {
    std::string path;
    // The editor's answer for this folder stands in for the pulled settings.
    std::optional<Entries> settings;
    std::shared_ptr<SettingsResolver> resolver;
  };

  Entries valid_part(Entries entries);
  void complain(const std::string& message);
  std::string path_of(const std::string& uri) const;
  SettingsResolver& resolver_for(const std::string& path);
  void take_snapshot(OpenDocument& open, Source source);
  void note_closed_buffers(const OpenDocument& open, const Buffers& remaining);
  void renew(OpenDocument& open);
  // `text` is the editor's, or null where the disk has the say.
  void renew_users_of(const std::string& path, const grammar::Document* text = nullptr);

  Entries flags_;
  std::map<Layer, Entries> layers_;
  std::map<std::string, Folder> folders_;
  std::shared_ptr<SettingsResolver> resolver_outside_folders_;
  std::map<std::string, OpenDocument> documents_;
  std::shared_ptr<Modules> modules_ = std::make_shared<Modules>();
  std::set<std::string> complaints_made_;
  Changes changes_;
};

}  // namespace tvmscript::server
