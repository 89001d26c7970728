file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(bench_test ${sources})
target_link_libraries(bench_test PRIVATE bench_harness bench_programs bench_simulator GTest::gmock_main)
target_compile_definitions(bench_test PRIVATE
  TEST_DRIVERS="${CMAKE_CURRENT_SOURCE_DIR}/drivers" TARRY_BENCH="$<TARGET_FILE:tarry-bench>")
add_dependencies(bench_test tarry-bench)
gtest_discover_tests(bench_test
  TEST_PREFIX bench. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 120)
