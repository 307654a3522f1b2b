# Tries reckon_add_bindings in a project that compiles nothing, in a folder with a space in its name.
cmake_minimum_required(VERSION 3.22)

set(host "${WORK}/a host")
set(header "${host}/build/host_bindings/ai/bot.hpp")
set(top "format = 2\ninclude = [\"more inputs.toml\"]\n[[behavior]]\n")
set(configure ${CMAKE_COMMAND} -S . -B build -Werror=dev -G)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${host}" RESULT_VARIABLE status
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGN} failed (${status}):\n${output}")
    endif()
endfunction()

function(expect_failure message)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${host}" RESULT_VARIABLE status
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    string(REGEX REPLACE "[ \r\n]+" " " output "${output}")
    if(status EQUAL 0 OR NOT output MATCHES "${message}")
        message(FATAL_ERROR "${ARGN} should fail with \"${message}\", but gave ${status}:\n${output}")
    endif()
endfunction()

# The host asks for an older CMake than Reckon does. With INSTALLED, it has the command as find_package gives it.
function(new_host)
    file(REMOVE_RECURSE "${WORK}")
    file(WRITE "${host}/CMakeLists.txt" "cmake_minimum_required(VERSION 3.16)
project(host NONE)
if(INSTALLED)
    add_executable(reckon::reckon IMPORTED)
    set_target_properties(reckon::reckon PROPERTIES IMPORTED_LOCATION \"${RECKON}\")
endif()
include(\"${SOURCE}/cmake/Bindings.cmake\")
add_library(host INTERFACE)
reckon_add_bindings(host DEFINITION bot.toml HEADER ai/bot.hpp)
")
    file(WRITE "${host}/bot.toml" "${top}name = \"rest\"\n")
    file(WRITE "${host}/more inputs.toml" "format = 2\n[inputs]\nhealth = {}\n")
endfunction()

# Waits until the file is newer than any that the last build wrote, however coarse the file system's clock is.
function(edit file text)
    file(TOUCH "${host}/built")
    file(WRITE "${host}/${file}" "${text}")
    while("${host}/built" IS_NEWER_THAN "${host}/${file}")
        run(${CMAKE_COMMAND} -E sleep 0.02)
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

function(check_edits generator)
    new_host()
    run(${configure} "${generator}" "-DRECKON_COMMAND=${RECKON}")
    build_and_expect("struct RestAction")

    edit(bot.toml "${top}name = \"flee\"\n")
    build_and_expect("struct FleeAction")
    edit("more inputs.toml" "format = 2\n[inputs]\narmor = { lasy = true }\n")
    expect_failure("more inputs.toml:3:" ${CMAKE_COMMAND} --build build --target reckon_bindings)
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
endfunction()

function(check_finding_the_command)
    new_host()
    expect_failure("Set RECKON_BUILD_TOOLS to ON" ${configure} "${GENERATOR}")
    expect_failure("must be the full path" ${configure} "${GENERATOR}" -DRECKON_COMMAND=reckon)

    new_host()
    set(cross ${configure} "${GENERATOR}" -DCMAKE_SYSTEM_NAME=${CMAKE_HOST_SYSTEM_NAME} -DINSTALLED=ON)
    expect_failure("this build is for another.* set RECKON_COMMAND" ${cross})
    run(${cross} "-DRECKON_COMMAND=${RECKON}")
    build_and_expect("struct RestAction")

    new_host()
    file(WRITE "${host}/emulator.cmake" "set(CMAKE_CROSSCOMPILING_EMULATOR \"${CMAKE_COMMAND}\" -E env CACHE STRING \"\")")
    run(${cross} -C emulator.cmake)
    build_and_expect("struct RestAction")
endfunction()

check_edits("${GENERATOR}")
# Make learns of included files, and creates folders, in other ways than Ninja.
find_program(make make)
if(CMAKE_HOST_UNIX AND make AND NOT GENERATOR STREQUAL "Unix Makefiles")
    check_edits("Unix Makefiles")
endif()
check_finding_the_command()

file(REMOVE_RECURSE "${WORK}")
