# Compiles each target's sources as one unit, so that the standard headers are read, and the same templates compiled, a
# few dozen times and not several hundred. Included after all targets are defined.
#
# RECKON_UNITY_BUILD alone decides, whatever the host's CMAKE_UNITY_BUILD. A target with the property RECKON_NO_UNITY
# is left out. A source that sets UNITY_GROUP goes to the unit of that name, and one with compile options or definitions
# of its own, or with SKIP_UNITY_BUILD_INCLUSION, is compiled alone.
function(reckon_unite target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    get_target_property(is_apart ${target} RECKON_NO_UNITY)
    if(is_apart OR count EQUAL 1)
        return()
    endif()

    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    # GCC takes an included source for a header, where a member of a file-local type would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

    get_target_property(folder ${target} SOURCE_DIR)
    foreach(source ${sources})
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
        get_source_file_property(group "${source}" TARGET_DIRECTORY ${target} UNITY_GROUP)
        if(NOT group)
            set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP main)
        endif()
    endforeach()
endfunction()

get_property(targets GLOBAL PROPERTY RECKON_TARGETS)
foreach(target ${targets})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    if(RECKON_UNITY_BUILD)
        reckon_unite(${target})
    endif()
endforeach()
