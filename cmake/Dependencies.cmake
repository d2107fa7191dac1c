# Finds the libraries, and stops with the names of all that are missing.

set(TVMSCRIPT_UTF8PROC_SOURCES "" CACHE PATH "Sources of utf8proc, in place of an installed one")
set(TVMSCRIPT_MIMALLOC_SOURCES "" CACHE PATH "Sources of mimalloc, in place of an installed one")

# The last three arguments are the packages that bring it.
function(note_missing what debian homebrew conda)
  set_property(GLOBAL APPEND PROPERTY missing "${what}")
  foreach(manager debian homebrew conda)
    set_property(GLOBAL APPEND PROPERTY missing_${manager} ${${manager}})
  endforeach()
endfunction()

# Only the headers of `target` are used, since a distribution may have tied it to a shared library.
function(need_headers package target header)
  find_package(${package} CONFIG QUIET)
  if(TARGET ${target})
    get_target_property(hints ${target} INTERFACE_INCLUDE_DIRECTORIES)
  endif()
  find_path(${package}_HEADERS ${header} HINTS ${hints})
  if(${package}_HEADERS)
    include_directories(SYSTEM "${${package}_HEADERS}")
  else()
    note_missing("${package} (${header})" ${ARGN})
  endif()
endfunction()

# Another project's C is optimised in every kind of build, since nobody steps through it.
function(add_c_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_compile_options(${name} PRIVATE -O2 -w)
endfunction()

if(MSVC OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "tvmscript needs GCC or Clang, for their 128-bit integers, and cannot be built "
                      "with ${CMAKE_CXX_COMPILER}. On Windows, use MSYS2's.")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  note_missing("g++ 12 or later (this is ${CMAKE_CXX_COMPILER_VERSION})" g++-12 gcc gxx)
endif()

find_package(Threads REQUIRED)
need_headers(Boost Boost::headers boost/asio.hpp libboost-dev boost libboost-headers)
need_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json.hpp
             nlohmann-json3-dev nlohmann-json nlohmann_json)
need_headers(CLI11 CLI11::CLI11 CLI/App.hpp libcli11-dev cli11 cli11)
need_headers(tomlplusplus tomlplusplus::tomlplusplus toml++/toml.h
             libtomlplusplus-dev tomlplusplus tomlplusplus)
need_headers(fmt fmt::fmt-header-only fmt/core.h libfmt-dev fmt fmt)
if(TVMSCRIPT_TESTS)
  need_headers(doctest doctest::doctest doctest/doctest.h doctest-dev doctest doctest)
endif()

if(TVMSCRIPT_UTF8PROC_SOURCES)
  add_c_library(utf8proc "${TVMSCRIPT_UTF8PROC_SOURCES}/utf8proc.c")
  target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
  set(UTF8PROC_LIBRARY utf8proc)
  set(UTF8PROC_HEADERS "${TVMSCRIPT_UTF8PROC_SOURCES}")
else()
  # Most distributions ship no CMake package for it, and some only the shared library.
  find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc_static utf8proc)
  find_path(UTF8PROC_HEADERS utf8proc.h)
  if(NOT UTF8PROC_LIBRARY OR NOT UTF8PROC_HEADERS)
    note_missing("utf8proc (utf8proc.h)" libutf8proc-dev utf8proc libutf8proc)
  endif()
endif()

if(TVMSCRIPT_MIMALLOC AND TVMSCRIPT_MIMALLOC_SOURCES)
  add_c_library(mimalloc-static "${TVMSCRIPT_MIMALLOC_SOURCES}/src/static.c")
  target_include_directories(mimalloc-static SYSTEM PUBLIC "${TVMSCRIPT_MIMALLOC_SOURCES}/include")
  target_compile_definitions(mimalloc-static PRIVATE MI_STATS=0 MI_PROFILE=0)
  target_link_libraries(mimalloc-static PUBLIC $<$<BOOL:${WIN32}>:psapi bcrypt>)
elseif(TVMSCRIPT_MIMALLOC)
  find_package(mimalloc CONFIG QUIET)
  if(NOT TARGET mimalloc-static)
    note_missing("mimalloc's static library, or TVMSCRIPT_MIMALLOC_SOURCES" "" mimalloc "")
  endif()
endif()

include(cmake/TreeSitter.cmake)

get_property(missing GLOBAL PROPERTY missing)
if(missing)
  list(JOIN missing "\n   " missing)
  foreach(manager debian homebrew conda)
    get_property(${manager} GLOBAL PROPERTY missing_${manager})
    list(JOIN ${manager} " " ${manager})
  endforeach()
  message(FATAL_ERROR "To build tvmscript, this machine lacks:\n   ${missing}\n"
                      "Install them with one of:\n"
                      "   apt install ${debian}\n"
                      "   brew install ${homebrew}\n"
                      "   conda install -c conda-forge ${conda}\n"
                      "A released wheel needs none of them.")
endif()

add_tree_sitter()
add_library(fmt_implementation STATIC cmake/fmt.cpp)
if(EXISTS "${fmt_HEADERS}/fmt/base.h")
  # Since {fmt} 11, `fmt::join` is only in this header.
  add_compile_options("SHELL:-include fmt/ranges.h")
endif()
