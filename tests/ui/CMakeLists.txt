if(NOT RECKON_BUILD_INSPECTOR)
    return()
endif()

add_library(ui_driver STATIC driver.cpp)
reckon_configure_test(ui_driver)
target_link_libraries(ui_driver PUBLIC reckon::inspector ${RECKON_IMGUI_TARGET})

# It does not link reckon::link, and so shows that the panels do without.
reckon_add_test(ui SOURCES curve_handles_test.cpp keeping_test.cpp outpost_panels_test.cpp outpost_tuning_test.cpp
                           panels_test.cpp search_test.cpp stream_test.cpp teach_test.cpp timeline_test.cpp
                           tuning_test.cpp keyboard_test.cpp why_test.cpp
                           editing_test.cpp rename_test.cpp first_use_test.cpp
                   LIBRARIES ui_driver test_support)

if(TARGET reckon_inspector_remote)
    reckon_add_test(ui_remote PROGRAM remote SOURCES remote_test.cpp LIBRARIES ui_driver reckon_inspector_remote)
endif()

if(TARGET reckon-inspector AND TARGET reckon-arena AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(X11 REQUIRED)
    reckon_add_test(ui_window PROGRAM remote SOURCES desktop.cpp drop.cpp window_test.cpp
                              LIBRARIES ui_driver reckon_inspector_remote X11::X11)
    target_compile_definitions(test_remote PRIVATE RECKON_INSPECTOR="$<TARGET_FILE:reckon-inspector>"
                                                      RECKON_ARENA="$<TARGET_FILE:reckon-arena>")
    # Mesa's driver leaks, and is unloaded before a suppression could name it.
    set_tests_properties(ui_window PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
    # Xlib defines everyday words as macros.
    set_source_files_properties(drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    add_dependencies(test_remote reckon-inspector reckon-arena)
endif()

if(TARGET reckon_arena)
    add_executable(reckon-bench-inspector bench.cpp)
    reckon_configure(reckon-bench-inspector)
    target_link_libraries(reckon-bench-inspector PRIVATE ui_driver reckon_arena)
endif()
