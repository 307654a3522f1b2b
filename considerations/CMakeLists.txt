find_package(Eigen3 REQUIRED NO_MODULE)

reckon_add_library(considerations
    src/abreast.cpp
    src/buckets.cpp
    src/consideration.cpp
    src/kernel_choice.cpp
    src/result.cpp
    src/sieve.cpp
    src/terms.cpp
    src/text.cpp
)

# One build of the kernel. Each has Eigen in a namespace of its own: otherwise the linker would merge Eigen's inline
# functions with those of the other build, or of a host that uses Eigen with other flags.
function(reckon_add_kernel name)
    add_library(reckon_kernel_${name} OBJECT src/kernel.cpp)
    reckon_configure(reckon_kernel_${name})
    target_link_libraries(reckon_kernel_${name} PRIVATE Eigen3::Eigen)
    target_compile_definitions(reckon_kernel_${name} PRIVATE RECKON_KERNEL=${name} Eigen=reckon_eigen_${name}
                                                             EIGEN_NO_IO EIGEN_MPL2_ONLY)
    # GCC warns that a packet's alignment is no part of a template argument, for every use of Eigen's packets.
    target_compile_options(reckon_kernel_${name} PRIVATE ${ARGN} $<$<CXX_COMPILER_ID:GNU>:-Wno-ignored-attributes>)
    target_sources(reckon_considerations PRIVATE $<TARGET_OBJECTS:reckon_kernel_${name}>)
endfunction()

reckon_add_kernel(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm")
    reckon_add_kernel(avx2 $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)
    target_compile_definitions(reckon_considerations PRIVATE RECKON_HAS_AVX2_KERNEL)
endif()
