add_executable(example-real_bot main.cpp)
target_link_libraries(example-real_bot PRIVATE reckon::brain reckon::serialization)
target_compile_definitions(example-real_bot PRIVATE GUARD_DEFINITION="${CMAKE_CURRENT_SOURCE_DIR}/guard.toml")
reckon_add_bindings(example-real_bot DEFINITION guard.toml NAMESPACE ai)
