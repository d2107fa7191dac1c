// Keeps the snapshots of open documents up to date.
#include "server/workspace/workspace.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "server/system/failure.h"
#include "server/system/files.h"
#include "server/workspace/walk.h"

namespace tvmscript::server {

void WorkspaceView::for_each_file(const std::function<bool(std::string_view)>& is_wanted,
                                  const std::function<void(const Snapshot&)>& visit) const {
  std::set<std::string> seen;
  for (const OpenDocument& open : documents) {
    seen.insert(open.snapshot->source().path());
    if (is_wanted(open.snapshot->document().text())) visit(*open.snapshot);
  }
  for (const Folder& folder : folders) {
    for (const std::string& path : find_source_files(folder.path, *folder.resolver).files) {
      // Editors address the cells of a notebook only while it is open.
      if (!path.ends_with(".py") || !seen.insert(path).second) continue;
      try {
        std::string content = read_file(path);
        if (!is_wanted(content)) continue;
        visit(Snapshot(Source(path, std::move(content)),
                       {folder.resolver->for_folder(parent_path(path)), modules, true}));
      } catch (const Failure&) {
        // One unreadable file is no reason to withhold what the others hold.
        continue;
      }
    }
  }
}

Workspace::Workspace(Entries flags) : flags_(std::move(flags)) { reload_settings(); }

void Workspace::add_folder(const std::string& uri) {
  const std::string path = path_of_uri(uri);
  if (path.empty()) return;
  folders_[uri].path = path;
  reload_settings();
}

void Workspace::remove_folder(const std::string& uri) {
  folders_.erase(uri);
  reload_settings();
}

std::vector<std::string> Workspace::folder_uris() const {
  std::vector<std::string> uris;
  for (const auto& [uri, folder] : folders_) uris.push_back(uri);
  return uris;
}

void Workspace::set_settings(Layer layer, Entries entries) {
  layers_[layer] = valid_part(std::move(entries));
  reload_settings();
}

void Workspace::set_folder_settings(const std::string& uri, Entries entries) {
  if (!folders_.contains(uri)) return;
  folders_[uri].settings = valid_part(std::move(entries));
  reload_settings();
}

void Workspace::update(const std::string& uri, FileKind kind, Buffers buffers) {
  // Not every editor reports changes to files, so opening a document reads the settings anew.
  if (!documents_.contains(uri)) reload_settings();
  std::vector<Source::Text> parts;
  for (const Buffer& buffer : buffers) {
    parts.push_back(buffer.is_code && buffer.is_python ? buffer.text
                                                       : grammar::Document::parse(""));
  }
  Source source(path_of(uri), kind, std::move(parts));
  if (const std::string path = path_of_uri(uri); !path.empty() && kind == FileKind::python) {
    modules_->set_open(path, source.document());
    renew_users_of(path, source.document().get());
  }

  OpenDocument& open = documents_[uri];
  note_closed_buffers(open, buffers);
  open.file_uri = uri;
  open.kind = kind;
  open.buffers = std::make_shared<const Buffers>(std::move(buffers));
  if (open.snapshot != nullptr) {
    open.snapshot = std::make_shared<const Snapshot>(std::move(source), *open.snapshot);
  } else {
    take_snapshot(open, std::move(source));
  }
  changes_.edited.insert(uri);
}

void Workspace::close(const std::string& uri) {
  const auto closed = documents_.extract(uri);
  if (!closed) return;
  note_closed_buffers(closed.mapped(), {});
  const std::string path = path_of_uri(uri);
  modules_->set_open(path, nullptr);
  modules_->mark_stale();
  renew_users_of(path);
}

void Workspace::note_closed_buffers(const OpenDocument& open, const Buffers& remaining) {
  if (!open.buffers) return;
  for (const Buffer& buffer : *open.buffers) changes_.closed.insert(buffer.uri);
  for (const Buffer& buffer : remaining) changes_.closed.erase(buffer.uri);
}

void Workspace::files_changed(const std::vector<std::string>& uris) {
  reload_settings();
  for (const std::string& uri : uris) {
    if (!documents_.contains(uri)) renew_users_of(path_of_uri(uri));
  }
  // Of a folder that was renamed or deleted, editors report only the folder.
  reload_imports();
}

void Workspace::reload_imports() {
  for (auto& [uri, open] : documents_) {
    if (open.snapshot->has_changed_imports()) renew(open);
  }
}

std::optional<OpenDocument> Workspace::find_file(const std::string& uri) const {
  const auto found = documents_.find(uri);
  return found != documents_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<OpenDocument> Workspace::find_buffer(const std::string& uri) const {
  for (const auto& [file_uri, open] : documents_) {
    const auto found = std::ranges::find(*open.buffers, uri, &Buffer::uri);
    if (found == open.buffers->end()) continue;
    OpenDocument seen = open;
    seen.part = found - open.buffers->begin();
    return seen;
  }
  return std::nullopt;
}

WorkspaceView Workspace::view() const {
  WorkspaceView view{.modules = modules_};
  for (const auto& [uri, folder] : folders_) view.folders.push_back({folder.path, folder.resolver});
  for (const auto& [uri, open] : documents_) view.documents.push_back(open);
  return view;
}

Entries Workspace::valid_part(Entries entries) {
  std::erase_if(entries, [this](const Entry& entry) {
    try {
      Settings().apply(entry);
      return false;
    } catch (const Failure& failure) {
      complain(failure.what());
      return true;
    }
  });
  return entries;
}

void Workspace::complain(const std::string& message) {
  if (complaints_made_.insert(message).second) changes_.complaints.push_back(message);
}

std::string Workspace::path_of(const std::string& uri) const {
  std::string path = path_of_uri(uri);
  if (!path.empty()) return path;
  // A buffer without a file gets the settings and the modules of the first folder.
  return join_path(folders_.empty() ? absolute_path(".") : folders_.begin()->second.path,
                   file_name(uri));
}

SettingsResolver& Workspace::resolver_for(const std::string& path) {
  const Folder* innermost = nullptr;
  for (const auto& [uri, folder] : folders_) {
    if (is_within(path, folder.path) &&
        (innermost == nullptr || is_within(folder.path, innermost->path))) {
      innermost = &folder;
    }
  }
  return innermost != nullptr ? *innermost->resolver : *resolver_outside_folders_;
}

void Workspace::take_snapshot(OpenDocument& open, Source source) {
  const std::string path = source.path();
  SettingsResolver& resolver = resolver_for(path);
  std::shared_ptr<const Settings> settings;
  open.settings_mistake.clear();
  try {
    settings = resolver.for_folder(parent_path(path));
  } catch (const Failure& failure) {
    open.settings_mistake = failure.what();
    complain(failure.what());
  }
  if (!settings) settings = resolver.without_files(parent_path(path));
  open.snapshot = std::make_shared<const Snapshot>(
      std::move(source), AnalysisInputs{std::move(settings), modules_, true});
}

void Workspace::renew(OpenDocument& open) {
  take_snapshot(open, open.snapshot->source());
  changes_.outdated.insert(open.file_uri);
}

void Workspace::renew_users_of(const std::string& path, const grammar::Document* text) {
  for (auto& [uri, open] : documents_) {
    if (open.snapshot->depends_on(path) || open.snapshot->may_be_called_from(path, text))
      renew(open);
  }
}

void Workspace::reload_settings() {
  modules_->mark_stale();
  const auto make_resolver = [this](const std::string& root, const Entries& pulled) {
    Entries entries = layers_[Layer::at_start];
    for (const Entries* more :
         std::array<const Entries*, 3>{&layers_[Layer::pushed], &pulled, &flags_}) {
      entries.insert(entries.end(), more->begin(), more->end());
    }
    return std::make_shared<SettingsResolver>(std::move(entries), root);
  };
  const Entries& pulled = layers_[Layer::pulled];
  resolver_outside_folders_ = make_resolver(absolute_path("."), pulled);
  for (auto& [uri, folder] : folders_) {
    folder.resolver = make_resolver(folder.path, folder.settings.value_or(pulled));
  }
  // A document whose settings come out the same keeps its analysis.
  for (auto& [uri, open] : documents_) {
    OpenDocument renewed = open;
    take_snapshot(renewed, open.snapshot->source());
    // A mistake that comes back after it was mended is shown again.
    if (open.settings_mistake != renewed.settings_mistake) {
      complaints_made_.erase(open.settings_mistake);
      renew(open);
    } else if (renewed.snapshot->settings() != open.snapshot->settings()) {
      renew(open);
    }
  }
}

}  // namespace tvmscript::server
