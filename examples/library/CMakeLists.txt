cmake_minimum_required(VERSION 3.16)
project(Evaluate LANGUAGES CXX)

find_package(Edgewise 0.1 REQUIRED)
add_executable(evaluate evaluate.cpp)
target_link_libraries(evaluate PRIVATE Edgewise::Edgewise)
