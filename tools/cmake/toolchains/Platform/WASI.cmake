# CMake knows this platform from version 3.31 on.
set(WASI 1)
