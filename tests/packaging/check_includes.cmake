# Fails if one of HEADERS includes anything but a public header of ours or a standard one.
foreach(header ${HEADERS})
    file(STRINGS ${header} includes REGEX "^[ \t]*#[ \t]*include")
    list(FILTER includes EXCLUDE REGEX "^#include <(reckon/(detail/|types/)?[a-z_]+\\.hpp|[a-z_]+)>")
    if(includes)
        message(SEND_ERROR "${header} is public, so it may not have ${includes}")
    endif()
endforeach()
