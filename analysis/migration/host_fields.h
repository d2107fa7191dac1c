// Fields that some of TVM's classes have lost while others keep them, so that what counts is the
// kind of the object: `.dtype`, `.name_hint` and `.buffer_map`.
#pragma once

#include <functional>
#include <vector>

#include "analysis/migration/host_imports.h"

namespace tvmscript::analysis::migration {

class HostFields {
 public:
  HostFields(Rewriter& rewriter, const HostNames& names, HostImports& imports)
      : rewriter_(rewriter), names_(names), imports_(imports), changes_(rewriter.target) {}

  // True if nothing is left to do about the name of the attribute.
  bool migrate(Node attribute, Node parent, Statement place);
  // Makes the edits that take in whole expressions, once those have had their own.
  void finish();

 private:
  void migrate_name_hint(Node attribute, Statement place);
  bool migrate_buffer_map(Node attribute, Node parent, Statement place);

  bool is_scalar(Node node, Statement place, int depth = 0) const;
  bool is_scalar_variable(Node name, Statement place, int depth) const;
  bool is_scalar_field(Node attribute, Statement place) const;
  bool makes_scalar(std::string_view path) const;

  Rewriter& rewriter_;
  const HostNames& names_;
  HostImports& imports_;
  ApiChanges changes_;
  std::vector<std::function<void()>> postponed_;
};

}  // namespace tvmscript::analysis::migration
