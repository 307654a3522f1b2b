add_executable(example-first_bot main.cpp)
target_link_libraries(example-first_bot PRIVATE reckon::brain reckon::serialization)
target_compile_definitions(example-first_bot PRIVATE GUARD_DEFINITION="${CMAKE_CURRENT_SOURCE_DIR}/guard.toml")
