find_package(Threads REQUIRED)

reckon_add_test(storage PROGRAM files
    SOURCES changes_test.cpp damage_test.cpp files_test.cpp format_2_test.cpp host_slips_test.cpp include_test.cpp
            manual_test.cpp marks_test.cpp recording_test.cpp recovery_test.cpp samples_test.cpp snapshot_test.cpp
            state_test.cpp story.cpp
    LIBRARIES reckon::serialization test_support heap_counter Threads::Threads
)
reckon_add_test(storage_threads PROGRAM threads
    SOURCES threads_test.cpp story.cpp
    LIBRARIES reckon::serialization test_support Threads::Threads
    LABELS threads
)
