# Builds a project that has only bindings, in a folder with a space in its name, and edits its definition.
cmake_minimum_required(VERSION 3.22)

set(host "${WORK}/a host")
set(header "${host}/build/host_bindings/bot_bindings.hpp")

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${host}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Waits until the file is newer than the header, however coarse the file system's clock is.
function(edit file text)
    file(WRITE "${host}/${file}" "${text}")
    while("${header}" IS_NEWER_THAN "${host}/${file}")
        run(${CMAKE_COMMAND} -E sleep 0.05)
        file(TOUCH "${host}/${file}")
    endwhile()
endfunction()

function(build_and_expect part)
    run(${CMAKE_COMMAND} --build build --target reckon_bindings)
    file(READ "${header}" text)
    if(NOT text MATCHES "${part}")
        message(FATAL_ERROR "The header should have ${part}:\n${text}")
    endif()
endfunction()

file(REMOVE_RECURSE "${WORK}")
file(WRITE "${host}/CMakeLists.txt" "cmake_minimum_required(VERSION 3.22)
project(host NONE)
include(\"${SOURCE}/cmake/Bindings.cmake\")
add_library(host INTERFACE)
reckon_add_bindings(host DEFINITION bot.toml)
")
set(top "format = 2\ninclude = [\"more inputs.toml\"]\n[[behavior]]\n")
file(WRITE "${host}/bot.toml" "${top}name = \"rest\"\n")
file(WRITE "${host}/more inputs.toml" "format = 2\n[inputs]\nhealth = {}\n")
run(${CMAKE_COMMAND} -S . -B build -G "${GENERATOR}" "-DRECKON_COMMAND=${COMMAND}")
build_and_expect("struct RestAction")

edit(bot.toml "${top}name = \"flee\"\n")
build_and_expect("struct FleeAction")
edit("more inputs.toml" "format = 2\n[inputs]\narmor = {}\n")
build_and_expect("input_armor")

edit(bot.toml "${top}name = \"flee\"\nweight = 2\n")
build_and_expect("struct FleeAction")
if("${header}" IS_NEWER_THAN "${host}/bot.toml")
    message(FATAL_ERROR "Tuning the definition touched the header")
endif()

edit(bot.toml "format = 2\n[[behavior]]\nname = \"rest\"\n")
file(REMOVE "${host}/more inputs.toml")
build_and_expect("struct RestAction")

file(REMOVE_RECURSE "${WORK}")
