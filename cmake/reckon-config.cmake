# Read by find_package(reckon). Every third-party library is compiled in, so there are only threads to find.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/reckon-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RegressionTests.cmake)

foreach(reckon_component ${reckon_FIND_COMPONENTS})
    if(TARGET reckon::${reckon_component})
        set(reckon_${reckon_component}_FOUND TRUE)
    elseif(reckon_FIND_REQUIRED_${reckon_component})
        set(reckon_FOUND FALSE)
        set(reckon_NOT_FOUND_MESSAGE "This build of Reckon has no reckon::${reckon_component}.")
    endif()
endforeach()
unset(reckon_component)
