# Builds and runs consumer/ outside the checkout, with Reckon got by METHOD: subdirectory, fetch, install or archive.
# No third-party package is in sight, apart from Eigen where Reckon is built from source.
cmake_minimum_required(VERSION 3.22)

set(temporary /tmp)
foreach(variable TEMP TMPDIR)
    if(IS_DIRECTORY "$ENV{${variable}}")
        file(REAL_PATH "$ENV{${variable}}" temporary)
    endif()
endforeach()
string(RANDOM suffix)
set(work "${temporary}/reckon ${METHOD} ${suffix}")
set(host ${work}/server)
set(prefix ${work}/prefix)

function(fail problem)
    message(FATAL_ERROR "${problem}\nThe files are kept in ${work}")
endfunction()

# Leaves what the command printed in `output`.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${host} RESULT_VARIABLE status
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
        fail("${ARGN} failed (${status}):\n${output}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(build_and_expect_decisions program)
    run(${CMAKE_COMMAND} --build build --parallel 2 ${ARGN})
    run(${host}/build/${program})
    if(NOT output MATCHES "^flee[\r\n]+rest[\r\n]+$")
        fail("${program} should flee and then rest, but printed:\n${output}")
    endif()
endfunction()

# The checkout as it is now, committed or not, without its build trees.
function(copy_source destination)
    file(GLOB entries ${SOURCE}/*)
    foreach(entry ${entries})
        cmake_path(GET entry FILENAME name)
        cmake_path(IS_PREFIX entry ${BUILD} holds_build)
        if(NOT name MATCHES "^(\\.|build)" AND NOT holds_build AND NOT EXISTS ${entry}/CMakeCache.txt)
            file(COPY ${entry} DESTINATION ${destination})
        endif()
    endforeach()
endfunction()

function(get_reckon)
    if(METHOD STREQUAL "subdirectory")
        copy_source(${host}/third_party/reckon)
    elseif(METHOD STREQUAL "fetch")
        copy_source(${work}/origin)
        set(git git -C ${work}/origin -c user.name=test -c user.email=test@localhost)
        run(${git} init --initial-branch=trial)
        run(${git} add --all)
        run(${git} commit --no-gpg-sign --no-verify --message=trial)
    elseif(METHOD STREQUAL "install")
        run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${prefix})
    else()
        run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -C ${CONFIG} -G TGZ -B ${work}/packed)
        file(GLOB archive ${work}/packed/*.tar.gz)
        file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${work}/unpacked)
        file(GLOB folder ${work}/unpacked/*)
        file(RENAME ${folder} ${prefix})
    endif()
endfunction()

function(check_subproject)
    file(GLOB_RECURSE built RELATIVE ${host}/build ${host}/build/third_party/*.a ${host}/build/third_party/*.lib)
    list(FILTER built EXCLUDE REGEX "reckon_(considerations|behaviors|brain)")
    if(built)
        fail("The host links only reckon::brain, but its build made ${built}")
    endif()

    run(${CMAKE_COMMAND} --install build --config Debug --prefix ${work}/installed)
    file(GLOB_RECURSE installed RELATIVE ${work}/installed ${work}/installed/*)
    if(NOT installed MATCHES "^bin/in_code[.a-z]*$")
        fail("The host should install only its own program, but installed ${installed}")
    endif()

    execute_process(COMMAND ${CMAKE_COMMAND} --build build --target from_file WORKING_DIRECTORY ${host}
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT output MATCHES "error: reckon_serialization needs [^\n]* Install the Debian package")
        fail("Linking reckon::serialization without its dependencies should name one:\n${output}")
    endif()
endfunction()

function(check_command)
    run(${prefix}/bin/reckon check --strict bot.toml)
    run(${CMAKE_CTEST_COMMAND} --test-dir build -C Debug --no-tests=error)
    file(READ ${host}/build/bot.xml report)
    if(NOT report MATCHES "tests=\"1\" failures=\"0\" errors=\"0\"")
        fail("The host's regression test should pass, but reported:\n${report}")
    endif()
    if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
        file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/reckon RESOLVED_DEPENDENCIES_VAR needed
             PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|c\\+\\+|c\\+\\+abi|[a-z]+san)\\.so")
        if(needed)
            fail("The installed command needs more than the C++ runtime: ${needed}")
        endif()
    endif()
endfunction()

file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer/ DESTINATION ${host})
get_reckon()

set(ENV{CCACHE_BASEDIR} ${work})
set(ENV{CCACHE_NOHASHDIR} 1)
unset(ENV{CMAKE_BUILD_TYPE})
run(${CMAKE_COMMAND} -S . -B build -G ${GENERATOR} -DMETHOD=${METHOD} -DURL=file://${work}/origin
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} -DCMAKE_CXX_FLAGS=${FLAGS}
    -DCMAKE_PREFIX_PATH=${prefix} -DEigen3_DIR=${EIGEN} -DCMAKE_FIND_ROOT_PATH=${prefix}
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY)
build_and_expect_decisions(in_code)

if(METHOD MATCHES "subdirectory|fetch")
    check_subproject()
else()
    build_and_expect_decisions(from_file --target from_file)
    if(TOOLS)
        check_command()
    endif()
endif()

file(REMOVE_RECURSE ${work})
