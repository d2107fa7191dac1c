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

option(TVMSCRIPT_TESTS "Build the tests" ON)
option(TVMSCRIPT_LIBFUZZER "Link the programs of tests/fuzz with libFuzzer" OFF)
option(TVMSCRIPT_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

include(cmake/TreeSitter.cmake)
find_package(Threads REQUIRED)

add_library(fmt_implementation STATIC cmake/fmt.cpp)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${TVMSCRIPT_WARNINGS_AS_ERRORS}>:-Werror>)

# Lets `target` include the given folders and files of the project, and no others. Each target has
# its own folder of links, so an include against the layering fails to build.
function(may_include target)
  set(root "${CMAKE_BINARY_DIR}/include/${target}")
  foreach(path IN LISTS ARGN)
    get_filename_component(parent "${root}/${path}" DIRECTORY)
    file(MAKE_DIRECTORY "${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${path}" "${root}/${path}" SYMBOLIC)
  endforeach()
  target_include_directories(${target} PRIVATE "${root}")
  target_precompile_headers(${target} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled.h")
endfunction()

function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/server/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  may_include(${name} ${name} ${ARGN})
  target_link_libraries(${name} PUBLIC fmt_implementation)
endfunction()

add_layer(grammar)
add_layer(ir grammar/span.h)
add_layer(analysis grammar ir)
add_layer(printer grammar ir)
add_layer(server grammar ir analysis printer)
target_link_libraries(grammar PRIVATE tree_sitter)
target_link_libraries(analysis PUBLIC grammar ir)
target_link_libraries(printer PUBLIC grammar ir)
target_link_libraries(server PUBLIC analysis printer Threads::Threads)
target_compile_definitions(server PRIVATE TVMSCRIPT_VERSION="${PROJECT_VERSION}")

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
