# Cross-compiles with Debian's g++-12-aarch64-linux-gnu, and runs the tests under qemu-user.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc-12)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++-12)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# The host's packages of these are built for the host, but their headers and sources serve any target.
set(FETCHCONTENT_SOURCE_DIR_FMT /usr CACHE PATH "The folder that holds include/fmt")
set(TARRY_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "GoogleTest's sources")
