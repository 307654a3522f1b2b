if(NOT RECKON_BUILD_INSPECTOR)
    return()
endif()

add_library(ui_driver STATIC driver.cpp)
reckon_configure_test(ui_driver)
target_link_libraries(ui_driver PUBLIC reckon::inspector ${RECKON_IMGUI_TARGET})

reckon_add_test(ui SOURCES curve_handles_test.cpp panels_test.cpp stream_test.cpp tuning_test.cpp
                   LIBRARIES ui_driver test_support)
set_target_properties(test_ui PROPERTIES UNITY_BUILD ${RECKON_UNITY_BUILD})

if(TARGET reckon-inspector AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    reckon_add_test(ui_window SOURCES window_test.cpp LIBRARIES ui_driver)
    target_compile_definitions(test_ui_window PRIVATE RECKON_INSPECTOR="$<TARGET_FILE:reckon-inspector>")
    add_dependencies(test_ui_window reckon-inspector)
endif()

if(TARGET reckon_arena)
    add_executable(reckon-bench-inspector bench.cpp)
    reckon_configure(reckon-bench-inspector)
    target_link_libraries(reckon-bench-inspector PRIVATE ui_driver reckon_arena)
endif()
