cmake_minimum_required(VERSION 3.22)
project(Oscilla VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Visualizer of coupled oscillators and other dynamical systems")

option(OSCILLA_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(OSCILLA_UNITY "Compile each folder as one unit, which makes a first build several times quicker" ON)
option(OSCILLA_BUILD_APP "Build the program, which needs Qt. Without it, the library is built alone" ON)
option(OSCILLA_BUILD_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
string(REPLACE "-O3" "-O2 -fno-semantic-interposition" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Without fused multiply-adds, every evaluator and every replay rounds alike.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                        $<$<BOOL:${OSCILLA_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside std::string, std::optional and Eigen where nothing is wrong.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

find_package(Threads REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(tomlplusplus REQUIRED)
if(OSCILLA_BUILD_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
endif()

# Call this for each target whose sources were found by a glob.
function(oscilla_finish_target target)
    get_target_property(sources ${target} SOURCES)
    # Under Ninja, AUTOMOC would not notice a new source unless its stamp is gone.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${OSCILLA_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${folder}" generated)
        if(IS_ABSOLUTE "${folder}" AND NOT generated)
            cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(MAKE_C_IDENTIFIER "${folder}" group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

add_subdirectory(core)
if(OSCILLA_BUILD_APP)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
add_subdirectory(resources)
if(OSCILLA_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
