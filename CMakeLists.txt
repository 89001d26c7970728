cmake_minimum_required(VERSION 3.25)
project(tarry VERSION 0.1.0 DESCRIPTION "An actor runtime that tunes itself" LANGUAGES CXX)

option(TARRY_BUILD_PROGRAMS "Build the examples and the benchmark tool" ${PROJECT_IS_TOP_LEVEL})
option(TARRY_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
option(TARRY_WARNINGS_AS_ERRORS "Fail on a warning in Tarry's own code" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/top-level.cmake)
endif()
include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/warnings.cmake)

# Builds `target` from folders of src/. Users know it as tarry::`name`.
function(tarry_add_library target name)
  list(TRANSFORM ARGN REPLACE ".+" "src/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} ${sources})
  add_library(tarry::${name} ALIAS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
  # fmt is compiled into the library, so that users need not have it.
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> $<BUILD_INTERFACE:tarry_warnings>)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

tarry_add_library(tarry tarry platform policy scheduler actor)
target_link_libraries(tarry PUBLIC tl::expected Threads::Threads)

tarry_add_library(tarry_testkit testkit testkit)
target_link_libraries(tarry_testkit PUBLIC tarry)

if(TARRY_BUILD_PROGRAMS)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

if(TARRY_INSTALL)
  include(cmake/install.cmake)
endif()
