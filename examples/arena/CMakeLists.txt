if(NOT TARGET Eigen3::Eigen)
    find_package(Eigen3 REQUIRED NO_MODULE)
endif()
if(NOT TARGET CLI11::CLI11)
    find_package(CLI11 REQUIRED)
endif()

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
# Compilers, and some of Eigen's vector code, fuse a multiplication with an addition on CPUs that can. That would
# change the game there.
target_compile_options(reckon_arena PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
target_compile_definitions(reckon_arena PRIVATE EIGEN_DONT_VECTORIZE)
target_include_directories(reckon_arena PUBLIC include)
target_link_libraries(reckon_arena PUBLIC reckon::link PRIVATE Eigen3::Eigen)

add_executable(reckon-arena src/command_line.cpp src/main.cpp)
target_link_libraries(reckon-arena PRIVATE reckon_arena CLI11::CLI11)
# CLI11 takes several times as long to compile with optimization.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
