if(NOT RECKON_BUILD_INSPECTOR)
    return()
endif()

add_library(ui_driver STATIC driver.cpp)
reckon_configure_test(ui_driver)
target_link_libraries(ui_driver PUBLIC reckon::inspector ${RECKON_IMGUI_TARGET})
