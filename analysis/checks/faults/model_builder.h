// Walks a kernel in order, and builds its model. Each group of members has a file of its own.
#pragma once

#include <map>
#include <optional>

#include "analysis/checks/faults/call_effects.h"
#include "analysis/checks/faults/kernel_model.h"
#include "analysis/checks/faults/kernel_outline.h"

namespace tvmscript::analysis::checks {

class ModelBuilder {
 public:
  ModelBuilder(KernelModel& model, const ir::PrimFunction& kernel, const KernelOutline& outline,
               const Settings& settings);
  void build();

 private:
  // How a buffer lies in its memory.
  struct View {
    enum class Kind : uint8_t {
      whole,
      region,  // matched: `origin` is its first element in `parent`
      flat,    // rows one after another, from the element `offset`
      unplaced,
    };

    Kind kind = Kind::whole;
    Storage* memory = nullptr;
    TermList shape;
    const View* parent = nullptr;
    TermList origin;
    // For a declared view: the allocation under it, and its offset there in its own elements.
    Storage* allocation = nullptr;
    const Term* offset = nullptr;
    bool is_dense = false;    // row-major, without strides
    bool has_extents = true;  // false where the shape says nothing
    size_t first_slot = SIZE_MAX;
  };

  // An element of a small local buffer of integers, whose value is followed.
  struct Slot {
    const ir::Buffer* buffer = nullptr;
    const Term* value = nullptr;  // null while it is not known
  };

  struct Binding {
    const Term* term = nullptr;
    std::vector<Source> sources;
  };

  // model_statements.cpp
  void visit(const ir::Statements& body);
  void visit(const ir::Statement& statement);
  void visit_annotation(const ir::Annotation& annotation);
  void visit_opaque(const ir::Statement& statement);
  void visit_branch(const ir::Branch& branch);
  void visit_either(const Scope& guard, const ir::Statements& body,
                    const ir::Statements& alternative);
  void visit_block(const ir::Block& block);
  void guard_what_follows(const ir::Statement& statement, const Term* condition);
  void bind(const ir::Scalar* variable, const ir::Scalar* value);
  Scope& open(Scope scope);
  void close_to(const Scope* outer);
  Site site(const ir::Scalar* origin, grammar::Span span);
  const Term* as_extent(const Term* term);
  void add_barrier(Barrier::Kind kind, const ir::Scalar* origin);

  // model_loops.cpp
  void visit_loop(const ir::Loop& loop);
  void visit_while(const ir::Statement& loop);
  Scope& open_loop(Scope::Kind kind, const Term* extent, const Term* step);
  std::vector<size_t> enter_iteration(const ir::Statement& loop, Scope& scope, const Term* counter);
  const Term* after_iterations(const ir::Store& update, const Term* start, const Term* count);
  void visit_iteration(const ir::Statement& loop, const Scope& scope,
                       const std::vector<size_t>& changing);

  // model_threads.cpp
  void visit_thread(const ir::Statement& statement, const ir::Scalar* variable,
                    std::string_view tag, const Term* first, const Term* extent);
  void visit_scope_ids(const ir::ScopeIds& ids);
  void start_launch();
  const Term* launch_index(std::string_view tag, Roles role, const Term* extent,
                           std::string_view name);
  const Term* thread_rank();
  const Term* scope_id(const ir::ScopeIds& ids, size_t dimension);

  // model_expressions.cpp. Each `value_of` records the reads, and leaves them in `sources_`.
  const Term* value_of(const ir::Scalar* scalar);  // null unless it is an integer or a truth
  const Term* compute(const ir::Scalar* scalar);
  const Term* integer_of(const ir::Scalar* scalar);  // never null; its reads count as used
  const Term* condition_of(const ir::Scalar* scalar);
  const Term* quiet_value_of(const ir::Scalar* scalar);  // records nothing
  const Term* value_under(const Term* condition, const ir::Scalar* scalar);
  const Term* variable_value(const ir::Scalar* variable);
  const Term* binary_value(const ir::Scalar* scalar);
  const Term* choice_value(const ir::Scalar* scalar);
  const Term* call_value(const ir::Scalar* call);
  void visit_effects(const ir::Scalar* call, CallEffect effect);
  void visit_all_reduce(const ir::Scalar* call);
  const Term* fitted(const Term* term, ir::DType dtype);
  const Term* unknown(ir::DType dtype, TermList inputs);
  const Term* unknown_here(ir::DType dtype);  // may differ with every loop and thread
  bool is_of_settings(const ir::Scalar* scalar) const;
  void use_sources(size_t first);

  // model_memory.cpp
  Storage& add_memory(std::string_view name, grammar::Span span, ir::DType dtype, TermList shape,
                      std::string_view scope);
  View& add_buffer(const ir::Buffer& buffer, bool is_allocated);
  View& add_view(const ir::Buffer& buffer, const ir::Scalar* pointer);
  void add_match(const ir::MatchedBuffer& match);
  void add_raw_allocation(const ir::RawAllocation& allocation);
  View& view_of(const ir::Buffer& buffer);
  TermList shape_of(const ir::Buffer& buffer);
  const Term* flattened(TermSpan indices, TermSpan shape);
  void settle_aliases();

  // model_accesses.cpp
  const Term* visit_load(const ir::Scalar* load);
  void visit_store(const ir::Store& store);
  Access* visit_operand(const ir::Scalar* load);
  void visit_address(const ir::Scalar* load, const ir::Scalar* call);
  void visit_tile_call(const ir::TileCall& call);
  void pass_on(const ir::Scalar* pointer);
  TermList indices_of(const ir::Scalar* load);
  TermList indices_of(const ir::Region& region);
  Access& add_access(const ir::Scalar* origin, const ir::Buffer& buffer, TermList indices,
                     bool is_write);
  void add_bounds(const ir::Scalar* origin, grammar::Span span, const ir::Buffer& buffer,
                  TermSpan indices, bool is_flattened, Bound::Kind kind = Bound::Kind::index);
  Slot* slot_of(const ir::Buffer& buffer, TermSpan indices);
  void forget(const ir::Buffer* buffer);  // null for all

  KernelModel& model_;
  Terms& terms_;
  const ir::PrimFunction& kernel_;
  const KernelOutline& outline_;

  Scope* scope_ = nullptr;
  std::vector<Scope*> open_scopes_;
  Launch* launch_ = nullptr;
  const Term* any_thread_ = nullptr;  // stands for all indices of the launch, also later ones
  const Nesting* nesting_ = nullptr;
  Position position_ = 0;
  bool is_quiet_ = false;
  bool is_hand_threaded_ = false;
  // A condition on settings alone stays a condition, so that both of its sides are looked at.
  bool keeps_settings_ = false;
  // Inside a block that reduces across threads.
  const ir::Block* reduction_ = nullptr;
  TermList reduced_threads_;

  std::unordered_map<const ir::Scalar*, Binding> bindings_;
  std::unordered_map<const ir::Scalar*, const Term*> setting_variables_;
  std::unordered_map<const ir::Buffer*, View> views_;
  std::unordered_map<const ir::Scalar*, View*> pointers_;  // to the whole of a memory
  std::deque<View> raw_views_;
  std::map<std::pair<const ir::Buffer*, TermList>, const Term*> input_elements_;
  std::vector<Slot> slots_;
  std::vector<Source> sources_;
};

}  // namespace tvmscript::analysis::checks
