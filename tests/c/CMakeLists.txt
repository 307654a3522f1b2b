reckon_add_test(c_api PROGRAM threads
    SOURCES bad_handles_test.cpp batch_test.cpp brain_test.cpp definition_test.cpp recording_test.cpp squad_test.cpp
            think_test.cpp threads_test.cpp
    LIBRARIES reckon_c_objects heap_counter
    LABELS threads
)
if(TARGET reckon_arena)
    reckon_add_test(c_replay PROGRAM examples SOURCES replay_test.cpp ../replay/read.cpp ../replay/write.cpp
                    LIBRARIES reckon_c_objects reckon_arena)
endif()

# These use the shared library and a C compiler. A C++ compiler is one with `-x c`.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT RECKON_SANITIZER)
    foreach(name abi samples)
        add_test(NAME c_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${CMAKE_CXX_COMPILER}
                                        $<TARGET_FILE:reckon_c> ${CMAKE_NM})
    endforeach()
endif()
