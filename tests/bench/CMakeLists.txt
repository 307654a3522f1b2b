if(NOT TARGET reckon_arena)
    return()
endif()

add_executable(reckon-bench
    baseline.cpp
    batch_host.cpp
    fit.cpp
    growth.cpp
    lazy.cpp
    priority_loop.cpp
    link.cpp
    main.cpp
    race.cpp
    real.cpp
    real_game.cpp
    recording.cpp
    replay.cpp
    rivals.cpp
    same_rules/loop.cpp
    same_rules/mind.cpp
    same_rules/rules.cpp
    scaling.cpp
    shapes.cpp
    standard.cpp
    stopwatch.cpp
    threads.cpp
    workload.cpp
)
reckon_configure(reckon-bench)
# Apart, so that what is timed cannot be inlined into the loop that times it.
set_source_files_properties(baseline.cpp batch_host.cpp priority_loop.cpp rivals.cpp same_rules/loop.cpp workload.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(shooter ${PROJECT_SOURCE_DIR}/tests/data/shooter)
file(ARCHIVE_EXTRACT INPUT ${shooter}/match.tar.xz DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(reckon-bench PRIVATE
    RECKON_PLAIN_ARENA="${CMAKE_CURRENT_SOURCE_DIR}/plain_arena.toml"
    RECKON_SHOOTER_DEFINITION="${shooter}/shooter.toml"
    RECKON_SHOOTER_MATCH="${CMAKE_CURRENT_BINARY_DIR}/match.recording")
target_link_libraries(reckon-bench PRIVATE reckon_arena reckon::brain reckon::link reckon::reasoning heap_counter)

# A short run. It times nothing, but fails if two rivals disagree.
add_test(NAME bench_agrees COMMAND reckon-bench --bots $<IF:$<BOOL:${RECKON_SANITIZER}>,100,200> --passes 2)
# Enough ticks for delays, commits and cooldowns to run out.
add_test(NAME bench_real_agrees
         COMMAND reckon-bench --only real --bots $<IF:$<BOOL:${RECKON_SANITIZER}>,20,400> --passes 40)
