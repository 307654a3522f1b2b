reckon_add_library(inspector
    src/compat.cpp
    src/font.cpp
    src/jobs.cpp
    src/load.cpp
    src/moment.cpp
    src/probe.cpp
    src/session.cpp
    src/theme.cpp
    src/widgets.cpp
    src/workbench.cpp
)
add_subdirectory(src/tuning)

find_package(Threads REQUIRED)
# The program links ImGui itself, so that it has just one copy. Threads go by their flag, which needs no find_package.
target_link_libraries(reckon_inspector PUBLIC reckon::serialization reckon::reasoning
                                       PRIVATE $<BUILD_INTERFACE:${RECKON_IMGUI_TARGET}> ${CMAKE_THREAD_LIBS_INIT})
