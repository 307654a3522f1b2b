# A host of an installed Reckon, for installed_test.sh.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

find_package(reckon REQUIRED ${COMPONENTS})
if(USES_LINK)
    add_executable(host host.cpp)
    target_link_libraries(host PRIVATE reckon::link)
endif()
