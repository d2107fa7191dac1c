cmake_minimum_required(VERSION 3.22)
project(tvmscript VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()

# CMake's -O3 takes much longer to compile.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# A file's time goes mostly into the headers and templates that it shares with its neighbours, so
# each part is compiled as one.
option(CMAKE_UNITY_BUILD "Compile the files of each part together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

option(TVMSCRIPT_TESTS "Build the tests" ON)
option(TVMSCRIPT_LIBFUZZER "Link the programs of tests/fuzz with libFuzzer" OFF)
option(TVMSCRIPT_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
option(TVMSCRIPT_MIMALLOC "Replace operator new and delete with mimalloc's" OFF)

include(cmake/Dependencies.cmake)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${TVMSCRIPT_WARNINGS_AS_ERRORS}>:-Werror>)
# In a unity build, GCC takes every file for a header, which must not use private types.
if(CMAKE_UNITY_BUILD)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

# Results must be those of x86-64, where `char` has a sign and a product is rounded before a sum.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" OR APPLE)
  add_compile_options(-fsigned-char -ffp-contract=off)
endif()

# The header is compiled once, for all targets.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT "${CMAKE_BINARY_DIR}/precompiled.cpp")
target_precompile_headers(precompiled PRIVATE cmake/precompiled.h)

# Windows lets few users make links. There, each header gets a stand-in that includes it.
option(TVMSCRIPT_STAND_IN_HEADERS "Enforce the layering without links" ${CMAKE_HOST_WIN32})

# Shows a folder or a header of the project under `root`.
function(show_under root path)
  get_filename_component(parent "${root}/${path}" DIRECTORY)
  file(MAKE_DIRECTORY "${parent}")
  if(NOT TVMSCRIPT_STAND_IN_HEADERS)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${path}" "${root}/${path}" SYMBOLIC)
    return()
  endif()
  # Writing through the link of an earlier configuration would overwrite the sources.
  if(IS_SYMLINK "${root}/${path}")
    file(REMOVE "${root}/${path}")
  endif()
  set(headers "${path}")
  if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/${path}")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
         "${PROJECT_SOURCE_DIR}/${path}/*.h" "${PROJECT_SOURCE_DIR}/${path}/*.inc")
  endif()
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT "${root}/${header}"
         CONTENT "#include \"@PROJECT_SOURCE_DIR@/@header@\"\n" @ONLY)
  endforeach()
endfunction()

# Lets `target` include the given folders and files of the project, and no others. Each target has
# its own folder of links, so an include against the layering fails to build.
function(may_include target)
  set(root "${CMAKE_BINARY_DIR}/include/${target}")
  foreach(path IN LISTS ARGN)
    show_under("${root}" "${path}")
  endforeach()
  target_include_directories(${target} PRIVATE "${root}")
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM precompiled)
  endif()
endfunction()

function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(${name} STATIC ${sources})
  may_include(${name} ${name} ${ARGN})
  target_link_libraries(${name} PUBLIC fmt_implementation)
endfunction()

if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# A layer whose folders are parts. Each part sees itself and those that are listed before it, and the
# files at the top of the layer see all. `PART:A,B` narrows what a part sees to the parts A and B.
function(add_layer_of_parts name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PARTS")
  file(GLOB top CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER top EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${top})
  may_include(${name} ${name} ${layer_USES})
  target_link_libraries(${name} PUBLIC fmt_implementation)
  set(earlier "")
  foreach(entry IN LISTS layer_PARTS)
    string(REGEX REPLACE "[:,]" ";" seen "${entry}")
    list(GET seen 0 part)
    if(entry STREQUAL part)
      list(APPEND seen ${earlier})
    endif()
    list(APPEND earlier ${part})
    list(TRANSFORM seen PREPEND "${name}/")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/${part}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/server/system/${other_system}/")
    add_library(${name}_${part} OBJECT ${sources})
    may_include(${name}_${part} ${seen} ${layer_USES})
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_${part}>)
  endforeach()
endfunction()

add_layer(grammar)
add_layer(ir grammar/span.h)
add_layer_of_parts(analysis USES grammar ir
                   PARTS arithmetic core python tir relax checks:arithmetic,core
                         schedules:core,python driver index migration)
add_layer_of_parts(printer USES grammar ir
                   PARTS syntax layout ruff formatter state:syntax tir:syntax,state
                         relax:syntax,state,tir respelling)
# Respelling compares a script with its printed text.
show_under("${CMAKE_BINARY_DIR}/include/printer_respelling" printer/print.h)
add_layer_of_parts(server USES grammar ir analysis printer
                   PARTS text system catalog settings workspace features dumps lsp cli)
target_link_libraries(grammar PRIVATE tree_sitter "${UTF8PROC_LIBRARY}")
target_include_directories(grammar SYSTEM PRIVATE "${UTF8PROC_HEADERS}")
set_source_files_properties(grammar/unicode.cpp PROPERTIES COMPILE_DEFINITIONS UTF8PROC_STATIC
                                                           SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(analysis PUBLIC grammar ir)
target_link_libraries(printer PUBLIC grammar ir)
target_link_libraries(server PUBLIC analysis printer Threads::Threads)
# Alone, `operator new` is not inlined into code whose `delete` then seems to mismatch it.
set_source_files_properties(server/system/block_cache.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(TVMSCRIPT_MIMALLOC)
  target_compile_definitions(server_system PRIVATE TVMSCRIPT_MIMALLOC)
  target_link_libraries(server_system PRIVATE mimalloc-static)
  target_link_libraries(server PRIVATE mimalloc-static)
endif()
if(WIN32)
  # Asio refuses <windows.h> before it, unless that is lean.
  target_compile_definitions(server_system PRIVATE WIN32_LEAN_AND_MEAN NOMINMAX)
  set_target_properties(server_system PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  target_link_libraries(server PUBLIC ws2_32 mswsock)
  # No DLL of the compiler's, and as deep a main stack as elsewhere.
  target_link_options(server PUBLIC -static LINKER:--stack,8388608)
endif()
foreach(part lsp cli)
  target_compile_definitions(server_${part} PRIVATE TVMSCRIPT_VERSION="${PROJECT_VERSION}")
endforeach()

# No keystroke and no `check` waits for these, and they are half of the build.
foreach(part analysis_migration analysis_schedules printer_tir printer_relax printer_state
        printer_respelling server_catalog server_settings server_dumps server_cli)
  target_compile_options(${part} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_executable(tvmscript server/main.cpp)
may_include(tvmscript server)
set_target_properties(tvmscript PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(tvmscript PRIVATE server)
# In a wheel, the program goes where pip puts commands.
if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR "${SKBUILD_SCRIPTS_DIR}")
endif()
install(TARGETS tvmscript)
if(NOT SKBUILD)
  install(DIRECTORY "${CMAKE_BINARY_DIR}/html" DESTINATION share/doc/tvmscript OPTIONAL)
endif()

if(TVMSCRIPT_TESTS)
  add_subdirectory(tests)
endif()
