# The SOFA side of the comparison. `compare` builds it, apart from the rest of the project.
cmake_minimum_required(VERSION 3.25)
project(SofaDriver LANGUAGES C CXX)

find_package(Sofa.SimpleApi REQUIRED)
add_executable(sofa_driver driver.cpp)
target_compile_features(sofa_driver PRIVATE cxx_std_20)
target_compile_options(sofa_driver PRIVATE -Wall -Wextra)
target_link_libraries(sofa_driver PRIVATE Sofa.SimpleApi)
# SOFA's libraries need the C++ runtime that comes with them, which may be newer than the system's.
target_link_libraries(sofa_driver PRIVATE ${Sofa.SimpleApi_DIR}/../../libstdc++.so.6)
