// The types of Relax values, which TVM called struct info up to 0.25.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/arena.h"
#include "ir/dtype.h"
#include "ir/scalar.h"

namespace tvmscript::ir {

struct Attribute;
struct Expression;

// One of a module's virtual devices. Compared by pointer.
struct VirtualDevice {
  std::string_view kind;  // of its target: "llvm", "cuda"
  int index = 0;          // among the module's devices of that kind
  int device_id = 0;
  std::string_view scope = "global";
  const Attribute* target = nullptr;
};

// One of a module's device meshes. Compared by pointer.
struct DeviceMesh {
  int index = 0;
  std::vector<int64_t> shape;
  std::vector<int64_t> device_ids;
  bool is_range = false;  // the ids were given as a range
};

using Types = std::span<const Type* const>;
using TypeList = std::vector<const Type*>;

inline constexpr int unknown_rank = -1;

// Interned: equal types are the same pointer.
struct Type {
  enum class Kind : uint8_t {
    opaque,  // we cannot work it out; TVM could
    object,  // the top type
    string,
    scalar,
    shape,
    tensor,
    distributed_tensor,  // the fields of a tensor, with `mesh` and `placement`
    tuple,
    callable,
    pointer,  // of TensorIR: to `dtype` in the storage scope `text`
  };

  Kind kind = Kind::opaque;
  // It or a part of it is opaque. Set by `make_type`.
  bool is_opaque = false;
  // It holds a symbol or a shape variable. Set by `make_type`.
  bool is_symbolic = false;
  DType dtype;

  // Of a tensor or a shape.
  int rank = unknown_rank;
  bool has_dimensions = false;
  // The shape is an opaque value, so TVM may know a rank and dimensions that we do not.
  bool has_opaque_shape = false;
  Scalars dimensions;
  const Expression* shape_variable = nullptr;  // `R.Tensor(s, ...)`; instead of `dimensions`

  const VirtualDevice* device = nullptr;
  const DeviceMesh* mesh = nullptr;
  std::string_view text;          // a placement, a pointer's scope, or a callable's derivation rule
  const Scalar* value = nullptr;  // of a scalar whose value is known

  Types fields;  // of a tuple, or the parameters of a callable
  bool has_parameters = false;
  bool is_pure = true;
  const Type* result = nullptr;

  bool is(Kind other) const { return kind == other; }
};

const Type* make_type(Arena& arena, const Type& type);  // copies `dimensions`, `fields` and `text`
const Type* opaque_type(Arena& arena);
const Type* object_type(Arena& arena);
const Type* scalar_type(Arena& arena, DType dtype, const Scalar* value = nullptr);
const Type* shape_type(Arena& arena, Scalars dimensions);
const Type* shape_type_of_rank(Arena& arena, int rank);
const Type* tensor_type(Arena& arena, Scalars dimensions, DType dtype,
                        const VirtualDevice* device = nullptr);
const Type* tensor_type_of_rank(Arena& arena, int rank, DType dtype,
                                const VirtualDevice* device = nullptr);
const Type* tuple_type(Arena& arena, Types fields);
const Type* callable_type(Arena& arena, Types parameters, const Type* result, bool is_pure);

// For messages: "a float32 tensor of shape (n, 4)", "a tuple of 2 values".
std::string describe(const Type* type);
// For messages: "(n, 4)".
std::string describe(Scalars dimensions);

}  // namespace tvmscript::ir
