# A user's project. The test supplies the sources, which are the first programs of two pages of the manual.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

# Turns BUILD_TESTING on, which must not bring in Tarry's tests.
include(CTest)

if(TARRY_URL)
  include(FetchContent)
  FetchContent_Declare(tarry GIT_REPOSITORY ${TARRY_URL} GIT_TAG main)
  FetchContent_MakeAvailable(tarry)

  get_directory_property(folders DIRECTORY ${tarry_SOURCE_DIR} SUBDIRECTORIES)
  get_directory_property(targets DIRECTORY ${tarry_SOURCE_DIR} BUILDSYSTEM_TARGETS)
  if(folders OR NOT targets STREQUAL "tarry_warnings;tarry;tarry_testkit" OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "Tarry added more than its libraries: ${folders} ${targets} ${CMAKE_BUILD_TYPE}")
  endif()
else()
  find_package(tarry 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tarry::tarry)

add_executable(simulated simulated.cpp)
target_link_libraries(simulated PRIVATE tarry::testkit)
