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
    if(RECKON_COMMAND)
        set(command "${RECKON_COMMAND}")
    elseif(TARGET reckon::reckon)
        set(command reckon::reckon)
    else()
        message(FATAL_ERROR "reckon_add_bindings needs the reckon command. Set RECKON_BUILD_TOOLS to ON before adding "
                            "Reckon, install a build of Reckon that has it, or set RECKON_COMMAND to its path.")
    endif()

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
    string(MAKE_C_IDENTIFIER "${target}_${arg_HEADER}" generator)
    if(TARGET ${generator})
        message(FATAL_ERROR "${target} already has the header ${arg_HEADER}. Give reckon_add_bindings another HEADER.")
    endif()

    add_custom_command(OUTPUT "${header}"
        COMMAND ${command} bindings "${arg_DEFINITION}" ${options} --output "${header}" --depfile "${header}.d"
        DEPENDS ${command} "${arg_DEFINITION}" DEPFILE "${header}.d" VERBATIM)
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
