// The one copy of {fmt}'s implementation: distributions ship it as a shared library only, and the
// binary must not need one.
#include <fmt/format-inl.h>
