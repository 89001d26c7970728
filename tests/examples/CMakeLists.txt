set(cases matches_coreutils_on_system_headers keeps_words_whole_across_chunks ignores_crlf_and_byte_order_mark
  skips_links_and_pipes lists_the_commonest_first reports_what_it_cannot_read rejects_bad_arguments)
# A sanitizer's own memory would hide the program's.
if(NOT TARRY_SANITIZE)
  list(APPEND cases reads_a_huge_file_in_little_memory)
endif()

foreach(case IN LISTS cases)
  add_test(NAME examples.wordcount.${case}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/wordcount_test.sh $<TARGET_FILE:wordcount> ${case})
endforeach()

add_test(NAME examples.bank.conserves_money COMMAND bank)
