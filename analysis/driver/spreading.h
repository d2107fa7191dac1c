// Work on one file that several cores share.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "analysis/driver/lowering.h"

namespace tvmscript::analysis {

// Less text than this is done before another thread has woken.
inline constexpr size_t bytes_worth_a_thread = size_t{64} * 1024;

// Calls `work` with each index below `count`, which free cores take in order. One that finds none
// left calls `help` until that gives false or all work is done. The first exception ends the rest.
void spread(const Options& options, size_t count, const std::function<void(size_t)>& work,
            const std::function<bool()>& help = {});

// Runs `work`, while free cores parse the lines of `scripts` from their start.
void parse_meanwhile(const File& file, std::span<const Script> scripts,
                     const std::function<void()>& work);

}  // namespace tvmscript::analysis
