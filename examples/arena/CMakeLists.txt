# arena.toml is compiled in, so that the program runs from any directory.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS arena.toml)
file(READ arena.toml arena_hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," arena_bytes "${arena_hex}")
configure_file(src/default_definition.cpp.in default_definition.cpp @ONLY)

# The game without its main, for the tests and the inspector's demo to step.
add_library(reckon_arena STATIC
    src/actions.cpp
    src/arena.cpp
    src/monsters.cpp
    src/perception.cpp
    src/world.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/default_definition.cpp
)
reckon_configure(reckon_arena)
reckon_use_headers(reckon_arena HEADER Eigen/Core PACKAGE libeigen3-dev SUFFIXES eigen3)
# Some of Eigen's vector paths fuse a multiplication with an addition, which would change the game on those CPUs.
target_compile_definitions(reckon_arena PRIVATE EIGEN_DONT_VECTORIZE)
target_include_directories(reckon_arena PUBLIC include)
target_link_libraries(reckon_arena PUBLIC reckon::link)

add_executable(reckon-arena src/command_line.cpp src/main.cpp)
reckon_configure(reckon-arena)
reckon_use_utf8(reckon-arena)
reckon_use_headers(reckon-arena HEADER CLI/CLI.hpp PACKAGE libcli11-dev)
target_link_libraries(reckon-arena PRIVATE reckon_arena)
# CLI11 takes several times as long to compile with optimization.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
