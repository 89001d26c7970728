# What the core library needs. An installed package is taken first, and a missing one is downloaded.

include(FetchContent)

# Provides `target` from a header-only package. Only the headers of a download are used: its own build would add
# tests and install rules to ours.
function(tarry_require_headers package target repository tag)
  if(TARGET ${target})
    return()
  endif()
  FetchContent_Declare(${package}
    GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR include FIND_PACKAGE_ARGS CONFIG)
  FetchContent_MakeAvailable(${package})
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${${package}_SOURCE_DIR}/include)
    target_compile_definitions(${target} INTERFACE ${ARGN})
  endif()
endfunction()

find_package(Threads REQUIRED)
tarry_require_headers(tl-expected tl::expected https://github.com/TartanLlama/expected.git v1.1.0)
tarry_require_headers(fmt fmt::fmt-header-only https://github.com/fmtlib/fmt.git 10.2.1 FMT_HEADER_ONLY=1)
