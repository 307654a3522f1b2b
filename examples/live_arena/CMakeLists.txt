find_package(PkgConfig REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(reckon-live-arena main.cpp)
target_compile_definitions(reckon-live-arena PRIVATE ARENA_DIR="${CMAKE_CURRENT_SOURCE_DIR}/../arena"
                                                     PLAYGROUND_DIR="${PROJECT_BINARY_DIR}/playground")
# The program links ImGui and GLFW itself, after the libraries that use them.
target_link_libraries(reckon-live-arena PRIVATE reckon_arena reckon::window reckon::inspector PkgConfig::IMGUI glfw
                                                OpenGL::GL)
