// A kernel's settings have no known values, and correct kernels rely on relations between them that
// nobody wrote down. So a fault counts only if no choice of values that we try avoids it.
#pragma once

#include <map>
#include <memory>

#include "analysis/checks/faults/kernel_outline.h"
#include "analysis/checks/faults/search.h"

namespace tvmscript::analysis::checks {

using Pass = void (*)(Search&);

// A model with TVM's barriers in it.
struct Sample {
  Sample(const ir::PrimFunction& kernel, const KernelOutline& outline, const Settings& settings,
         const StopToken& stop);

  KernelModel model;
  std::vector<Fault> refused_barriers;
};

class Samples {
 public:
  Samples(const ir::PrimFunction& kernel, const KernelOutline& outline, const StopToken& stop);

  // With a variable for each setting.
  Sample& general() { return general_; }
  // The findings of a pass that hold at every choice of settings.
  std::vector<Fault> run(Pass pass);

 private:
  using Values = std::vector<int64_t>;  // one for each setting

  // What the general model says of the places of a finding.
  struct Context {
    std::vector<const Site*> sites;
    TermList required;  // the factory's facts, and the conditions on settings around the sites
    const Bound* bound = nullptr;
    Values lengths;     // of the loops in the indices of the accesses, where they are constant
    TermList deciding;  // the settings that the fault may depend on
  };

  struct Wish {
    const Term* condition = nullptr;
    int weight = 1;
  };

  Point point_of(const Values& values) const;
  Values granted(Values values, std::span<const Wish> wishes);
  bool relies_on_arguments(const Context& context);
  Context context_of(const Fault& finding);
  std::vector<Values> choices_for(const Context& context, int64_t least);
  std::optional<Values> fitting_values(const Context& context);
  std::optional<Values> nearest_allowed(Values values, TermSpan required);
  bool is_reached(const Context& context, const Values& values);
  Sample* sample_at(const Values& values);
  std::optional<Fault> find_again(Pass pass, const Subject& subject, const Values& values,
                                  bool is_draft);
  std::optional<Values> try_choices(Pass pass, const Fault& draft, const Context& context);
  std::optional<Fault> confirmed(Pass pass, const Fault& draft);

  const ir::PrimFunction& kernel_;
  const KernelOutline& outline_;
  const StopToken& stop_;
  Sample general_;
  Search search_;                // in the general model
  TermList settings_;            // their variables there
  std::optional<Values> start_;  // where faults are looked for
  std::map<Values, std::unique_ptr<Sample>> samples_;
  size_t built_accesses_ = 0;
};

}  // namespace tvmscript::analysis::checks
