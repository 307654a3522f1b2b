# The examples use only what an installed Reckon has. They build as part of Reckon, or as a project of their own:
#     cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=/opt/reckon
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET reckon::brain)
    project(reckon_examples LANGUAGES CXX)
    find_package(reckon 0.1 REQUIRED)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_subdirectory(first_bot)
add_subdirectory(real_bot)
add_subdirectory(server)
add_subdirectory(batch)

# What the next three share. Each file but story.cpp stands alone, to be copied into a server.
add_library(examples_common STATIC
    common/population.cpp
    common/story.cpp
    common/strategies.cpp
    common/target_memory.cpp
)
target_include_directories(examples_common PUBLIC .)
target_link_libraries(examples_common PUBLIC reckon::serialization)
target_compile_definitions(examples_common PRIVATE RECKON_EXAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# The program example-<name>. All of it but main is a library, so that the tests run the same code.
foreach(name companion resident squad)
    add_library(examples_${name} STATIC ${name}/${name}.cpp ${name}/story.cpp)
    target_link_libraries(examples_${name} PUBLIC examples_common)
    reckon_add_bindings(examples_${name} DEFINITION ${name}/${name}.toml NAMESPACE ${name}::ai)

    add_executable(example-${name} ${name}/main.cpp)
    target_link_libraries(example-${name} PRIVATE examples_${name})
endforeach()

add_subdirectory(shooter)

if(TARGET reckon::link)
    add_subdirectory(arena)
    if(TARGET reckon::window)
        add_subdirectory(live_arena)
    endif()
endif()
