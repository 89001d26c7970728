# Every target of Tarry's links this privately, so the flags never reach users.
add_library(tarry_warnings INTERFACE)
target_compile_options(tarry_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
  -Wimplicit-fallthrough -Wformat=2
  # Options are given as designated initialisers that name only some fields.
  -Wno-missing-field-initializers
  # Clang's -Wconversion includes this and g++'s does not.
  -Wno-sign-conversion
  # g++ 12 reports an overlapping copy in correct uses of std::string, such as "text" + std::string{...}.
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-restrict>
  $<$<BOOL:${TARRY_WARNINGS_AS_ERRORS}>:-Werror>)
