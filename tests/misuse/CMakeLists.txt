# Each .cpp file here is a mistake that must fail to compile with one static_assert and no other error. Each of its
# "// expect: TEXT" lines gives text that the compiler must print.

# The compiler must not quote the source, where the expected names would be found anyway.
set(no_quotes $<IF:$<STREQUAL:${CMAKE_CXX_COMPILER_ID},GNU>,-fno-diagnostics-show-caret,-fno-caret-diagnostics>)
set(includes $<TARGET_PROPERTY:tarry,INTERFACE_INCLUDE_DIRECTORIES>)

file(GLOB cases CONFIGURE_DEPENDS *.cpp)
# These are mistakes only where the compiler would miscompile them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  file(GLOB compiler_cases CONFIGURE_DEPENDS gcc12/*.cpp)
endif()
foreach(case IN LISTS cases compiler_cases)
  cmake_path(GET case STEM name)
  add_test(NAME misuse.${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.sh ${case}
      ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only ${no_quotes} "-I$<JOIN:${includes},;-I>"
    COMMAND_EXPAND_LISTS)
  set_tests_properties(misuse.${name} PROPERTIES LABELS core)
endforeach()
