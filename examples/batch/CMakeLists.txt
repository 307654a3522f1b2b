add_executable(example-batch main.cpp)
target_link_libraries(example-batch PRIVATE reckon::brain reckon::serialization)
target_compile_definitions(example-batch PRIVATE ARCHER_DEFINITION="${CMAKE_CURRENT_SOURCE_DIR}/archer.toml")
