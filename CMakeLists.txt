cmake_minimum_required(VERSION 3.22)
project(reckon VERSION 0.1.0 DESCRIPTION "Utility AI for game servers" LANGUAGES CXX)

option(RECKON_BUILD_TOOLS "Build the reckon command" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_BUILD_INSPECTOR "Build the inspector, which needs Dear ImGui, and for its window GLFW and OpenGL" OFF)
option(RECKON_INSTALL "Install the libraries, their headers and the tools" ${PROJECT_IS_TOP_LEVEL})
option(RECKON_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(RECKON_UNITY_BUILD "Compile several sources as one unit, which builds sooner and thinks faster" ON)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(RECKON_SANITIZER "" CACHE STRING "Build under a sanitizer: address (with undefined behavior) or thread")
    if(RECKON_SANITIZER)
        include(cmake/Sanitizers.cmake)
    endif()
    add_custom_target(check_includes ALL COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
                      VERBATIM)
endif()

include(cmake/Targets.cmake)
include(cmake/RegressionTests.cmake)
include(cmake/Utf8.cmake)

# A host's build compiles only the libraries that it links, unless it asks for more.
set(on_demand EXCLUDE_FROM_ALL)
if(PROJECT_IS_TOP_LEVEL OR RECKON_INSTALL OR RECKON_BUILD_TOOLS)
    set(on_demand "")
endif()
foreach(folder base considerations behaviors brain serialization link tools inspector)
    add_subdirectory(${folder} ${on_demand})
endforeach()

if(RECKON_BUILD_EXAMPLES)
    include(cmake/Examples.cmake)
endif()

if(RECKON_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Unity.cmake)

if(RECKON_INSTALL)
    include(cmake/Install.cmake)
endif()
