# For the scripts that build a project outside the checkout: a temporary folder `work` with a space in its name, and
# commands that run in `host`, the project's folder.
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

set(ENV{CCACHE_BASEDIR} ${work})
set(ENV{CCACHE_NOHASHDIR} 1)
unset(ENV{CMAKE_BUILD_TYPE})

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

function(expect_failure message)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${host} RESULT_VARIABLE status
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(status EQUAL 0 OR NOT output MATCHES "${message}")
        fail("${ARGN} should fail with \"${message}\", but gave ${status}:\n${output}")
    endif()
endfunction()
