find_package(Threads REQUIRED)

reckon_add_test(server PROGRAM threads
    SOURCES claim_rounds_test.cpp fault_guard_test.cpp profile_test.cpp scheduler_test.cpp shared_claims_test.cpp
        squad_test.cpp steps_and_kinds_test.cpp typed_orders_test.cpp
    LIBRARIES heap_counter reckon::brain Threads::Threads
    LABELS threads
)
