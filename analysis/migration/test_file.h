// What the rules for the helpers of `tvm.testing` share. They write whole lines, and spell them as
// the file's own version would: the rules for spellings come after them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/migration/host_imports.h"

namespace tvmscript::analysis::migration {

class TestFile {
 public:
  explicit TestFile(Rewriter& file_rewriter);

  Rewriter& rewriter;
  const HostNames names;
  HostImports imports;

  // The import through which `node` names that helper, if the target version lacks it. Else null.
  const Binding* lost_helper(Node node, Statement place, std::string_view helper) const;
  // Notes that `node`, which names a helper, is taken out.
  void remove_use(Node node, const Binding& root);

  // The blanks before a statement. Nothing if it shares a physical line with another.
  std::optional<std::string> margin_of(Statement statement) const;
  // `lines` are indented by four spaces a level, and get the file's own indentation and line ends.
  std::string laid_out(std::string_view lines, std::string_view margin) const;
  // Above the statement and its decorators, and below its block.
  void insert_above(Statement statement, std::string_view lines);
  void insert_below(Statement statement, std::string_view lines, std::string_view margin);
  void indent(Statement definition);

 private:
  uint32_t first_line_of(Statement statement) const;

  std::string step_ = "    ";
};

// test_classes.cpp: the subclasses of `CompareBeforeAfter`.
void migrate_test_classes(TestFile& file);
// test_parameters.cpp: `parameters` and `parametrize_targets`.
void migrate_test_parameters(TestFile& file);

// Whether the function has a parameter of that name.
bool takes(Statement function, std::string_view name);

}  // namespace tvmscript::analysis::migration
