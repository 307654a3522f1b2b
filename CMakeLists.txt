cmake_minimum_required(VERSION 3.22)
project(reckon VERSION 0.1.0 DESCRIPTION "Utility AI for game servers" LANGUAGES CXX)

option(RECKON_BUILD_TOOLS "Build the reckon command" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/Targets.cmake)

foreach(folder considerations behaviors brain serialization inspector)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()

if(RECKON_BUILD_EXAMPLES AND EXISTS ${PROJECT_SOURCE_DIR}/examples/CMakeLists.txt)
    add_subdirectory(examples)
endif()

if(RECKON_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
