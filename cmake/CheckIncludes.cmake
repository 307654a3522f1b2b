# Refuses the includes that the include paths cannot. A build of Reckon runs it: cmake -P cmake/CheckIncludes.cmake
cmake_minimum_required(VERSION 3.22)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

function(refuse file includes reason)
    foreach(include ${includes})
        message(SEND_ERROR " ${file} may not have ${include}: ${reason}")
    endforeach()
endfunction()

foreach(folder base considerations behaviors brain serialization link tools inspector bindings examples)
    file(GLOB_RECURSE files RELATIVE ${root} ${root}/${folder}/*.?pp)
    foreach(file ${files})
        file(STRINGS ${root}/${file} includes REGEX "^[ \t]*#[ \t]*include")

        set(wrong ${includes})
        list(FILTER wrong INCLUDE REGEX "\\.\\.[/\\]")
        refuse(${file} "${wrong}" "a module includes its own src/ by a path from there, and another's through <reckon/...>")

        set(wrong ${includes})
        if(folder STREQUAL "examples")
            list(FILTER wrong INCLUDE REGEX "reckon/internal/")
            refuse(${file} "${wrong}" "an example uses only what is installed")
        elseif(file MATCHES "/include/reckon/" AND NOT file MATCHES "/reckon/internal/")
            list(FILTER wrong EXCLUDE REGEX "^#include <(reckon/(detail/|types/)?[a-z_]+\\.hpp|[a-z_]+)>")
            refuse(${file} "${wrong}" "an installed header includes only installed and standard headers")
        endif()
    endforeach()
endforeach()

file(STRINGS ${root}/bindings/c/include/reckon.h includes REGEX "^[ \t]*#[ \t]*include")
list(REMOVE_ITEM includes "#include <stdint.h>")
refuse(bindings/c/include/reckon.h "${includes}" "other languages read it with no C compiler, so it needs only <stdint.h>")
