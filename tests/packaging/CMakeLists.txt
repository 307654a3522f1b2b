# These are about how Reckon is built, and run next to none of its code.
if(RECKON_SANITIZER)
    return()
endif()

include(headers.cmake)

# The tests build the consumer elsewhere. This target only tells the lint and editors how.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/from_file.cpp consumer/in_code.cpp)
reckon_configure_test(consumer reckon::brain reckon::serialization)
set_target_properties(consumer PROPERTIES RECKON_NO_UNITY ON)
set(command "")
if(TARGET reckon)
    target_sources(consumer PRIVATE consumer/with_bindings.cpp)
    reckon_add_bindings(consumer DEFINITION consumer/bot.toml)
    set(command $<TARGET_FILE:reckon>)
endif()

if(NOT TARGET Eigen3::Eigen)
    find_package(Eigen3 REQUIRED NO_MODULE)
endif()

function(add_packaging_test method script flags)
    add_test(NAME packaging_${method} COMMAND ${CMAKE_COMMAND}
        -DMETHOD=${method} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG>
        -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
        -DFLAGS=${flags} -DEIGEN=${Eigen3_DIR} -DZSTD=${RECKON_ZSTD_LIBRARY} -DRECKON=${command}
        -DLIVE_ARENA=$<TARGET_EXISTS:reckon-live-arena>
        -DEIGEN_HEADERS=$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    # In depend mode, ccache would not know the same source in another folder.
    set_tests_properties(packaging_${method} PROPERTIES LABELS packaging PROCESSORS 2
                                                        ENVIRONMENT_MODIFICATION CCACHE_DEPEND=unset:)
endfunction()

add_packaging_test(subdirectory try_consumer.cmake "")
add_packaging_test(fetch try_consumer.cmake "")
# One after the other, so that the second finds the first one's objects in the compiler cache.
set_tests_properties(packaging_subdirectory packaging_fetch PROPERTIES RESOURCE_LOCK from_source)

if(PROJECT_IS_TOP_LEVEL AND RECKON_INSTALL)
    # These link this build's libraries, so they need its flags, such as a sanitizer's.
    add_packaging_test(install try_consumer.cmake "${CMAKE_CXX_FLAGS}")
    add_packaging_test(archive try_consumer.cmake "${CMAKE_CXX_FLAGS}")
    # Each of these writes the build's install manifest.
    set_tests_properties(packaging_install packaging_archive PROPERTIES RESOURCE_LOCK install_manifest)

    if(RECKON_BUILD_EXAMPLES AND TARGET reckon)
        add_packaging_test(examples try_examples.cmake "${CMAKE_CXX_FLAGS}")
        set_tests_properties(packaging_examples PROPERTIES RESOURCE_LOCK install_manifest)
    endif()
endif()
