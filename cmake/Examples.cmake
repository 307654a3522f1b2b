# Adds the examples, and gives them Reckon's own compiler settings. Their CMakeLists.txt files are plain CMake, since
# they also build from an installed copy, which has none of our functions.
function(reckon_configure_folder folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target ${targets})
        reckon_configure(${target})
    endforeach()
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(subfolder ${subfolders})
        reckon_configure_folder(${subfolder})
    endforeach()
endfunction()

add_subdirectory(examples)
reckon_configure_folder(${PROJECT_SOURCE_DIR}/examples)
reckon_optimize_lightly(examples_common examples_companion examples_resident examples_squad)
reckon_use_utf8(reckon-arena)
