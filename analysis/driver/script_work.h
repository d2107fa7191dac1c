// Lowers one script part by part, and takes over the parts of an earlier result that still hold.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "analysis/driver/change.h"
#include "analysis/driver/lowering.h"
#include "analysis/relax/member_table.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {

// The scripts of the version that is being analysed.
class ScriptList {
 public:
  virtual ~ScriptList() = default;

  virtual const Script& script(size_t index) const = 0;
  virtual std::optional<size_t> index_of(const grammar::Line* definition) const = 0;
  // Waits for it, or works it out.
  virtual std::shared_ptr<const ScriptResult> result(size_t index) = 0;
};

// What there is to take over.
struct Reuse {
  const Change* change = nullptr;
  const ScriptResult* earlier = nullptr;
  // It was revised by statement, so the change is in it already.
  const FunctionResult* revised = nullptr;
  bool is_edited = false;  // the change reaches into the script
};

// Any thread may ask for any part. A part only waits for those before it, so none waits forever.
class ScriptWork {
 public:
  // Sets a session up, for a lowering under other values than the script's own.
  using Variant = std::function<void(Lowering&)>;

  ScriptWork(const File& file, ScriptList& scripts, size_t index, Reuse reuse = {},
             Variant variant = {});
  ~ScriptWork();

  // Lowers the first part, and leaves its checks to whoever asks for it.
  void lower_ahead();
  // Without a module's final check, which `result` makes.
  size_t part_count() const { return parts_.size(); }
  ScriptResult::Part part(size_t position);
  std::shared_ptr<const ScriptResult> result();
  // Of the text that will surely be lowered.
  size_t stale_bytes() const;

  // For statement-level revision, which goes on with a function's first evaluator.
  class Questions;
  std::unique_ptr<Questions> questions(size_t position, Answers& answers);
  std::optional<size_t> position_of(const grammar::Line* header) const;
  void discard(const grammar::Line* header) { parts_[*position_of(header)].earlier = nullptr; }

 private:
  struct Draft;
  struct Part {
    const relax::MemberTable::Member* member = nullptr;
    grammar::Statement definition;
    ScriptResult::Part earlier;
    std::mutex mutex;
    std::unique_ptr<Draft> draft;
    ScriptResult::Part result;
  };

  void add_parts();
  ScriptResult::Part earlier_part(grammar::Statement definition) const;
  bool still_holds(size_t position);
  std::unique_ptr<Draft> lower(size_t position);
  ScriptResult::Part check(const Part& part, std::unique_ptr<Draft> draft) const;
  void lower_function(Lowering& lowering, const Part& part, Questions& questions);
  ScriptResult::Part finish_module(const ScriptResult& script);
  void begin(Lowering& lowering, Questions& questions) const;
  std::vector<grammar::SyntaxError> syntax_errors() const;
  void mark_assumed(std::vector<Diagnostic>& diagnostics, const std::string& assumptions);

  const File& file_;
  ScriptList& scripts_;
  const size_t index_;
  const Script& script_;
  const Reuse reuse_;
  const Variant variant_;
  std::optional<relax::MemberTable> members_;
  std::deque<Part> parts_;
  ir::HashMap<const grammar::Line*, size_t> positions_;

  std::mutex mutex_;
  std::shared_ptr<const ScriptResult> result_;
};

// A macro that no script expands is checked by itself.
std::shared_ptr<const ScriptResult> lower_macro(const File& file, const Script& macro,
                                                bool is_expanded, Reuse reuse);

}  // namespace tvmscript::analysis
