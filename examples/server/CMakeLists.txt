find_package(Threads REQUIRED)

# All but main is a library, so that Reckon's tests run the same code.
add_library(examples_server STATIC server.cpp)
target_link_libraries(examples_server PUBLIC reckon::serialization PRIVATE Threads::Threads)
reckon_add_bindings(examples_server DEFINITION bot.toml NAMESPACE server::ai HEADER server_bindings.hpp)

add_executable(example-server main.cpp)
target_link_libraries(example-server PRIVATE examples_server)
target_compile_definitions(example-server PRIVATE BOT_DEFINITION="${CMAKE_CURRENT_SOURCE_DIR}/bot.toml")
