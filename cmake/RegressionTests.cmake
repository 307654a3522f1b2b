# For a host's own test suite: a CTest test that runs `reckon test`, and a target <name>_update that accepts its new
# results. Paths are relative to the calling folder. See docs/testing.md.
#     reckon_add_regression_test(<name> DEFINITION <file> PATHS <file or folder>...
#                                [ASSUME <input=value>...] [SEED <number>] [JUNIT <file>])
function(reckon_add_regression_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DEFINITION;SEED;JUNIT" "PATHS;ASSUME")
    if(NOT DEFINED arg_DEFINITION OR NOT DEFINED arg_PATHS OR DEFINED arg_UNPARSED_ARGUMENTS
       OR DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "Usage: reckon_add_regression_test(<name> DEFINITION <file> PATHS <file or folder>... "
                            "[ASSUME <input=value>...] [SEED <number>] [JUNIT <file>])")
    endif()
    if(NOT TARGET reckon::reckon)
        message(FATAL_ERROR "reckon_add_regression_test needs the reckon command. Set RECKON_BUILD_TOOLS to ON before "
                            "adding Reckon, or install a build of Reckon that has it.")
    endif()

    set(options ${arg_ASSUME})
    list(TRANSFORM options PREPEND --assume=)
    if(DEFINED arg_SEED)
        list(APPEND options --seed ${arg_SEED})
    endif()
    set(report "")
    if(DEFINED arg_JUNIT)
        cmake_path(ABSOLUTE_PATH arg_JUNIT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
        set(report --junit "${arg_JUNIT}")
    endif()
    add_test(NAME ${name} COMMAND reckon::reckon test "${arg_DEFINITION}" ${arg_PATHS} ${options} ${report}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    add_custom_target(${name}_update COMMAND reckon::reckon test "${arg_DEFINITION}" ${arg_PATHS} ${options} --update
                      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
endfunction()
