# A project that enables only C++, and fetches Warren from WARREN_URL.
cmake_minimum_required(VERSION 4.4)
project(cxx-consumer CXX)

include(FetchContent)
FetchContent_Declare(warren GIT_REPOSITORY ${WARREN_URL} GIT_TAG main)
FetchContent_MakeAvailable(warren)

add_executable(print-maze print_maze.cpp)
target_link_libraries(print-maze warren::warren)
