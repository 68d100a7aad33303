# vector.hip, in either of CMake's two ways to compile HIP.
cmake_minimum_required(VERSION 3.21)
project(vector CXX)
# Unoptimised kernels keep a stack, which the simulator lacks.
set(CMAKE_BUILD_TYPE Release)
if(WITH_HIP_PACKAGE)
  find_package(hip REQUIRED)
  set_source_files_properties(../vector.hip PROPERTIES LANGUAGE CXX)
  link_libraries(hip::device)
else()
  enable_language(HIP)
endif()
add_executable(vector ../vector.hip)
