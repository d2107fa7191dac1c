// Gathers the mentions that stand for one variable, symbol or function.
#pragma once

#include <optional>
#include <vector>

#include "server/features/meanings.h"

namespace tvmscript::server {

struct Entity {
  // The one that was asked about.
  Mention origin;
  // In text order, the origin among them.
  std::vector<Mention> mentions;
  // The `def` or `class` whose scope holds the name. False for the top level.
  grammar::Statement scope;
  bool is_type_variable = false;

  // The mention that introduces it. Null if it is defined in another file, or nowhere.
  const Mention* declaration() const;
  grammar::Range scope_range() const;
};

// Nothing outside scripts, and for what is no variable or function: a keyword, a dialect's name.
std::optional<Entity> entity_at(const Snapshot& snapshot, uint32_t offset);

// The module whose function `mention` names, as in `cls.f`. False if it names none.
grammar::Statement module_of_member(const Snapshot& snapshot, const Mention& mention);

}  // namespace tvmscript::server
