# Read by find_package(reckon). Every third-party library is compiled in, but for the OpenSSL of reckon::link.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/reckon-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bindings.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RegressionTests.cmake)

# Only a program that links reckon::link needs it, so its absence is an error only if that component is required.
if(TARGET reckon::link AND NOT TARGET OpenSSL::SSL
   AND (NOT reckon_FIND_COMPONENTS OR "link" IN_LIST reckon_FIND_COMPONENTS))
    find_package(OpenSSL 3 QUIET)
endif()

foreach(reckon_component ${reckon_FIND_COMPONENTS})
    if(reckon_component STREQUAL "link" AND TARGET reckon::link AND NOT TARGET OpenSSL::SSL)
        if(reckon_FIND_REQUIRED_link)
            set(reckon_FOUND FALSE)
            set(reckon_NOT_FOUND_MESSAGE "reckon::link needs OpenSSL 3. Install libssl-dev or set OPENSSL_ROOT_DIR.")
        endif()
    elseif(TARGET reckon::${reckon_component})
        set(reckon_${reckon_component}_FOUND TRUE)
    elseif(reckon_FIND_REQUIRED_${reckon_component})
        set(reckon_FOUND FALSE)
        set(reckon_NOT_FOUND_MESSAGE "This build of Reckon has no reckon::${reckon_component}.")
    endif()
endforeach()
unset(reckon_component)
