include_directories(.)

# What the examples share. Each file but story.cpp stands alone, to be copied into a server.
add_library(examples_common STATIC
    common/population.cpp
    common/story.cpp
    common/strategies.cpp
    common/target_memory.cpp
)
reckon_configure(examples_common)
reckon_optimize_lightly(examples_common)
target_link_libraries(examples_common PUBLIC reckon::serialization)
target_compile_definitions(examples_common PRIVATE RECKON_EXAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# The program example-<name>. All of it but main is a library, so that the tests run the same code.
foreach(name companion resident squad)
    add_library(examples_${name} STATIC ${name}/${name}.cpp ${name}/story.cpp)
    reckon_configure(examples_${name})
    reckon_optimize_lightly(examples_${name})
    target_link_libraries(examples_${name} PUBLIC examples_common)

    add_executable(example-${name} ${name}/main.cpp)
    reckon_configure(example-${name})
    target_link_libraries(example-${name} PRIVATE examples_${name})
endforeach()

add_subdirectory(first_bot)
add_subdirectory(real_bot)
add_subdirectory(server)
add_subdirectory(arena)

if(TARGET reckon_window)
    add_subdirectory(live_arena)
endif()
