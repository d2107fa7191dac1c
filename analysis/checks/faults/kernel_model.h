// A kernel as the checks for faults see it: accesses and barriers, each under the loops, threads
// and conditions that decide when it runs. Indices and conditions are terms for the solver.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/arithmetic/terms.h"
#include "ir/tir.h"

namespace tvmscript::analysis::checks {

using arithmetic::Point;
using arithmetic::Roles;
using arithmetic::Substitution;
using arithmetic::Term;
using arithmetic::TermList;
using arithmetic::Terms;
using arithmetic::TermSpan;

namespace role {
inline constexpr Roles size = 2;     // a symbol in the shape of a parameter
inline constexpr Roles setting = 4;  // a factory's parameter, or a scalar parameter of the kernel
inline constexpr Roles counter = 8;  // counts a loop's iterations from 0
inline constexpr Roles thread = 16;
inline constexpr Roles block = 32;
inline constexpr Roles data = 64;  // loaded, or otherwise not worked out

// What tells two runs of one statement apart.
inline constexpr Roles index = counter | thread | block;
// What a witness may not choose.
inline constexpr Roles unknown = arithmetic::inexpressible | setting | data;
inline constexpr Roles any = size | index | unknown;
}  // namespace role

inline bool is_unknown(const Term* term) { return (term->roles & role::unknown) != 0; }

// Orders sites as they stand in the text.
using Position = uint32_t;

// A loop, a condition, or the name of a thread index.
struct Scope {
  enum class Kind : uint8_t {
    guard,
    exit,  // a guard that holds because the thread has not returned
    name,
    serial,
    parallel,
    vectorized,
    unordered,  // virtual threads, and the elements of one vector or region
  };

  Kind kind = Kind::guard;
  const Term* condition = nullptr;
  const Term* counter = nullptr;  // null but for a loop that may run more than once
  // What a message calls `value`.
  std::string_view name;
  const Term* value = nullptr;
  grammar::Span span;
  const ir::Statement* statement = nullptr;
  // An `if`, a `while` or a predicate, inside which TVM refuses to insert a barrier.
  bool is_branch = false;
  // Python may leave it out, for the very reason that it would be wrong. Holds inside it too.
  bool is_doubtful = false;

  const Scope* parent = nullptr;
  int depth = 0;
  Position begin = 0;
  Position end = 0;

  bool is_loop() const { return kind >= Kind::serial; }
  // Whether its iterations follow one another.
  bool is_ordered() const { return counter && kind != Kind::unordered; }
  bool holds(Position position) const { return begin <= position && position < end; }
  bool encloses(const Scope* inner) const;
};

// One start of a grid. Loops that are bound to one tag share an index, and every thread runs every
// statement, even outside those loops.
struct Launch {
  struct Index {
    std::string_view tag;
    const Term* variable = nullptr;
    const Term* extent = nullptr;
    std::string_view name;
  };

  const Scope* outside = nullptr;
  std::vector<Index> indices;
  TermList conditions;  // that each index is below its extent
  bool is_tirx = false;
  // TVM inserts none in the tirx pipeline, or under the attribute "hand_threaded".
  bool gets_barriers = true;
  // Some index is not understood, so nothing is known of which threads run together.
  bool is_irregular = false;
  bool has_signals = false;
};

// A statement, within the statements that hold it.
struct Nesting {
  const ir::Statement* statement = nullptr;
  const Nesting* parent = nullptr;
  const Scope* scope = nullptr;
  Position begin = 0;
  Position end = 0;
};

struct Site {
  const ir::Scalar* origin = nullptr;  // the same in every model of the kernel
  grammar::Span span;
  Position position = 0;
  const Scope* scope = nullptr;
  const Launch* launch = nullptr;
  const Nesting* nesting = nullptr;
};

struct Access;

// An allocation or a parameter, whatever views it is reached through.
struct Storage {
  enum class Sharing : uint8_t {
    thread,
    block,
    grid,
    other,  // fragments, tensor memory, and scopes that are not known
  };

  std::string_view name;
  grammar::Span span;
  ir::DType dtype;
  TermList shape;
  Sharing sharing = Sharing::other;
  bool is_allocated = false;  // by the kernel, so it starts out unwritten
  // It may be written in ways that `accesses` do not show.
  bool has_aliases = false;
  bool is_volatile = false;
  Site allocation;
  std::vector<const Access*> accesses;
};

// One of the things that a value is computed from.
struct Source {
  const Scope* scope = nullptr;
  const Access* read = nullptr;
  const Term* term = nullptr;
  const ir::Scalar* constant = nullptr;  // or a parameter. With none of the three, it is not known
};

struct Access : Site {
  const Storage* memory = nullptr;
  const ir::Buffer* buffer = nullptr;  // as written, so maybe a view
  TermList indices;                    // into `buffer`
  TermList element;                    // of `memory`
  bool is_write = false;
  // False where only a pointer is seen, which counts as a write of any element.
  bool is_placed = true;
  // False where an intrinsic may or may not write its operand.
  bool is_certain = true;
  // Of a tile operation, whose elements TVM deals out to threads as it sees fit.
  bool is_tile = false;
  // The result of a reduction across threads, of which one stores it.
  bool is_collective = false;
  TermList reduced_threads;
  std::vector<Source> sources;  // of what is written
};

// An index with the extent that it must stay below.
struct Bound : Site {
  enum class Kind : uint8_t {
    index,
    axis,
    address,     // of a pointer that may not be followed
    allocation,  // the index counts elements of the view, from the start of its memory
  };

  Kind kind = Kind::index;
  const Term* index = nullptr;
  const Term* extent = nullptr;
  const ir::Scalar* written = nullptr;  // null for a region or a flattened index
  const ir::Buffer* buffer = nullptr;
  const Storage* memory = nullptr;
  int dimension = 0;  // -1 for all of them, flattened
  const ir::Axis* axis = nullptr;
};

struct Barrier : Site {
  enum class Kind : uint8_t {
    written,
    inserted,  // by TVM
    exchange,  // may order some threads, at its own place: a shuffle, a reduction
    signal,    // may order threads that are elsewhere: an mbarrier, an atomic, an unknown call
  };

  Kind kind = Kind::written;
};

// The value of each setting. One that is left out stays a variable.
using Settings = std::vector<std::pair<const ir::Scalar*, int64_t>>;

struct KernelModel {
  Terms terms;
  std::deque<Scope> scopes;  // the first is the whole kernel
  std::deque<Launch> launches;
  std::deque<Nesting> nestings;
  std::deque<Storage> memories;
  std::deque<Access> accesses;
  std::deque<Bound> bounds;
  std::vector<Barrier> barriers;        // by position
  std::vector<Site> opaque_statements;  // each may write anything
  std::vector<Source> uses;             // reads that reach a condition, an index or a call
  // Sizes and settings.
  std::vector<std::pair<const ir::Scalar*, const Term*>> symbols;
  TermList facts;    // what the factory asserts
  TermList extents;  // of buffers, loops and launches, where settings alone give them
  // What each variable for data depends on.
  std::unordered_map<const Term*, TermList> inputs;
};

// The innermost scope around both.
const Scope* common_scope(const Scope* left, const Scope* right);

}  // namespace tvmscript::analysis::checks
