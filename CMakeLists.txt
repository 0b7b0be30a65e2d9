cmake_minimum_required(VERSION 3.25)
project(Firsthand VERSION 0.1.0 DESCRIPTION "An engine for first-person games" LANGUAGES C CXX)

option(FIRSTHAND_DEVELOP "Build the tests and benchmarks, and treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
add_subdirectory(src)

# The program looks for its shaders, its kit and the samples beside itself.
foreach(folder shaders kit games)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder} SYMBOLIC)
endforeach()

if(FIRSTHAND_DEVELOP)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
