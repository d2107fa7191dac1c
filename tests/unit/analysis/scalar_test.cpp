// Dtype names, and the identity and text of scalar nodes.
#include "ir/scalar.h"

#include <doctest/doctest.h>

#include "ir/buffer.h"

namespace tvmscript::ir {
namespace {

TEST_CASE("dtype names read back as they are written") {
  for (std::string_view name : dtype_names()) CHECK(to_string(parse_dtype(name).value()) == name);
  for (std::string_view name : {"int4", "float8_e4m3fnx4", "float32xvscalex4", "boolx8", "void"}) {
    CHECK(to_string(parse_dtype(name).value()) == name);
  }
  CHECK(parse_dtype("float") == dtypes::float32);
  for (std::string_view name : {"flaot32", "float32x", "int0", "int999", "int8x0", "fp16", "int-8"})
    CHECK(!parse_dtype(name));
}

TEST_CASE("nodes are interned, but variables and written loads are not") {
  Arena arena;
  const Scalar* n = make_variable(arena, "n", dtypes::int64);
  auto plus_one = [&](const Scalar* value) {
    return make_operation(arena, Scalar::Kind::add, dtypes::int64, {value, make_integer(arena, 1)});
  };
  CHECK(plus_one(n) == plus_one(n));
  CHECK(make_integer(arena, 1) != make_integer(arena, 1, dtypes::int32));
  CHECK(!structurally_equal(plus_one(n), plus_one(make_variable(arena, "n", dtypes::int64))));

  Buffer buffer{.name = "A"};
  grammar::Span span{reinterpret_cast<const grammar::Line*>(&buffer), 0, 4};
  Scalar load{.kind = Scalar::Kind::load,
              .dtype = dtypes::int64,
              .operands = {&n, 1},
              .buffer = &buffer,
              .span = span};
  const Scalar* first = make_scalar(arena, load);
  const Scalar* second = make_scalar(arena, load);
  CHECK(first != second);
  CHECK(structurally_equal(plus_one(first), plus_one(second)));
  CHECK(describe(make_operation(arena, Scalar::Kind::multiply, dtypes::int64,
                                {plus_one(first), n})) == "(A[n] + 1) * n");
}

}  // namespace
}  // namespace tvmscript::ir
