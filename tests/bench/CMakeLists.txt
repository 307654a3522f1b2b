add_executable(reckon-bench
    baseline.cpp
    lazy.cpp
    link.cpp
    main.cpp
    recording.cpp
    standard.cpp
    workload.cpp
)
reckon_configure(reckon-bench)
# Apart, so that what is timed cannot be inlined into the loop that times it.
set_target_properties(reckon-bench PROPERTIES UNITY_BUILD OFF)
target_link_libraries(reckon-bench PRIVATE reckon::brain reckon::link reckon::reasoning heap_counter)

# A short run. It times nothing, but fails if Reckon and the baseline disagree about a winner.
add_test(NAME bench_agrees COMMAND reckon-bench --bots 200 --passes 2)
