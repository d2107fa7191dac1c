# tree-sitter, compiled from the C sources in its npm package, with the grammar of grammar/parser/.
# Distributions ship versions that are too old.

set(TVMSCRIPT_PARSER_SOURCES "${CMAKE_BINARY_DIR}/parser"
    CACHE PATH "Folder that the packages of grammar/parser/package.json are installed into")
set(pins "${PROJECT_SOURCE_DIR}/grammar/parser")
set(packages "${TVMSCRIPT_PARSER_SOURCES}/node_modules")
set(stamp "${TVMSCRIPT_PARSER_SOURCES}/installed")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${pins}/package-lock.json")
file(SHA256 "${pins}/package-lock.json" wanted)
if(NOT EXISTS "${stamp}-${wanted}")
  find_program(NPM npm REQUIRED)
  file(COPY "${pins}/package.json" "${pins}/package-lock.json"
       DESTINATION "${TVMSCRIPT_PARSER_SOURCES}")
  execute_process(COMMAND "${NPM}" ci --ignore-scripts --no-audit --no-fund --loglevel=error
                  WORKING_DIRECTORY "${TVMSCRIPT_PARSER_SOURCES}" COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH "${stamp}-${wanted}")
endif()

set(runtime "${packages}/tree-sitter/vendor/tree-sitter/lib")
# The generated parser expects the runtime's header under this name.
configure_file("${runtime}/src/parser.h" "${CMAKE_BINARY_DIR}/include/tree_sitter/tree_sitter/parser.h"
               COPYONLY)
add_library(tree_sitter STATIC "${runtime}/src/lib.c" "${pins}/parser.c")
set_target_properties(tree_sitter PROPERTIES UNITY_BUILD OFF)
target_include_directories(tree_sitter PRIVATE "${CMAKE_BINARY_DIR}/include/tree_sitter")
target_include_directories(tree_sitter SYSTEM PUBLIC "${runtime}/include")
target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE NDEBUG)
# Nobody steps through it, so it is optimised in every kind of build.
target_compile_options(tree_sitter PRIVATE -O2 -w)
