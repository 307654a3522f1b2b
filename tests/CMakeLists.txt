find_package(GTest REQUIRED)

# A label has a target that builds its tests. scripts/sanitize runs those labelled `threads` under ThreadSanitizer.
add_custom_target(tests_threads)

# Test code is compiled unoptimized, which is several times quicker; the libraries that it links, which follow
# `target`, keep the build type's flags.
function(reckon_configure_test target)
    reckon_configure(${target})
    target_link_libraries(${target} PRIVATE ${ARGN})
    target_compile_definitions(${target} PRIVATE RECKON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# One GoogleTest program, test_<name>.
function(reckon_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${arg_SOURCES})
    reckon_configure_test(test_${name} ${arg_LIBRARIES} GTest::gtest_main)
    set_property(GLOBAL APPEND PROPERTY RECKON_PRECOMPILED_TARGETS test_${name})
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}")
    foreach(label ${arg_LABELS})
        if(NOT TARGET tests_${label})
            add_custom_target(tests_${label})
        endif()
        add_dependencies(tests_${label} test_${name})
    endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/Precompiled.cmake)
