// The one place where a file's content becomes a Python document, and the way back.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grammar/document.h"

namespace tvmscript::server {

// Whether a folder walk picks up a file of this name.
bool is_source_file(std::string_view name);

// A range as the user's file has it. Lines and columns count from 1, columns in code points.
struct Place {
  std::string path;
  // In a notebook: the cell, counted from 1, that the lines count in.
  std::optional<uint32_t> cell;
  uint32_t line = 1, column = 1, end_line = 1, end_column = 1;
  // The whole of the first line.
  std::string line_text;
};

class Source {
 public:
  // The name of `path` tells what kind of file it is. Throws a `Failure` if it is not of that kind.
  Source(std::string path, std::string content);
  // For Python that is parsed already.
  Source(std::string path, std::shared_ptr<const grammar::Document> document);

  const std::string& path() const { return path_; }
  std::string_view content() const { return document_->text(); }
  const std::shared_ptr<const grammar::Document>& document() const { return document_; }

  // `range` is in the document.
  Place place(grammar::Range range) const;
  // The file's content after these edits to the document.
  std::string edited(std::vector<grammar::Edit> edits) const;

 private:
  std::string path_;
  std::shared_ptr<const grammar::Document> document_;
};

}  // namespace tvmscript::server
