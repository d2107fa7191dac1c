// Shares the work on one file among the cores that are free.
#pragma once

#include <cstddef>
#include <functional>

namespace tvmscript::grammar {

class Statement;

// Runs `work` on this thread and on each spare core, and returns when all have ended. Without one,
// the functions below keep to this thread.
using Parallel = std::function<void(const std::function<void()>& work)>;

// Less text than this is done before another thread has woken.
inline constexpr size_t bytes_worth_a_thread = size_t{64} * 1024;

// Calls `work` with each index below `count`, which free cores take in order. One that finds none
// left calls `help` until that gives false or all work is done. The first exception ends the rest.
void spread(const Parallel& parallel, size_t count, const std::function<void(size_t)>& work,
            const std::function<bool()>& help = {});

// Calls `work` with each statement from `first` to `last`, in no fixed order.
void spread_statements(const Parallel& parallel, Statement first, Statement last,
                       const std::function<void(Statement)>& work);

// Runs `work`, while free cores parse the lines of `definition` from its start.
void parse_meanwhile(const Parallel& parallel, Statement definition,
                     const std::function<void()>& work);

}  // namespace tvmscript::grammar
