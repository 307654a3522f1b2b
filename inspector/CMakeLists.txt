add_subdirectory(reasoning)
add_subdirectory(link)

if(RECKON_BUILD_TOOLS)
    # The command prefers static libraries, so that an installed copy runs where they are not installed.
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
    add_subdirectory(cli)
    list(POP_FRONT CMAKE_FIND_LIBRARY_SUFFIXES)
endif()

if(RECKON_BUILD_INSPECTOR)
    set(RECKON_IMGUI_TARGET reckon_system_imgui CACHE STRING "The target of the Dear ImGui that the panels use")
    if(RECKON_IMGUI_TARGET STREQUAL reckon_system_imgui)
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(RECKON_IMGUI QUIET IMPORTED_TARGET GLOBAL imgui>=1.86)
        endif()
        if(NOT RECKON_IMGUI_FOUND)
            message(FATAL_ERROR "The inspector needs Dear ImGui, which was not found. Install the Debian packages "
                                "pkg-config, libimgui-dev and libstb-dev, or set RECKON_IMGUI_TARGET to your own "
                                "ImGui's target, or set RECKON_BUILD_INSPECTOR to OFF, and run cmake again.")
        endif()
        add_library(reckon_system_imgui ALIAS PkgConfig::RECKON_IMGUI)
    endif()
    add_subdirectory(ui)
    if(RECKON_BUILD_TOOLS AND RECKON_IMGUI_TARGET STREQUAL reckon_system_imgui)
        add_subdirectory(app)
    endif()
endif()
