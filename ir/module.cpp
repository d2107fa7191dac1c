// Looking up a module's functions.
#include "ir/module.h"

namespace tvmscript::ir {

const Function* Module::find(std::string_view member_name) const {
  for (const Member& member : members) {
    if (member.name == member_name) return member.function;
  }
  return nullptr;
}

}  // namespace tvmscript::ir
