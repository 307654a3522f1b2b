# On Windows 10 version 1903 and later, makes a program's arguments, environment and narrow paths UTF-8, as they are
# elsewhere. Without it they are in the system's code page, which cannot spell every name.
function(reckon_use_utf8 target)
    if(NOT WIN32)
        return()
    endif()
    set(manifest "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest")
    if(NOT MINGW)
        target_sources(${target} PRIVATE "${manifest}")
        return()
    endif()
    # MinGW's linker takes a manifest only as a resource: number 1, of type RT_MANIFEST.
    set(resource "${CMAKE_CURRENT_BINARY_DIR}/${target}_utf8.rc")
    file(CONFIGURE OUTPUT "${resource}" CONTENT "1 24 \"${manifest}\"\n")
    target_sources(${target} PRIVATE "${resource}")
endfunction()
