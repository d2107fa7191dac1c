// The members of a module, as its syntax lists them.
#pragma once

#include <string_view>
#include <vector>

#include "grammar/document.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::relax {

class MemberTable {
 public:
  struct Member {
    grammar::Statement statement;  // a `def`, or an assignment
    grammar::Node name;
    bool follows_broken_statement = false;

    bool is_assigned() const { return statement.header() == grammar::Kind::absent; }
  };

  explicit MemberTable(grammar::Statement definition);

  // Null if there is none.
  const Member* find(std::string_view name) const;

  const grammar::Statement definition;
  std::vector<Member> members;   // in text order
  std::vector<Member> repeated;  // those whose name was taken
  // It may have been meant as a member.
  bool has_broken_statement = false;

 private:
  ir::HashMap<std::string_view, size_t> positions_;
};

// `name = value`, in a module.
bool is_member_assignment(grammar::Statement statement);
// Whether a module may hold this statement, which is not a function.
bool is_module_statement(grammar::Statement statement);

}  // namespace tvmscript::analysis::relax
