# Debian's CAF has no package config. The drivers for Verona-rt, qb and SObjectizer are built outside this project.
find_path(CAF_INCLUDE_DIR caf/atom.hpp DOC "Headers of CAF 0.17, the last series with atom.hpp")
find_library(CAF_CORE_LIBRARY caf_core)
if(NOT CAF_INCLUDE_DIR OR NOT CAF_CORE_LIBRARY)
  message(STATUS "CAF 0.17 not found: skipping tarry-driver-caf")
  return()
endif()

find_package(Threads REQUIRED)
add_executable(tarry-driver-caf caf.cpp)
target_compile_features(tarry-driver-caf PRIVATE cxx_std_20)
target_include_directories(tarry-driver-caf SYSTEM PRIVATE ${CAF_INCLUDE_DIR})
target_link_libraries(tarry-driver-caf PRIVATE ${CAF_CORE_LIBRARY} Threads::Threads)
set_target_properties(tarry-driver-caf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
