# Read by find_package(reckon). Every third-party library is compiled in, but for zstd and OpenSSL.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/reckon-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bindings.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RegressionTests.cmake)

# A program that links only reckon::brain needs no zstd.
include(${CMAKE_CURRENT_LIST_DIR}/Zstd.cmake)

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
    elseif(reckon_component MATCHES "^(serialization|reasoning|link|inspector|window)$"
           AND TARGET reckon::${reckon_component} AND NOT TARGET reckon_zstd::library)
        if(reckon_FIND_REQUIRED_${reckon_component})
            set(reckon_FOUND FALSE)
            set(reckon_NOT_FOUND_MESSAGE
                "reckon::${reckon_component} needs zstd. Install libzstd-dev or set RECKON_ZSTD_LIBRARY.")
        endif()
    elseif(TARGET reckon::${reckon_component})
        set(reckon_${reckon_component}_FOUND TRUE)
    elseif(reckon_FIND_REQUIRED_${reckon_component})
        set(reckon_FOUND FALSE)
        set(reckon_NOT_FOUND_MESSAGE "This build of Reckon has no reckon::${reckon_component}.")
    endif()
endforeach()
unset(reckon_component)
