add_subdirectory(reasoning)

if(RECKON_BUILD_TOOLS AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/cli/CMakeLists.txt)
    add_subdirectory(cli)
endif()
