# Compiler settings for one of our own targets. They are all PRIVATE, so none reaches a host.
function(reckon_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    # Private headers are included by their path from the top: "brain/src/think.hpp".
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise $<$<BOOL:${RECKON_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        # A subdirectory inherits the host's flags, and these two would change a score's bits.
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                                 $<$<BOOL:${RECKON_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()

# The static library reckon::<name>, with the public headers of this folder's include/.
function(reckon_add_library name)
    add_library(reckon_${name} STATIC ${ARGN})
    add_library(reckon::${name} ALIAS reckon_${name})
    set_target_properties(reckon_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(reckon_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    reckon_configure(reckon_${name})
endfunction()
