# The projects that try an installed Reckon, built against the Conan package. scripts/check-conan runs this.
cmake_minimum_required(VERSION 3.22)
project(reckon_test_package LANGUAGES C CXX)
enable_testing()

set(BINDINGS ON)
set(consumer ${PROJECT_SOURCE_DIR}/../consumer)
add_subdirectory(${consumer} consumer)
set_target_properties(from_file PROPERTIES EXCLUDE_FROM_ALL OFF)
foreach(program in_code from_file with_bindings)
    add_test(NAME ${program} COMMAND ${program} WORKING_DIRECTORY ${consumer})
    set_tests_properties(${program} PROPERTIES PASS_REGULAR_EXPRESSION "^flee[\r\n]+rest[\r\n]+$")
endforeach()

set(sample ${PROJECT_SOURCE_DIR}/../../../bindings/c/sample)
add_subdirectory(${sample} sample)
add_test(NAME first_bot_in_c COMMAND first_bot ${sample}/guard.toml)
set_tests_properties(first_bot_in_c PROPERTIES PASS_REGULAR_EXPRESSION "3000 ms: start flee")
