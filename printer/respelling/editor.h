// Puts printed syntax in place of the author's, where that loses neither a name nor a comment.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "printer/respelling/respelling.h"

namespace tvmscript::printer {

// Printed text with the terms on which it may be written.
struct Replacement {
  grammar::Node printed;
  // Whether only the author's calls give way, while the operators and literals between them stay.
  bool is_for_calls = false;
  // Whether a name that the author's text lacks can be used. It may add the name's declaration.
  std::function<bool(std::string_view name, Change&)> provide;
};

class Editor {
 public:
  Editor(std::span<const grammar::Statement> statements, const RespellOptions& options)
      : options(options), statements_(statements) {}

  const RespellOptions& options;
  std::vector<Change> changes;

  const grammar::Document& document() const { return statements_.front().document(); }
  // The statement at `span`, if it is one of those that may be changed.
  grammar::Statement open_statement(grammar::Span span) const;

  // Replaces all of `written` or, failing that, those of its parts that can be.
  void respell(grammar::Node written, const Replacement& replacement);
  // Gives an assignment to one name, or a function's result, this annotation in place of any other.
  void annotate(grammar::Statement statement, const Replacement& annotation);
  void remove_annotation(grammar::Statement assignment);

 private:
  bool replace(grammar::Node written, const Replacement& replacement);
  bool provide_names(grammar::Node written, const Replacement& replacement, Change& change) const;
  bool is_prefix(std::string_view name) const;
  void add(grammar::Span span, std::string text, Change change = {});

  std::span<const grammar::Statement> statements_;
};

// The names that `root` reads, without those of attributes and keywords.
std::vector<std::string_view> names_in(grammar::Node root);

// The statements under `header` in text order, without the bodies of the functions among them.
std::vector<grammar::Statement> own_statements(grammar::Statement header);

}  // namespace tvmscript::printer
