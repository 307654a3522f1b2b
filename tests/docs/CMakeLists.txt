reckon_add_test(docs SOURCES docs_test.cpp page.cpp)
target_compile_definitions(test_docs PRIVATE RECKON_COMPILE_COMMANDS="${CMAKE_BINARY_DIR}/compile_commands.json")
