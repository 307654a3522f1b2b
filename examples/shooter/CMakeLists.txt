# All but main is a library, so that the tests run the same code.
add_library(examples_shooter STATIC game.cpp map.cpp shooter.cpp)
target_link_libraries(examples_shooter PUBLIC reckon::brain reckon::serialization)
target_compile_definitions(examples_shooter PUBLIC SHOOTER_DEFINITION="${CMAKE_CURRENT_SOURCE_DIR}/shooter.toml")
reckon_add_bindings(examples_shooter DEFINITION shooter.toml NAMESPACE shooter::ai)

add_executable(example-shooter main.cpp)
target_link_libraries(example-shooter PRIVATE examples_shooter)
