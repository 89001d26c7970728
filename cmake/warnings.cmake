# Every target of Tarry's links this privately, so the flags never reach users.
add_library(tarry_warnings INTERFACE)
target_compile_options(tarry_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
  -Wimplicit-fallthrough -Wformat=2
  # Options are given as designated initialisers that name only some fields.
  -Wno-missing-field-initializers
  # Clang's -Wconversion includes this and g++'s does not.
  -Wno-sign-conversion
  $<$<BOOL:${TARRY_WARNINGS_AS_ERRORS}>:-Werror>)
