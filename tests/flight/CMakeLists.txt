find_package(Threads REQUIRED)

reckon_add_test(flight PROGRAM threads
    SOURCES folder_test.cpp marks_test.cpp ring_test.cpp storm_test.cpp threads_test.cpp trigger_test.cpp
    LIBRARIES reckon::serialization test_support Threads::Threads
    LABELS threads
)
reckon_add_test(flight_memory PROGRAM threads SOURCES memory_test.cpp LIBRARIES reckon::serialization heap_counter)
