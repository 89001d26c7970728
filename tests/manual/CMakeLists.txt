# Every ```cpp block of the manual is a whole program, which must build and succeed. A ```text block directly after it
# is what it must print. The Nth program of PAGE.md is written here as PAGE_N.cpp, and its output as PAGE_N.txt.
# A block that opens with ```cpp PATH is instead an excerpt of that example, and must be found there to the letter.

# Moves the lines before the next closing fence from the variable `rest` to the file `path`.
function(take_block path)
  string(FIND "\n${rest}" "\n```" length)
  if(length EQUAL -1)
    message(FATAL_ERROR "A code block in ${page} is not closed")
  endif()
  string(SUBSTRING "${rest}" 0 ${length} block)
  string(SUBSTRING "${rest}" ${length} -1 rest)
  set(rest "${rest}" PARENT_SCOPE)
  file(WRITE ${path}.new "${block}")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

foreach(page IN LISTS pages)
  cmake_path(GET page STEM stem)
  file(READ ${page} rest)
  while(rest MATCHES "```cpp (examples/[^\n]+)\n([^`]*)```(.*)")
    set(example ${PROJECT_SOURCE_DIR}/${CMAKE_MATCH_1})
    set(excerpt "${CMAKE_MATCH_2}")
    set(rest "${CMAKE_MATCH_3}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example})
    file(READ ${example} code)
    string(FIND "${code}" "${excerpt}" position)
    if(position EQUAL -1)
      message(FATAL_ERROR "${page} quotes code that is not in ${example}:\n${excerpt}")
    endif()
  endwhile()

  file(READ ${page} rest)
  set(number 0)
  while(rest MATCHES "```cpp\n(.*)")
    set(rest "${CMAKE_MATCH_1}")
    math(EXPR number "${number} + 1")
    set(name ${stem}_${number})
    set(base ${CMAKE_CURRENT_BINARY_DIR}/${name})
    take_block(${base}.cpp)

    set(expected "")
    if(rest MATCHES "^```\n+```text\n(.*)")
      set(rest "${CMAKE_MATCH_1}")
      set(expected ${base}.txt)
      take_block(${expected})
    endif()

    add_executable(manual_${name} ${base}.cpp)
    target_link_libraries(manual_${name} PRIVATE tarry::testkit tarry_warnings)
    add_test(NAME manual.${name}
      COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run_program.sh $<TARGET_FILE:manual_${name}> ${expected})
  endwhile()
endforeach()
