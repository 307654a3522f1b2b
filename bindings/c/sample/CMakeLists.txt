# A C project that uses an installed Reckon:
#     cmake -S bindings/c/sample -B build-sample -DCMAKE_PREFIX_PATH=/opt/reckon
cmake_minimum_required(VERSION 3.22)
project(reckon_c_sample LANGUAGES C)
find_package(reckon 0.1 REQUIRED COMPONENTS c)

foreach(name first_bot many_bots)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE reckon::c)
endforeach()
