if(NOT TARGET examples_server)
    return()
endif()

reckon_add_test(threads PROGRAM threads SOURCES threads_test.cpp LIBRARIES examples_server LABELS threads)
reckon_add_test(long_run PROGRAM threads SOURCES long_run_test.cpp LIBRARIES examples_server heap_counter)

add_test(NAME example_server_runs COMMAND example-server)
