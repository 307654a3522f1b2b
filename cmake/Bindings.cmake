# The functions keep these policies, whichever version the host's project asks for.
cmake_policy(VERSION 3.22)

# Sets `command` to the words that run the reckon command on the building machine, and `program` to its file or target.
function(reckon_find_command)
    if(RECKON_COMMAND)
        if(NOT IS_ABSOLUTE "${RECKON_COMMAND}" OR NOT EXISTS "${RECKON_COMMAND}" OR IS_DIRECTORY "${RECKON_COMMAND}")
            message(FATAL_ERROR "RECKON_COMMAND must be the full path of the reckon command, such as "
                                "/opt/reckon/bin/reckon, but is \"${RECKON_COMMAND}\".")
        endif()
        set(command "${RECKON_COMMAND}" PARENT_SCOPE)
        set(program "${RECKON_COMMAND}" PARENT_SCOPE)
        return()
    endif()
    set(emulator "")
    if(CMAKE_CROSSCOMPILING)
        set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
        if(NOT emulator OR NOT TARGET reckon::reckon)
            message(FATAL_ERROR "reckon_add_bindings needs a reckon command that runs on this machine, and this build "
                                "is for another. Build the same version of Reckon for this machine, and set "
                                "RECKON_COMMAND to the full path of its bin/reckon.")
        endif()
    elseif(NOT TARGET reckon::reckon)
        message(FATAL_ERROR "reckon_add_bindings needs the reckon command. Set RECKON_BUILD_TOOLS to ON before adding "
                            "Reckon, install a build of Reckon that has it, or set RECKON_COMMAND to its full path.")
    endif()
    set(command ${emulator} $<TARGET_FILE:reckon::reckon> PARENT_SCOPE)
    set(program reckon::reckon PARENT_SCOPE)
endfunction()

# Generates the typed header of a definition for a target and those that link it. See docs/bindings.md.
#     reckon_add_bindings(<target> DEFINITION <file> [NAMESPACE <name>] [HEADER <file name>])
# The target reckon_bindings generates every such header, for tools that read the sources without building them.
function(reckon_add_bindings target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DEFINITION;NAMESPACE;HEADER" "")
    if(NOT TARGET ${target} OR NOT DEFINED arg_DEFINITION OR DEFINED arg_UNPARSED_ARGUMENTS
       OR DEFINED arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "Usage, once the target is added: reckon_add_bindings(<target> DEFINITION <file> "
                            "[NAMESPACE <name>] [HEADER <file name>])")
    endif()
    reckon_find_command()

    cmake_path(ABSOLUTE_PATH arg_DEFINITION NORMALIZE)
    if(NOT DEFINED arg_HEADER)
        cmake_path(GET arg_DEFINITION STEM LAST_ONLY stem)
        set(arg_HEADER "${stem}_bindings.hpp")
    endif()
    set(options "")
    if(DEFINED arg_NAMESPACE)
        set(options --namespace ${arg_NAMESPACE})
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_bindings")
    set(header "${folder}/${arg_HEADER}")
    cmake_path(GET header PARENT_PATH header_folder)
    string(MAKE_C_IDENTIFIER "${target}_${arg_HEADER}" generator)
    if(TARGET ${generator})
        message(FATAL_ERROR "${target} already has the header ${arg_HEADER}. Give reckon_add_bindings another HEADER.")
    endif()

    add_custom_command(OUTPUT "${header}"
        COMMAND ${CMAKE_COMMAND} -E make_directory "${header_folder}"
        COMMAND ${command} bindings "${arg_DEFINITION}" ${options} --output "${header}" --depfile "${header}.d"
        DEPENDS "${program}" "${arg_DEFINITION}" DEPFILE "${header}.d" VERBATIM)
    add_custom_target(${generator} DEPENDS "${header}")
    add_dependencies(${target} ${generator})
    if(NOT TARGET reckon_bindings)
        add_custom_target(reckon_bindings)
    endif()
    add_dependencies(reckon_bindings ${generator})

    get_target_property(type ${target} TYPE)
    set(scope PUBLIC)
    if(type STREQUAL "INTERFACE_LIBRARY")
        set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${folder}>")
endfunction()
