#include "analysis/core/reporter.h"

#include <fmt/core.h>

#include <algorithm>

#include "grammar/document.h"

namespace tvmscript::analysis {

Diagnostic& Reporter::report(const Rule& rule, grammar::Span span, std::string message) {
  return report(rule, rule.severity, span, std::move(message));
}

Diagnostic& Reporter::report(const Rule& rule, Severity severity, grammar::Span span,
                             std::string message) {
  if (severity == Severity::error) ++error_count_;
  span = source_span(span);
  if (is_muted()) return dropped_ = {&rule, severity, span, std::move(message)};

  Diagnostic diagnostic{&rule, severity, visible_span(span), std::move(message)};
  if (const Expansion* expansion = visible_expansion()) {
    if (diagnostic.span == span) {
      diagnostic.note(expansion->call, fmt::format("in this call of {}", expansion->name));
    } else {
      diagnostic.message = fmt::format("in {}: {}", expansion->name, diagnostic.message);
      diagnostic.note(span, "it comes from this line");
    }
  }
  return reports.diagnostics.emplace_back(std::move(diagnostic));
}

void Reporter::note_unknown(grammar::Span span, std::string_view what) {
  if (!notes_unknowns()) return;
  reports.unknown = {visible_span(source_span(span)), std::string(what)};
}

grammar::Span Reporter::source_span(grammar::Span span) const {
  if (text_origins.empty()) return span;
  const auto found = text_origins.find(span.line);
  if (found == text_origins.end()) return span;
  const auto& [origin, is_verbatim] = found->second;
  if (!is_verbatim) return origin;
  return {origin.line, origin.begin + span.begin, origin.begin + span.end};
}

void Reporter::place_in_source(Diagnostic& diagnostic) const {
  for (Note& note : diagnostic.notes) note.span = source_span(note.span);
  for (Fix& fix : diagnostic.fixes) {
    for (FixEdit& edit : fix.edits) edit.span = source_span(edit.span);
  }
  const auto is_elsewhere = [&](const FixEdit& edit) { return !is_in_document(edit.span); };
  std::erase_if(diagnostic.fixes,
                [&](const Fix& fix) { return std::ranges::any_of(fix.edits, is_elsewhere); });
}

bool Reporter::is_in_document(grammar::Span span) const {
  return span && document->range(span).has_value();
}

// The call, in the document, through which evaluation came to where it is.
const Expansion* Reporter::visible_expansion() const {
  for (const Expansion& expansion : expansions) {
    if (is_in_document(source_span(expansion.call))) return &expansion;
  }
  return nullptr;
}

// `span` if it lies in the document, else the nearest thing that does.
grammar::Span Reporter::visible_span(grammar::Span span) const {
  if (is_in_document(span)) return span;
  if (const Expansion* expansion = visible_expansion()) return source_span(expansion->call);
  return function_name ? function_name : span;
}

}  // namespace tvmscript::analysis
