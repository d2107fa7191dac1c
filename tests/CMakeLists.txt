# Test files name their helpers as they please.
set(CMAKE_UNITY_BUILD OFF)

# One program for each folder of tests/unit/, so that a layer's tests build without the others'.
add_library(doctest_main OBJECT unit/main.cpp)
add_custom_target(test_programs)

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*)
list(REMOVE_ITEM folders main.cpp)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "unit/${folder}/*.cpp")
  add_executable(test_${folder} EXCLUDE_FROM_ALL ${sources})
  may_include(test_${folder} grammar ir analysis printer server tests)
  # Tests spend their time in the layers; optimising their own code only slows the build.
  target_compile_options(test_${folder} PRIVATE -O0)
  set_target_properties(test_${folder} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  target_compile_definitions(test_${folder} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  if(folder MATCHES "^(grammar|ir|analysis|printer)$")
    target_link_libraries(test_${folder} PRIVATE doctest_main ${folder} grammar)
  else()
    target_link_libraries(test_${folder} PRIVATE doctest_main server)
  endif()
  add_dependencies(test_programs test_${folder})
endforeach()
target_compile_options(doctest_main PRIVATE -O0)

# Writes syntax trees for tests/syntax/, which compares them with Python's.
add_executable(dump_syntax EXCLUDE_FROM_ALL syntax/dump.cpp)
may_include(dump_syntax grammar)
target_link_libraries(dump_syntax PRIVATE grammar)
add_dependencies(test_programs dump_syntax)
target_compile_definitions(test_fixtures PRIVATE TVMSCRIPT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# With libFuzzer these search for failures. Otherwise they replay the inputs that they are given.
add_custom_target(fuzz_programs)
add_dependencies(test_programs fuzz_programs)
foreach(name scanner pipeline documents framing protocol)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz/${name}.cpp)
  may_include(fuzz_${name} grammar ir analysis printer server tests)
  set_target_properties(fuzz_${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  target_link_libraries(fuzz_${name} PRIVATE server)
  if(TVMSCRIPT_LIBFUZZER)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE fuzz/replay.cpp)
    target_compile_options(fuzz_${name} PRIVATE -O0)
  endif()
  add_dependencies(fuzz_programs fuzz_${name})
endforeach()
