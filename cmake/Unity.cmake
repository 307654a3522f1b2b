# Compiles each target's sources as one unit for each folder, so that the standard headers are read a few dozen times
# and not several hundred. Included after all targets are defined.
#
# A target that sets UNITY_BUILD keeps its value, and a source that sets UNITY_GROUP its group. A source with compile
# options or definitions of its own, or with SKIP_UNITY_BUILD_INCLUSION, is compiled alone, as is a folder's only one.
function(reckon_unite target)
    get_property(has_chosen TARGET ${target} PROPERTY UNITY_BUILD SET)
    if(NOT has_chosen)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    endif()
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    # GCC takes an included source for a header, where a member of a file-local type would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(TRANSFORM sources PREPEND "./" OUTPUT_VARIABLE parents)
    list(TRANSFORM parents REPLACE "/[^/]+$" "/")
    foreach(source parent IN ZIP_LISTS sources parents)
        list(FIND parents "${parent}" first)
        set(others ${parents})
        list(REMOVE_AT others ${first})
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
        get_source_file_property(group "${source}" TARGET_DIRECTORY ${target} UNITY_GROUP)
        if(NOT group AND parent IN_LIST others)
            cmake_path(GET source PARENT_PATH group)
            cmake_path(GET group FILENAME group)
            set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP "${group}")
        endif()
    endforeach()
endfunction()

get_property(targets GLOBAL PROPERTY RECKON_TARGETS)
foreach(target ${targets})
    if(RECKON_UNITY_BUILD)
        reckon_unite(${target})
    else()
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    endif()
endforeach()
