// Looking up attributes.
#include "ir/attribute.h"

namespace tvmscript::ir {

const Attribute* find_attribute(std::span<const NamedAttribute> attributes, std::string_view name) {
  for (const NamedAttribute& attribute : attributes) {
    if (attribute.name == name) return &attribute.value;
  }
  return nullptr;
}

}  // namespace tvmscript::ir
