find_package(Threads REQUIRED)

reckon_add_test(server PROGRAM threads
    SOURCES fault_guard_test.cpp profile_test.cpp scheduler_test.cpp squad_test.cpp
    LIBRARIES heap_counter reckon::brain Threads::Threads
    LABELS threads
)
