// Any text can be checked, fixed, formatted, printed, migrated and looked at in an editor.
#include "analysis/driver/analysis.h"
#include "server/features/code_actions.h"
#include "server/features/formatting.h"
#include "server/features/language.h"
#include "server/features/migration.h"
#include "server/features/navigation.h"
#include "server/features/printing.h"
#include "server/features/semantic_tokens.h"
#include "tests/fuzz/target.h"

using namespace tvmscript;
using namespace tvmscript::fuzz;
using namespace tvmscript::server;

namespace {

// The last byte chooses the settings. A line end chooses the defaults, so any script is an input.
std::shared_ptr<const Settings> settings_for(uint8_t last_byte) {
  const int choice = last_byte ^ '\n';
  Settings settings{.root = "/nowhere"};
  if (const int version = choice % 6; version > 0) {
    settings.tvm_version = {
        static_cast<ir::Version>(static_cast<int>(ir::oldest_version) + version - 1)};
  }
  settings.annotations = static_cast<Annotations>(choice / 6 % 3);
  settings.spelling = static_cast<Spelling>(choice / 18 % 2);
  if (choice / 36 % 3 == 1) settings.style.line_length = 30;
  if (choice / 36 % 3 == 2) settings.layout = Layout::tvm;
  if (choice / 108 == 1) settings.target = "cuda -arch=sm_80";
  if (choice / 108 == 2) settings.bind = "n=8,d=128,dtype=float16";
  return std::make_shared<const Settings>(std::move(settings));
}

void require_in_text(const Snapshot& snapshot, grammar::Range range) {
  require(range.begin <= range.end && range.end <= snapshot.document().size(),
          "a range lies in the text");
}

void try_cursor(const Snapshot& snapshot, uint32_t cursor) {
  hover(snapshot, cursor);
  signature_help(snapshot, cursor);
  require_in_text(snapshot, complete(snapshot, cursor, false).range);
  definition(snapshot, cursor);
  for (const Highlight& use : references(snapshot, cursor)) require_in_text(snapshot, use.range);
  for (const QuickFix& fix : quick_fixes(snapshot, {cursor, cursor})) {
    for (const grammar::Edit& edit : fix.edits) require_in_text(snapshot, edit.range);
  }
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const std::string text = as_utf8(data, size - 1);
  // Saved output is for the target `dumps`.
  const Snapshot snapshot(Source("/nowhere/script.py", grammar::Document::parse(text)),
                          {.settings = settings_for(data[size - 1]), .is_for_editor = true});
  for (const Diagnostic& diagnostic : diagnose(snapshot))
    require_in_text(snapshot, diagnostic.range);
  apply_safe_fixes(snapshot);
  print_scripts(snapshot, size % 2 == 0 ? Annotations::all : Annotations::minimal);

  const Edits edits = format_scripts(snapshot).edits;
  for (const grammar::Edit& edit : edits) require_in_text(snapshot, edit.range);
  require(find_invalid_utf8(snapshot.source().edited(edits)) == std::string::npos,
          "formatting splits no character");

  // Beside a syntax error an edit may not parse, and then the refusal is the right answer.
  unless_refused([&] {
    // It takes as long as all the rest, and has little to do in a script of the newest version.
    if (snapshot.analysis().version == ir::newest_version && size % 4 != 0 &&
        text.find("import tvm") == std::string::npos) {
      return;
    }
    for (const grammar::Edit& edit : migrate_scripts(snapshot, ir::newest_version).edits)
      require_in_text(snapshot, edit.range);
  });

  const grammar::Range all{0, snapshot.document().size()};
  for (const SemanticToken& token : semantic_tokens(snapshot, all)) {
    require_in_text(snapshot, token.range);
  }
  inlay_hints(snapshot, all);
  try_cursor(snapshot, character_at(text, std::hash<std::string>()(text)));
  return 0;
}
