# A host may have made the target itself, from a copy in its tree.
if(NOT TARGET Eigen3::Eigen)
    find_package(Eigen3 QUIET NO_MODULE)
endif()
if(NOT TARGET Eigen3::Eigen)
    message(FATAL_ERROR "Reckon needs Eigen 3.4, which was not found. Install the Debian package libeigen3-dev, set "
                        "Eigen3_DIR, or define the target Eigen3::Eigen before you add Reckon.")
endif()

reckon_add_library(considerations
    src/bound_table.cpp
    src/buckets.cpp
    src/consideration.cpp
    src/formula_parser.cpp
    src/formula_tokens.cpp
    src/kernel_choice.cpp
    src/packed_terms.cpp
    src/terms.cpp
)
target_link_libraries(reckon_considerations PUBLIC reckon::base)

# A source that uses Eigen. Each has Eigen in a namespace of its own: otherwise the linker would merge Eigen's inline
# functions with those of another, or of a host that uses Eigen with other flags.
function(reckon_add_eigen_source target source)
    add_library(${target} OBJECT ${source})
    reckon_configure(${target})
    target_include_directories(${target} PRIVATE include)
    # Only the headers: flags that a host has put on its target could change the instruction set or a score's bits.
    target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(${target} PRIVATE Eigen=${target}_eigen EIGEN_NO_IO EIGEN_MPL2_ONLY)
    # GCC warns that a packet's alignment is no part of a template argument, for every use of Eigen's packets.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-ignored-attributes>)
    target_sources(reckon_considerations PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

function(reckon_add_kernel name)
    reckon_add_eigen_source(reckon_kernel_${name} src/kernel.cpp)
    target_compile_definitions(reckon_kernel_${name} PRIVATE RECKON_KERNEL=${name})
    target_compile_options(reckon_kernel_${name} PRIVATE ${ARGN})
endfunction()

reckon_add_eigen_source(reckon_lattice src/lattice.cpp)
reckon_add_kernel(baseline)

# The compiler is asked, since under MSVC CMAKE_SYSTEM_PROCESSOR names the machine that builds. ARM64EC poses as x64.
include(CheckCXXSourceCompiles)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
check_cxx_source_compiles([[
#if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
#error
#endif
extern int unused;
]] RECKON_TARGET_IS_X86_64)
if(RECKON_TARGET_IS_X86_64)
    reckon_add_kernel(avx2 $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)
    target_compile_definitions(reckon_considerations PRIVATE RECKON_HAS_AVX2_KERNEL)
endif()
