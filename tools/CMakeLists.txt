add_subdirectory(reasoning)

if(RECKON_BUILD_TOOLS)
    # The command prefers static libraries, so that an installed copy runs where they are not installed.
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
    add_subdirectory(cli)
    list(POP_FRONT CMAKE_FIND_LIBRARY_SUFFIXES)
endif()
