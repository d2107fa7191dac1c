// The types of Relax values, which TVM called struct info up to 0.25.
#pragma once

#include <cstdint>
#include <functional>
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
  std::string_view group;  // its key among the global infos: "mesh"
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
  // A dimension in it is still a string, which only a signature can read. Set by `make_type`.
  bool has_strings = false;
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
  const Scalar* value = nullptr;  // of a scalar whose value is known; up to 0.25 only

  Types fields;  // of a tuple, or the parameters of a callable
  bool has_parameters = false;
  bool is_pure = true;
  const Type* result = nullptr;

  // How many types it is made of, and how deeply they nest. Set by `make_type`.
  size_t size = 1;
  int depth = 0;

  bool is(Kind other) const { return kind == other; }
  bool is_any_tensor() const { return is(Kind::tensor) || is(Kind::distributed_tensor); }
  bool is_empty_tuple() const { return is(Kind::tuple) && fields.empty(); }
};

// The derivation rule of an extern function: its result is what the call declares.
inline constexpr std::string_view declared_result_rule = "declared";

// Copies `dimensions`, `fields` and `text`, and takes `rank` from the dimensions if there are any.
const Type* make_type(Arena& arena, const Type& type);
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
const Type* extern_function_type(Arena& arena);

// Every dimension and scalar value in `type`, in the order that they are written.
void for_each_scalar(const Type* type, const std::function<void(const Scalar*)>& visit);
// `type` with each of those replaced.
const Type* map_scalars(Arena& arena, const Type* type,
                        const std::function<const Scalar*(const Scalar*)>& replace);

// As annotations write it: "cuda:0:global".
std::string to_string(const VirtualDevice& device);
// As annotations write it: "mesh[0]".
std::string to_string(const DeviceMesh& mesh);
// For messages: "a float32 tensor of shape (n, 4)", "a tuple of 2 values".
std::string describe(const Type* type);
// For messages: "(n, 4)".
std::string describe(Scalars dimensions);

}  // namespace tvmscript::ir
