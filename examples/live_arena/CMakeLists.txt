add_executable(reckon-live-arena main.cpp)
reckon_configure(reckon-live-arena)
target_include_directories(reckon-live-arena PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/inspector/app/src)
target_compile_definitions(reckon-live-arena PRIVATE ARENA_DIR="${PROJECT_SOURCE_DIR}/examples/arena"
                                                     PLAYGROUND_DIR="${PROJECT_BINARY_DIR}/playground")
target_link_libraries(reckon-live-arena PRIVATE reckon_arena reckon_window)
