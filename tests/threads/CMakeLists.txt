find_package(Threads REQUIRED)

# Optimized, unlike the tests, because they run it for millions of thinks. docs/server.md quotes it.
add_library(test_game_server STATIC ${PROJECT_SOURCE_DIR}/examples/server/server.cpp)
reckon_configure(test_game_server)
target_link_libraries(test_game_server PUBLIC reckon::serialization Threads::Threads)

reckon_add_test(threads PROGRAM threads SOURCES threads_test.cpp LIBRARIES test_game_server LABELS threads)
reckon_add_test(long_run PROGRAM threads SOURCES long_run_test.cpp LIBRARIES test_game_server heap_counter)
