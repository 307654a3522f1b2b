find_package(GTest REQUIRED)

# A test may include a private header, by its path from the top.
foreach(folder . inspector/ui/src inspector/app/src considerations/src brain/src serialization/src link/src
        tools/cli/src tools/reasoning/src examples)
    include_directories(${PROJECT_SOURCE_DIR}/${folder})
endforeach()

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

# The GoogleTest tests of SOURCES, as one CTest test. They are compiled into test_<PROGRAM> as one unit with that
# program's other suites, because the templates that tests share take most of the compiler's time.
function(reckon_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM" "SOURCES;LIBRARIES;LABELS")
    if(NOT arg_PROGRAM)
        set(arg_PROGRAM ${name})
    endif()
    set(program test_${arg_PROGRAM})
    if(NOT TARGET ${program})
        add_executable(${program} ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
        reckon_configure_test(${program} GTest::gtest)
        set_property(GLOBAL APPEND PROPERTY RECKON_PRECOMPILED_TARGETS ${program})
    endif()

    set(sources "")
    foreach(source ${arg_SOURCES})
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        target_sources(${program} PRIVATE ${source})
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        list(APPEND sources ${source})
    endforeach()
    target_link_libraries(${program} PRIVATE ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND ${program} --gtest_brief=1 ${sources})
    set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}")
    foreach(label ${arg_LABELS})
        if(NOT TARGET tests_${label})
            add_custom_target(tests_${label})
        endif()
        add_dependencies(tests_${label} ${program})
    endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/Precompiled.cmake)
