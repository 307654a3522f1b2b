# The tests link these objects themselves, so that they share one copy of the C++ libraries with what they compare.
add_library(reckon_c_objects OBJECT
    src/batches.cpp
    src/brains.cpp
    src/call.cpp
    src/definition_object.cpp
    src/definitions.cpp
    src/explanations.cpp
    src/handle_table.cpp
    src/link.cpp
    src/names.cpp
    src/objects.cpp
    src/positions.cpp
    src/recording.cpp
    src/rows.cpp
    src/senses.cpp
    src/squads.cpp
    src/think_observer.cpp
    src/thinker.cpp
)
reckon_configure(reckon_c_objects)
# As a system header, because the lint's rules for C++ do not fit it. It is checked as C.
target_include_directories(reckon_c_objects SYSTEM PUBLIC include)
target_link_libraries(reckon_c_objects PUBLIC reckon::link reckon::reasoning)
target_compile_definitions(reckon_c_objects PRIVATE RECKON_VERSION="${PROJECT_VERSION}")
if(WIN32)
    target_compile_definitions(reckon_c_objects PRIVATE "RECKON_API=__declspec(dllexport)")
else()
    target_compile_definitions(reckon_c_objects PRIVATE "RECKON_API=__attribute__((visibility(\"default\")))")
    set_target_properties(reckon_c_objects PROPERTIES CXX_VISIBILITY_PRESET hidden)
endif()

add_library(reckon_c SHARED $<TARGET_OBJECTS:reckon_c_objects>)
add_library(reckon::c ALIAS reckon_c)
set_target_properties(reckon_c PROPERTIES OUTPUT_NAME reckon EXPORT_NAME c PDB_NAME reckon_c)
if(PROJECT_IS_TOP_LEVEL)
    set_target_properties(reckon_c PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
target_include_directories(reckon_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(reckon_c PRIVATE reckon::link reckon::reasoning)
if(APPLE)
    target_link_options(reckon_c PRIVATE LINKER:-exported_symbol,_reckon_* LINKER:-dead_strip)
elseif(NOT WIN32)
    # It is never unloaded: a link's thread, or a finalizer, may still need it after the host's dlclose.
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(reckon_c PRIVATE LINKER:--version-script=${exports} LINKER:--exclude-libs,ALL LINKER:-z,nodelete
                                         LINKER:--gc-sections)
    set_target_properties(reckon_c PROPERTIES LINK_DEPENDS ${exports})
endif()
