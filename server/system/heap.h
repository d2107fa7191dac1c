// Advice to the allocator, since a fifth of the time on a model goes into getting pages. It is for
// mimalloc if the build has that, else for glibc's. Elsewhere these do nothing.
#pragma once

namespace tvmscript::server {

// Once, before any thread starts. Else a thread's heap takes a system call for each page it gains.
void grow_heaps_in_strides();

// For the calling thread's heap, past its first megabytes. Half a large page lies idle on average,
// so this is for the threads that analyse.
void prefer_large_pages();

}  // namespace tvmscript::server
