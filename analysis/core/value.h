// What a Python expression is worth, as far as that can be known without running it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/syntax.h"

namespace tvmscript::ir {
class Arena;
struct Buffer;
struct Expression;
struct Function;
struct Module;
struct Scalar;
struct Type;
}  // namespace tvmscript::ir

namespace tvmscript::analysis {

class Context;
class Object;
class Value;

using Values = std::span<const Value>;
__extension__ using WideInteger = __int128;

enum class Dialect : uint8_t { host, ir, relax, tir };

// Something imported, under the name that it has however it was imported. Interned.
struct Name {
  Dialect dialect = Dialect::host;
  // Within a dialect: "nn.conv2d", or "" for `R` itself. For the host: "math.sqrt", "builtins.len".
  std::string_view path;
};

// Copied by value; whatever it points to lives in the arena. Each accessor gives nothing, or null,
// for a value of another kind.
class Value {
 public:
  enum class Kind : uint8_t {
    opaque,  // never causes a diagnostic, and nor does anything computed from it
    none,
    ellipsis,
    boolean,
    integer,
    floating,
    string,
    tuple,
    list,        // also a `range` and a set
    dictionary,  // `items` alternates keys and values
    slice,       // `items` is lower, upper and step, each none if left out
    name,
    scalar,
    buffer,
    type,
    expression,
    function,  // the finished IR of another script
    module,
    object,
  };

  Value() = default;  // opaque
  Value(const Name* name) : Value(Kind::name, name) {}
  Value(const ir::Scalar* scalar) : Value(Kind::scalar, scalar) {}
  Value(const ir::Buffer* buffer) : Value(Kind::buffer, buffer) {}
  Value(const ir::Type* type) : Value(Kind::type, type) {}
  Value(const ir::Expression* expression) : Value(Kind::expression, expression) {}
  Value(const ir::Function* function) : Value(Kind::function, function) {}
  Value(const ir::Module* module) : Value(Kind::module, module) {}
  Value(Object* object) : Value(Kind::object, object) {}

  // An opaque value that hover can show, such as a factory's parameter `n`, or `n * 2`.
  static Value named_opaque(const ir::Scalar* stand_in) { return {Kind::opaque, stand_in}; }
  static Value none() { return {Kind::none, nullptr}; }
  static Value ellipsis() { return {Kind::ellipsis, nullptr}; }
  static Value of_boolean(bool value);
  static Value of_integer(WideInteger value);
  static Value of_floating(double value);
  // These do not copy: the text or items must live in the arena or in a line.
  static Value of_string(std::string_view text) { return {Kind::string, text.data(), text.size()}; }
  static Value of_items(Kind kind, Values items) { return {kind, items.data(), items.size()}; }
  static Value tuple(ir::Arena& arena, const std::vector<Value>& items);
  static Value list(ir::Arena& arena, const std::vector<Value>& items);

  Kind kind() const { return kind_; }
  bool is(Kind other) const { return kind_ == other; }
  bool is_opaque() const { return kind_ == Kind::opaque; }
  bool is_none() const { return kind_ == Kind::none; }
  bool is_sequence() const { return kind_ == Kind::tuple || kind_ == Kind::list; }
  bool is_name(Dialect dialect, std::string_view path) const;
  // It, or something in it, is opaque. Also true of IR with opaque parts.
  bool holds_opaque() const;

  std::optional<bool> boolean() const;
  std::optional<int64_t> integer() const;  // not of a boolean
  std::optional<WideInteger> wide_integer() const;
  std::optional<double> floating() const;
  std::optional<double> number() const;  // of a boolean, an integer or a float
  std::optional<std::string_view> string() const;
  Values items() const {
    if (!is_sequence() && kind_ != Kind::dictionary && kind_ != Kind::slice) return {};
    return {static_cast<const Value*>(pointer_), bits_};
  }
  // The value under a string key of a dictionary.
  const Value* find(std::string_view key) const;

  const ir::Scalar* stand_in() const { return pointer<ir::Scalar>(Kind::opaque); }
  const Name* name() const { return pointer<Name>(Kind::name); }
  const ir::Scalar* scalar() const { return pointer<ir::Scalar>(Kind::scalar); }
  const ir::Buffer* buffer() const { return pointer<ir::Buffer>(Kind::buffer); }
  const ir::Type* type() const { return pointer<ir::Type>(Kind::type); }
  const ir::Expression* expression() const { return pointer<ir::Expression>(Kind::expression); }
  const ir::Function* function() const { return pointer<ir::Function>(Kind::function); }
  const ir::Module* module() const { return pointer<ir::Module>(Kind::module); }
  Object* object() const { return const_cast<Object*>(pointer<Object>(Kind::object)); }
  template <typename T>
  T* object_as() const {
    return dynamic_cast<T*>(object());
  }

 private:
  Value(Kind kind, const void* pointer, uint64_t bits = 0)
      : kind_(kind), pointer_(pointer), bits_(bits) {}

  template <typename T>
  const T* pointer(Kind wanted) const {
    return kind_ == wanted ? static_cast<const T*>(pointer_) : nullptr;
  }

  Kind kind_ = Kind::opaque;
  bool is_negative_ = false;
  const void* pointer_ = nullptr;
  uint64_t bits_ = 0;  // a size, an integer's magnitude, or a float's bits
};

// For messages: "the number 4", "a list of 2 items", "a buffer".
std::string describe(const Value& value);
// "R.nn.relu", "math.sqrt".
std::string usual_spelling(const Name& name);
// As Python's `repr` writes it.
std::string floating_text(double value);

// A value with the syntax that gave it. The items of `*args` share the node of the star.
struct Operand {
  Value value;
  grammar::Node node;
};

// The syntax of item `index` of `sequence` where it is written out, else that of the sequence.
Operand item_of(const Operand& sequence, size_t index);

struct Keyword {
  std::string_view name;
  Value value;
  grammar::Node node;       // of the value
  grammar::Node name_node;  // absent for an item of `**options`
};

// A call whose arguments have been evaluated.
struct Call {
  grammar::Node node;
  std::vector<Operand> positional;
  std::vector<Keyword> keywords;
  // An opaque `*args` or `**options` may hold any further argument. `positional` stops before it.
  bool is_open = false;

  // The callee as the author wrote it: "R.nn.conv2d".
  std::string_view spelling() const { return node[0].text(); }
  // The argument at `position`, else the one named `keyword`.
  std::optional<Operand> find(size_t position, std::string_view keyword) const;
  std::optional<Operand> find(std::string_view keyword) const;
};

// Any other value: a helper, a macro, a loop or block before its `for` or `with`, a region, a bound
// method. Made with `Arena::make`. Whatever is not overridden gives an opaque value.
class Object {
 public:
  virtual ~Object() = default;

  virtual std::string describe() const = 0;
  virtual Value attribute(Context& context, grammar::Node node, std::string_view name);
  virtual Value call(Context& context, const Call& call);
  virtual Value subscript(Context& context, grammar::Node node, const Operand& index);
  // This object is one of the operands. By default they go to the dialect that takes objects.
  virtual Value binary(Context& context, grammar::Node node, grammar::Operator op,
                       const Operand& left, const Operand& right);
};

}  // namespace tvmscript::analysis
