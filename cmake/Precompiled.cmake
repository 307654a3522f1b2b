# One precompiled header, of the standard library and GoogleTest, for the targets in RECKON_PRECOMPILED_TARGETS: the
# test programs and, under a sanitizer, all other unoptimized code. It would hide a missing #include, so the libraries
# of an ordinary build do without. Included after all targets are defined.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
endif()

get_property(targets GLOBAL PROPERTY RECKON_PRECOMPILED_TARGETS)
list(REMOVE_DUPLICATES targets)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
reckon_configure_test(precompiled GTest::gtest)
target_precompile_headers(precompiled PRIVATE
    <algorithm> <array> <charconv> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map> <memory> <mutex>
    <optional> <random> <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector> <gtest/gtest.h>)
# Without times in it, a header from ccache fits a new build folder.
target_compile_options(precompiled PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

foreach(target ${targets})
    # Clang refuses a header that was compiled with another visibility.
    get_target_property(visibility ${target} CXX_VISIBILITY_PRESET)
    if(visibility)
        continue()
    endif()
    target_precompile_headers(${target} REUSE_FROM precompiled)
    # A program would get -fPIE, which the header does not fit.
    target_compile_options(${target} PRIVATE -fPIC)
endforeach()
