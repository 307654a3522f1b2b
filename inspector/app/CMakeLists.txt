find_package(glfw3 3.3 QUIET)
find_package(OpenGL QUIET)
if(NOT glfw3_FOUND OR NOT TARGET OpenGL::GL)
    message(FATAL_ERROR "The inspector's window needs GLFW and OpenGL, which were not found. Install the Debian packages "
                        "libglfw3-dev and libgl-dev, or set RECKON_BUILD_INSPECTOR to OFF, and run cmake again.")
endif()

# The window and the panels are two halves of one module.
include_directories(../ui/src)

# A window with Dear ImGui in it. It is installed because the live arena example uses it too.
reckon_add_library(window src/keyboard.cpp src/screenshot.cpp src/window.cpp)
# Keeps Mesa's header from including glext.h, so that nothing comes to need what Windows lacks.
target_compile_definitions(reckon_window PRIVATE GL_GLEXT_LEGACY)
reckon_use_headers(reckon_window HEADER stb/stb_image_write.h PACKAGE libstb-dev)
# A program that uses an installed copy links these three itself, so that find_package(reckon) needs none of them.
target_link_libraries(reckon_window PUBLIC reckon::inspector $<BUILD_INTERFACE:${RECKON_IMGUI_TARGET}>
                                    PRIVATE $<BUILD_INTERFACE:glfw> $<BUILD_INTERFACE:OpenGL::GL> ${CMAKE_DL_LIBS})

# The inspector's end of the link. It is apart from the panels, so that a game that draws them does not link it.
add_library(reckon_inspector_remote STATIC
    src/remote/linked_server.cpp
    src/remote/server_bots.cpp
    src/remote/server_controls.cpp
)
reckon_configure(reckon_inspector_remote)
reckon_optimize_lightly(reckon_inspector_remote)
reckon_use_fmt(reckon_inspector_remote)
target_link_libraries(reckon_inspector_remote PUBLIC reckon::inspector reckon::link ${RECKON_IMGUI_TARGET})

add_executable(reckon-inspector src/main.cpp src/options.cpp)
reckon_configure(reckon-inspector)
reckon_use_utf8(reckon-inspector)
reckon_use_headers(reckon-inspector HEADER CLI/CLI.hpp PACKAGE libcli11-dev)
target_link_libraries(reckon-inspector PRIVATE reckon_window reckon_inspector_remote reckon_cli)
# CLI11 takes several times as long to compile with optimization.
set_source_files_properties(src/options.cpp PROPERTIES COMPILE_DEFINITIONS RECKON_VERSION="${PROJECT_VERSION}"
                                                       COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
