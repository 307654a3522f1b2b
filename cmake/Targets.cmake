# Compiler settings for one of our own targets. They are all PRIVATE, so none reaches a host.
function(reckon_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    set_property(GLOBAL APPEND PROPERTY RECKON_TARGETS ${target})
    # A target sees its own folder's src/, and the include/ of the libraries that it links. So a reach into another
    # module's src/, or up to a module that comes later, does not compile. CheckIncludes.cmake refuses "../".
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/src)
        target_include_directories(${target} PRIVATE src)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise $<$<BOOL:${RECKON_WARNINGS_AS_ERRORS}>:/WX>)
        # /fp:precise still fuses a multiplication with an addition under clang-cl, before Visual Studio 2022, and with a
        # host's /fp:contract. MSVC can turn that off only with a pragma.
        if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
            target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
        else()
            file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/no_contraction.h CONTENT "#pragma fp_contract(off)\n")
            target_compile_options(${target} PRIVATE /FI${PROJECT_BINARY_DIR}/no_contraction.h)
        endif()
    else()
        # A subdirectory inherits the host's flags, and these two would change a score's bits.
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                                 $<$<BOOL:${RECKON_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL)
        # A host may turn exceptions off for its whole tree, but Reckon's own code throws and catches them.
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
    endif()
    if(RECKON_SANITIZER)
        reckon_configure_sanitized(${target})
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 sees an overlapping copy in every "text" + std::string (GCC bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# For code whose time nobody waits on. In a release build it compiles in about two thirds of the time.
function(reckon_optimize_lightly)
    foreach(target ${ARGN})
        if(NOT MSVC AND NOT RECKON_SANITIZER)
            target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
        endif()
    endforeach()
endfunction()

# The static library reckon::<name>, with the headers of this folder's include/. Install.cmake installs and exports it,
# but for include/reckon/internal/, which is only for Reckon's other modules.
function(reckon_add_library name)
    add_library(reckon_${name} STATIC ${ARGN})
    add_library(reckon::${name} ALIAS reckon_${name})
    set_target_properties(reckon_${name} PROPERTIES EXPORT_NAME ${name})
    # So that a debug and a release build can be installed in one folder.
    if(NOT DEFINED CMAKE_DEBUG_POSTFIX)
        set_target_properties(reckon_${name} PROPERTIES DEBUG_POSTFIX _d)
    endif()
    target_include_directories(reckon_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    reckon_configure(reckon_${name})
    if(RECKON_FUZZ AND NOT name MATCHES "^(inspector|window)$")
        target_compile_options(reckon_${name} PRIVATE ${RECKON_FUZZ})
    endif()
    set_property(GLOBAL APPEND PROPERTY RECKON_LIBRARIES reckon_${name})
endfunction()

# Reports that `target` lacks a dependency. When only libraries are built, that fails no sooner than something needs
# `target`. VARIABLE is what a user can set to find it.
function(reckon_report_missing target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NEEDS;PACKAGE;VARIABLE" "")
    string(CONCAT problem "${target} needs ${arg_NEEDS}, which was not found. Install the Debian package "
                          "${arg_PACKAGE} or set ${arg_VARIABLE}, and run cmake again.")
    if(RECKON_BUILD_TOOLS OR RECKON_BUILD_EXAMPLES OR RECKON_BUILD_TESTS)
        message(FATAL_ERROR "${problem}")
    endif()
    message(STATUS "${problem}")
    string(MAKE_C_IDENTIFIER "${target}_needs_${arg_NEEDS}" failure)
    add_custom_target(${failure} COMMAND ${CMAKE_COMMAND} -E echo "error: ${problem}"
                                 COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
    add_dependencies(${target} ${failure})
    set_target_properties(${target} PROPERTIES RECKON_UNAVAILABLE ON)
endfunction()

# Lets `target` include a header-only library, privately, so that an installed Reckon does not depend on it:
#     reckon_use_headers(reckon_serialization HEADER toml++/toml.h PACKAGE libtomlplusplus-dev [SUFFIXES folder...])
function(reckon_use_headers target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;PACKAGE" "SUFFIXES")
    string(REGEX MATCH "^[A-Za-z0-9]+" stem ${arg_HEADER})
    string(TOUPPER RECKON_${stem}_INCLUDE_DIR folder)
    find_path(${folder} ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIXES} DOC "The folder that holds ${arg_HEADER}")
    mark_as_advanced(${folder})
    if(${folder})
        target_include_directories(${target} SYSTEM PRIVATE ${${folder}})
    else()
        reckon_report_missing(${target} NEEDS ${arg_HEADER} PACKAGE ${arg_PACKAGE} VARIABLE ${folder})
    endif()
endfunction()

# Messages outside the core are built with fmt. Only its headers are used, so a host has nothing more to link.
function(reckon_use_fmt target)
    reckon_use_headers(${target} HEADER fmt/format.h PACKAGE libfmt-dev)
    target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY)
endfunction()

# Whether all was found that `target` and the libraries of ours under it need.
function(reckon_is_available target result)
    set(${result} OFF PARENT_SCOPE)
    get_target_property(unavailable ${target} RECKON_UNAVAILABLE)
    if(unavailable)
        return()
    endif()
    get_target_property(links ${target} LINK_LIBRARIES)
    list(FILTER links INCLUDE REGEX "^reckon::")
    foreach(link ${links})
        reckon_is_available(${link} link_is_available)
        if(NOT link_is_available)
            return()
        endif()
    endforeach()
    set(${result} ON PARENT_SCOPE)
endfunction()
