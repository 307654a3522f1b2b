# The build compiles each public header alone, and all of them after the macros that hosts define.
get_property(libraries GLOBAL PROPERTY RECKON_LIBRARIES)
foreach(library ${libraries})
    get_target_property(folder ${library} SOURCE_DIR)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/include/reckon/*)
    list(APPEND public_headers ${headers})

    set(sources "")
    foreach(header ${headers})
        cmake_path(GET header FILENAME name)
        file(CONFIGURE OUTPUT alone/${name}.cpp CONTENT "#include <reckon/${name}>\n")
        list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/alone/${name}.cpp)
        string(APPEND public_includes "#include <reckon/${name}>\n")
        file(STRINGS ${header} includes REGEX "^#include <[a-z_]+>$")
        list(APPEND standard_includes ${includes})
    endforeach()
    add_library(alone_${library} OBJECT ${sources})
    reckon_configure_test(alone_${library} ${library})
endforeach()

list(REMOVE_DUPLICATES standard_includes)
list(JOIN standard_includes "\n" standard_includes)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
configure_file(after_macros.cpp.in after_macros.cpp @ONLY)
add_library(after_macros OBJECT ${CMAKE_CURRENT_BINARY_DIR}/after_macros.cpp)
reckon_configure_test(after_macros ${libraries})

add_test(NAME public_includes
         COMMAND ${CMAKE_COMMAND} "-DHEADERS=${public_headers}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.cmake)
