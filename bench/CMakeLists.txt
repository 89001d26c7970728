find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

add_subdirectory(drivers)

# Measures and reports, and knows nothing of Tarry.
file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp peers/*.cpp)
add_library(bench_harness STATIC ${sources})
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC fmt::fmt Threads::Threads tarry_warnings)

# The actor programs that are measured.
file(GLOB sources CONFIGURE_DEPENDS programs/*.cpp)
add_library(bench_programs STATIC ${sources})
target_include_directories(bench_programs PUBLIC .)
target_link_libraries(bench_programs PUBLIC tarry::tarry PRIVATE fmt::fmt tarry_warnings)

# The simulator drives the library's private policies, so it is the one part that sees more than the public API.
add_library(bench_simulator STATIC simulator/simulator.cpp)
target_include_directories(bench_simulator PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_simulator PUBLIC tarry::tarry PRIVATE tarry_warnings)

add_executable(tarry-count-mallocs footprint/count_mallocs.cpp footprint/malloc_counter.cpp)
target_include_directories(tarry-count-mallocs PRIVATE .)
target_link_libraries(tarry-count-mallocs PRIVATE tarry::tarry tarry_warnings)
if(TARRY_SANITIZE MATCHES "address|thread|leak|memory")
  target_compile_definitions(tarry-count-mallocs PRIVATE TARRY_SANITIZER_OWNS_MALLOC)
endif()

file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp elastic/*.cpp idling/*.cpp model/*.cpp)
add_executable(tarry-bench main.cpp footprint/idle.cpp ${sources})
target_link_libraries(tarry-bench PRIVATE bench_harness bench_programs bench_simulator CLI11::CLI11)
add_dependencies(tarry-bench tarry-count-mallocs)
set_source_files_properties(commands/driver.cpp PROPERTIES COMPILE_DEFINITIONS TARRY_VERSION="${PROJECT_VERSION}")
# Nothing in it is timed, and optimising the command-line library would take longer than any other file.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
