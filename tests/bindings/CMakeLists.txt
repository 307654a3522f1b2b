if(NOT TARGET reckon)
    return()
endif()

reckon_add_test(bindings SOURCES command_test.cpp generated_test.cpp names_test.cpp reload_test.cpp
                LIBRARIES reckon_cli heap_counter)
reckon_add_bindings(test_bindings DEFINITION data/soldier.toml)
reckon_add_bindings(test_bindings DEFINITION data/awkward.toml NAMESPACE reckon_test::awkward)

# Also in a sanitizer's build, which is where CI has Clang.
if(NOT MSVC)
    add_library(bindings_mistakes OBJECT mistakes.cpp)
    reckon_configure_test(bindings_mistakes reckon::brain)
    reckon_add_bindings(bindings_mistakes DEFINITION data/soldier.toml)
    target_compile_options(bindings_mistakes PRIVATE -fno-exceptions)
    set_target_properties(bindings_mistakes PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    add_test(NAME bindings_mistakes COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
        "-DINCLUDES=$<TARGET_PROPERTY:bindings_mistakes,INCLUDE_DIRECTORIES>"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cmake)
endif()

if(NOT RECKON_SANITIZER)
    add_test(NAME bindings_helper COMMAND ${CMAKE_COMMAND} -DRECKON=$<TARGET_FILE:reckon> -DSOURCE=${PROJECT_SOURCE_DIR}
        -DWORK=${CMAKE_CURRENT_BINARY_DIR}/helper -DGENERATOR=${CMAKE_GENERATOR}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/helper.cmake)
endif()
