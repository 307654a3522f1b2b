# Defines reckon_zstd::library, if it finds zstd's library. Reckon's build and its installed package both read this.
# Many systems have no CMake package of zstd, and those that do give its target several names.
if(NOT TARGET reckon_zstd::library)
    find_library(RECKON_ZSTD_LIBRARY NAMES zstd zstd_static libzstd libzstd_static DOC "The library of zstd")
    mark_as_advanced(RECKON_ZSTD_LIBRARY)
    if(RECKON_ZSTD_LIBRARY)
        add_library(reckon_zstd::library UNKNOWN IMPORTED)
        set_target_properties(reckon_zstd::library PROPERTIES IMPORTED_LOCATION ${RECKON_ZSTD_LIBRARY})
    endif()
endif()
