cmake_minimum_required(VERSION 3.21)
project(embed C)

find_package(Firefly 0.1 REQUIRED)
add_executable(embed main.c)
target_link_libraries(embed PRIVATE Firefly::Firefly)
