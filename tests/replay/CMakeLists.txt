if(NOT TARGET reckon_arena)
    return()
endif()

add_executable(reckon-replay main.cpp play.cpp read.cpp write.cpp)
reckon_configure(reckon-replay)
target_link_libraries(reckon-replay PRIVATE reckon_arena)
if(TARGET for_bindings)
    add_dependencies(for_bindings reckon-replay)
endif()

add_test(NAME replay_agrees COMMAND reckon-replay write arena.replay 10 40)
