#include "analysis/relax/member_table.h"

namespace tvmscript::analysis::relax {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

bool is_member_assignment(Statement statement) {
  const Node node = statement.node();
  return node.is(Kind::assignment) && node.targets().size() == 1 && node.target().is(Kind::name) &&
         !statement.line().error();
}

bool is_module_statement(Statement statement) {
  const Node node = statement.node();
  return !statement.line().error() &&
         (node.is(Kind::expression_statement) || node.is(Kind::pass_statement) ||
          node.is(Kind::nonlocal_statement) || is_member_assignment(statement));
}

MemberTable::MemberTable(Statement definition) : definition(definition) {
  for (const Statement statement : definition.body()) {
    if (statement.header() == Kind::decorator) continue;
    const bool is_function = statement.header() == Kind::function_definition;
    const Node name = is_function                       ? statement.node().name()
                      : is_member_assignment(statement) ? statement.node().target()
                                                        : Node();
    if (name.is(Kind::name)) {
      const bool is_new = !positions_.contains(name.text());
      if (is_new) positions_[name.text()] = members.size();
      (is_new ? members : repeated).push_back({statement, name, has_broken_statement});
    } else {
      has_broken_statement |= is_function || !is_module_statement(statement);
    }
  }
}

const MemberTable::Member* MemberTable::find(std::string_view name) const {
  const size_t* position = positions_.find(name);
  return position != nullptr ? &members[*position] : nullptr;
}

}  // namespace tvmscript::analysis::relax
