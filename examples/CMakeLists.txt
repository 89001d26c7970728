find_package(CLI11 CONFIG REQUIRED)

add_executable(wordcount wordcount/main.cpp wordcount/text_source.cpp)
target_link_libraries(wordcount PRIVATE tarry::tarry CLI11::CLI11 tarry_warnings)

add_executable(bank bank/main.cpp)
target_link_libraries(bank PRIVATE tarry::tarry tarry_warnings)
