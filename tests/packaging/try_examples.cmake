# Builds a copy of examples/ as a project of its own, unoptimized, against an installed Reckon, and runs each program.
cmake_minimum_required(VERSION 3.22)

include(${CMAKE_CURRENT_LIST_DIR}/work_folder.cmake)

function(expect_output text program)
    run(${host}/build/bin/${program} ${ARGN})
    if(NOT output MATCHES "${text}")
        fail("${program} should print \"${text}\", but printed:\n${output}")
    endif()
endfunction()

file(COPY ${SOURCE}/examples/ DESTINATION ${host})
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${prefix})
run(${CMAKE_COMMAND} -S . -B build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_UNITY_BUILD=ON
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} -DCMAKE_CXX_FLAGS=${FLAGS}
    -DEigen3_DIR=${EIGEN} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG=${host}/build/bin)
run(${CMAKE_COMMAND} --build build --parallel 2)

expect_output("4000 ms: start flee" example-first_bot)
expect_output("throw_net .done." example-real_bot)
expect_output("Every decision was the same" example-server)
expect_output("Brann +close_in: wolf" example-companion)
expect_output("Mira has two minds" example-resident)
expect_output("^[\r\n]+== " example-squad)
expect_output("^bot +kills +deaths.*red sniper" example-shooter --seconds 1)
expect_output("thinks 50," reckon-arena --seconds 1)
if(LIVE_ARENA)
    # It would need a display to do more.
    expect_failure("usage: reckon-live-arena" ${host}/build/bin/reckon-live-arena --help)
endif()

file(REMOVE_RECURSE ${work})
