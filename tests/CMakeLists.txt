option(TARRY_TEST_PACKAGE "Test the install, the archive and FetchContent, which builds the library again" OFF)

if(TARRY_GOOGLETEST_SOURCE)
  set(INSTALL_GTEST OFF)
  add_subdirectory(${TARRY_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(gtest PRIVATE -w)
else()
  find_package(GTest CONFIG REQUIRED)
endif()
include(GoogleTest)

# Builds what `ctest -L core` runs.
add_custom_target(core_tests)

# Tests reach the library's private headers as "scheduler/...", and their own helpers as "support/...".
add_library(tarry_test_base INTERFACE)
target_include_directories(tarry_test_base INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src .)
target_link_libraries(tarry_test_base INTERFACE tarry_warnings)

foreach(folder IN ITEMS platform policy scheduler actor testkit)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE tarry_testkit tarry_test_base fmt::fmt-header-only GTest::gmock_main)
    gtest_discover_tests(${folder}_test
      TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 120 LABELS core)
    add_dependencies(core_tests ${folder}_test)
  endif()
endforeach()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Relacy switches stacks and replaces the allocator, which sanitizers cannot follow.
if(NOT TARRY_SANITIZE)
  file(GLOB checks CONFIGURE_DEPENDS model/*_check.cpp)
  foreach(check IN LISTS checks)
    cmake_path(GET check STEM name)
    add_executable(${name} ${check})
    target_link_libraries(${name} PRIVATE tarry_test_base)
    # A fortified longjmp refuses to jump to another stack.
    target_compile_options(${name} PRIVATE -U_FORTIFY_SOURCE)
    add_test(NAME model.${name} COMMAND ${name})
    set_tests_properties(model.${name} PROPERTIES TIMEOUT 120)
  endforeach()
endif()

add_subdirectory(manual)
if(NOT TARRY_SANITIZE)
  add_subdirectory(misuse)
endif()
if(TARRY_TEST_PACKAGE)
  add_subdirectory(package)
endif()
if(TARRY_BUILD_PROGRAMS)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
