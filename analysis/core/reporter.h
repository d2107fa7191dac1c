// Where reports go while a function is lowered or checked.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/core/diagnostic.h"
#include "grammar/span.h"

namespace tvmscript::grammar {
class Document;
}

namespace tvmscript::analysis {

// The first thing that kept a script's IR from being TVM's.
struct Unknown {
  grammar::Span span;
  std::string what;
};

// What lowering gives besides IR and the index of names.
struct Reports {
  std::vector<Diagnostic> diagnostics;
  std::optional<Unknown> unknown;
  std::string assumptions;  // the example values that were used: "d=128, dtype=float16"
  // Of the Relax values, buffers and scalars that were given a name.
  size_t value_count = 0;
  size_t typed_value_count = 0;
};

// A macro or a helper that is being evaluated.
struct Expansion {
  grammar::Span call;
  std::string_view name;
  bool is_macro = false;
};

// Where the text of an expression such as "n * 2" stands.
struct TextOrigin {
  grammar::Span span;
  bool is_verbatim = false;  // byte for byte, so that parts of the text have places too
};

// A mistake is reported once, and its value is opaque from then on.
class Reporter {
 public:
  explicit Reporter(const grammar::Document& document) : document(&document) {}
  Reporter(const Reporter&) = delete;

  // The reference holds until the next report. Inside a macro, this also points to the call.
  Diagnostic& report(const Rule& rule, grammar::Span span, std::string message);
  Diagnostic& report(const Rule& rule, Severity severity, grammar::Span span, std::string message);
  // Errors so far, muted ones too, so that a caller can tell whether a part of its work has failed.
  size_t error_count() const { return error_count_; }
  // For errors that are not the script's, such as those of host code.
  void forget_errors_after(size_t count) { error_count_ = count; }
  // Whether anything opaque has been met so far, which may have defined or emitted anything.
  bool has_unknowns() const { return reports.unknown.has_value(); }
  // Only the first is kept.
  bool notes_unknowns() const { return !is_muted() && !has_unknowns(); }
  void note_unknown(grammar::Span span, std::string_view what);
  bool is_muted() const { return mute_depth_ > 0; }

  // The place in the source of a span that may lie in the text of a string.
  grammar::Span source_span(grammar::Span span) const;
  // Does that for notes and fixes, and drops the fixes that would edit another file.
  void place_in_source(Diagnostic& diagnostic) const;

  const grammar::Document* document;
  // What lies in another file, and was reached through no call, is reported here.
  grammar::Span function_name;
  Reports reports;
  std::vector<Expansion> expansions;
  std::unordered_map<const grammar::Line*, TextOrigin> text_origins;

 private:
  friend class Muted;

  bool is_in_document(grammar::Span span) const;
  const Expansion* visible_expansion() const;
  grammar::Span visible_span(grammar::Span span) const;

  int mute_depth_ = 0;
  size_t error_count_ = 0;
  Diagnostic dropped_;  // what `report` hands out while it is muted
};

// Drops every report, recorded use and unknown for as long as it lives. For host code, and for a
// first look at something that is lowered again later, such as the signature of a later function.
class Muted {
 public:
  explicit Muted(Reporter& reporter) : reporter_(reporter) { ++reporter.mute_depth_; }
  Muted(const Muted&) = delete;
  ~Muted() { --reporter_.mute_depth_; }

 private:
  Reporter& reporter_;
};

}  // namespace tvmscript::analysis
