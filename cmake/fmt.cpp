// The one copy of {fmt}'s implementation: distributions ship it as a shared library only, and the
// binary must not need one.
#include <fmt/format-inl.h>

template auto fmt::detail::thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template char fmt::detail::decimal_point_impl<char>(locale_ref);
