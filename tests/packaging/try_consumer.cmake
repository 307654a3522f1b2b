# Builds and runs consumer/ outside the checkout, with Reckon got by METHOD: subdirectory, fetch, install or archive.
# No third-party package is in sight, apart from Eigen where Reckon is built from source.
cmake_minimum_required(VERSION 3.22)

include(${CMAKE_CURRENT_LIST_DIR}/work_folder.cmake)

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
    if(METHOD STREQUAL "fetch" AND NOT built MATCHES "reckon_brain_d\\.")
        fail("A debug build's libraries should have names of their own, but are ${built}")
    endif()
    list(FILTER built EXCLUDE REGEX "reckon_(base|considerations|behaviors|brain)")
    if(built)
        fail("The host links only reckon::brain, but its build made ${built}")
    endif()

    run(${CMAKE_COMMAND} --install build --config Debug --prefix ${work}/installed)
    file(GLOB_RECURSE installed RELATIVE ${work}/installed ${work}/installed/*)
    if(NOT installed MATCHES "^bin/in_code[.a-z]*$")
        fail("The host should install only its own program, but installed ${installed}")
    endif()

    expect_failure("error: reckon_serialization needs [^\n]* Install the Debian package"
                   ${CMAKE_COMMAND} --build build --target from_file)
endfunction()

# Makes the copy's brain include what it may not: another module's private header, and a later module's public one.
function(check_module_boundaries)
    set(copy ${host}/third_party/reckon)
    set(check_includes ${CMAKE_COMMAND} -P ${copy}/cmake/CheckIncludes.cmake)
    run(${check_includes})

    file(TOUCH ${copy}/behaviors/src/forbidden.hpp ${copy}/serialization/include/reckon/forbidden.hpp)
    foreach(header forbidden.hpp behaviors/src/forbidden.hpp reckon/forbidden.hpp)
        file(WRITE ${copy}/brain/src/brain.cpp "#include \"${header}\"\n")
        expect_failure("forbidden.hpp'?:? (No such file|file not found)"
                       ${CMAKE_COMMAND} --build build --target reckon_brain)
    endforeach()

    file(WRITE ${copy}/brain/src/brain.cpp "#include \"../../behaviors/src/forbidden.hpp\"\n")
    expect_failure("brain/src/brain.cpp may not have" ${check_includes})
    file(WRITE ${copy}/examples/first_bot/main.cpp "#include <reckon/internal/text.hpp>\n")
    expect_failure("examples/first_bot/main.cpp may not have" ${check_includes})
    file(WRITE ${copy}/brain/include/reckon/brain.hpp "#include <Eigen/Core>\n")
    expect_failure("brain/include/reckon/brain.hpp may not have" ${check_includes})
    file(WRITE ${copy}/bindings/c/src/call.cpp "#include \"../../../brain/src/handle_error.hpp\"\n")
    expect_failure("bindings/c/src/call.cpp may not have" ${check_includes})
    file(WRITE ${copy}/bindings/c/include/reckon.h "#include <stdbool.h>\n")
    expect_failure("bindings/c/include/reckon.h may not have" ${check_includes})
endfunction()

# A project that has only a C compiler, and sees none of Reckon's dependencies.
function(check_c_project)
    set(sample ${SOURCE}/bindings/c/sample)
    run(${CMAKE_COMMAND} -S ${sample} -B build-c -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${prefix}
        -DCMAKE_FIND_ROOT_PATH=${prefix} -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
        -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG=${host}/build-c)
    run(${CMAKE_COMMAND} --build build-c)
    run(${host}/build-c/first_bot ${sample}/guard.toml)
    if(NOT output MATCHES "3000 ms: start flee")
        fail("The first bot in C should flee, but printed:\n${output}")
    endif()
    check_needs_only_the_runtime(${host}/build-c/first_bot)
endfunction()

function(check_needs_only_the_runtime program)
    if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
        file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR needed
             PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|c\\+\\+|c\\+\\+abi|[a-z]+san)\\.so")
        list(FILTER needed EXCLUDE REGEX "/libreckon\\.so$")
        if(needed)
            fail("${program} needs more than the C++ runtime: ${needed}")
        endif()
    endif()
endfunction()

function(check_command)
    run(${prefix}/bin/reckon check --strict bot.toml)
    run(${CMAKE_CTEST_COMMAND} --test-dir build -C Debug --no-tests=error)
    file(READ ${host}/build/bot.xml report)
    if(NOT report MATCHES "tests=\"1\" failures=\"0\" errors=\"0\"")
        fail("The host's regression test should pass, but reported:\n${report}")
    endif()
    check_needs_only_the_runtime(${prefix}/bin/reckon)
endfunction()

file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer/ DESTINATION ${host})
get_reckon()

set(settings -DEigen3_DIR=${EIGEN})
if(METHOD STREQUAL "fetch")
    # A debug build with the host's own Eigen. Without flags of its own, it shares the subdirectory test's objects.
    set(settings -DEIGEN_HEADERS=${EIGEN_HEADERS} -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=)
endif()
if(METHOD MATCHES "install|archive")
    # The one library that reckon::serialization does not compile in.
    list(APPEND settings -DRECKON_ZSTD_LIBRARY=${ZSTD})
endif()
if(RECKON)
    list(APPEND settings -DBINDINGS=ON)
    if(METHOD MATCHES "subdirectory|fetch")
        # These hosts lack the libraries that the command is built with.
        list(APPEND settings -DRECKON_COMMAND=${RECKON})
    endif()
endif()
run(${CMAKE_COMMAND} -S . -B build -G ${GENERATOR} -DMETHOD=${METHOD} -DURL=file://${work}/origin
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} -DCMAKE_CXX_FLAGS=${FLAGS}
    -DCMAKE_PREFIX_PATH=${prefix} ${settings} -DCMAKE_FIND_ROOT_PATH=${prefix}
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY)
build_and_expect_decisions(in_code)
if(RECKON)
    build_and_expect_decisions(with_bindings)
endif()

if(METHOD MATCHES "subdirectory|fetch")
    check_subproject()
    if(METHOD STREQUAL "subdirectory")
        check_module_boundaries()
    endif()
else()
    build_and_expect_decisions(from_file --target from_file)
    check_c_project()
    if(RECKON)
        check_command()
    endif()
endif()

file(REMOVE_RECURSE ${work})
