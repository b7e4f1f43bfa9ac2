cmake_minimum_required(VERSION 3.22)
project(rulegen_example LANGUAGES CXX)

find_package(rulegen 0.1 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE rulegen::rulegen)
