# tree-sitter, compiled from the C sources in its npm package, with the grammar of grammar/parser/.
# Distributions ship versions that are too old.

set(TVMSCRIPT_PARSER_SOURCES "${CMAKE_BINARY_DIR}/parser"
    CACHE PATH "Folder that the packages of grammar/parser/package.json are installed into")
set(parser_pins "${PROJECT_SOURCE_DIR}/grammar/parser")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${parser_pins}/package-lock.json")
file(SHA256 "${parser_pins}/package-lock.json" parser_hash)
set(parser_stamp "${TVMSCRIPT_PARSER_SOURCES}/installed-${parser_hash}")
if(NOT EXISTS "${parser_stamp}")
  # On Windows, the file without an extension is for another shell.
  find_program(NPM NAMES npm.cmd npm)
  if(NOT NPM)
    note_missing("npm, which fetches the pinned sources of tree-sitter" npm node nodejs)
  endif()
endif()

function(add_tree_sitter)
  if(NOT EXISTS "${parser_stamp}")
    file(COPY "${parser_pins}/package.json" "${parser_pins}/package-lock.json"
         DESTINATION "${TVMSCRIPT_PARSER_SOURCES}")
    execute_process(COMMAND "${NPM}" ci --ignore-scripts --no-audit --no-fund --loglevel=error
                    WORKING_DIRECTORY "${TVMSCRIPT_PARSER_SOURCES}" COMMAND_ERROR_IS_FATAL ANY)
    file(TOUCH "${parser_stamp}")
  endif()

  set(runtime "${TVMSCRIPT_PARSER_SOURCES}/node_modules/tree-sitter/vendor/tree-sitter/lib")
  # The generated parser expects the runtime's header under this name.
  configure_file("${runtime}/src/parser.h"
                 "${CMAKE_BINARY_DIR}/include/tree_sitter/tree_sitter/parser.h" COPYONLY)
  add_c_library(tree_sitter "${runtime}/src/lib.c" "${parser_pins}/parser.c")
  target_include_directories(tree_sitter PRIVATE "${CMAKE_BINARY_DIR}/include/tree_sitter"
                             "${runtime}/src")
  target_include_directories(tree_sitter SYSTEM PUBLIC "${runtime}/include")
  target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE
                             $<$<BOOL:${WIN32}>:TREE_SITTER_HIDE_SYMBOLS>)
endfunction()
