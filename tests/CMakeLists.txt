add_subdirectory(fuzz)
if(OSCILLA_BUILD_APP)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    # Qt would define the checkout's path for every file, which defeats ccache; sourcePath() serves instead.
    set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
    add_subdirectory(bench)
endif()

# The tests' own code gains nothing from the optimiser, and compiles in half the time without it.
add_compile_options($<$<CONFIG:Release>:-O0>)
if(OSCILLA_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-subobject-linkage) # GCC takes the sources inside a unit for headers.
endif()

# A library of the sources in `folder`, which links to the remaining arguments.
function(add_support_library name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(${name} STATIC ${sources})
    oscilla_finish_target(${name})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# One program a folder: core/expr becomes test_core_expr. It borrows the precompiled header of `support`.
function(add_test_program folder support)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    string(REPLACE "/" "_" name "test_${folder}")
    add_executable(${name} ${sources} ${ARGN})
    oscilla_finish_target(${name})
    target_link_libraries(${name} PRIVATE ${support})
    target_precompile_headers(${name} REUSE_FROM ${support})
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT $<IF:$<CONFIG:Sanitize>,3600,900>)
    if(NOT folder MATCHES "^core")
        add_dependencies(${name} oscilla)
    endif()
endfunction()

add_support_library(plain_test_support support/plain oscilla_core)
set_source_files_properties(support/plain/files.cpp PROPERTIES
                            COMPILE_DEFINITIONS OSCILLA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Core's tests: doctest, and no Qt.
find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)
add_support_library(core_test_support support/core plain_test_support doctest::doctest nlohmann_json::nlohmann_json)
target_compile_definitions(core_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           DOCTEST_CONFIG_USE_STD_HEADERS)
target_precompile_headers(core_test_support PRIVATE ${OSCILLA_STANDARD_HEADERS} <random> <doctest/doctest.h>)
target_compile_options(core_test_support INTERFACE ${CMAKE_CXX_COMPILE_OPTIONS_PIC}) # As the header was compiled.
set_source_files_properties(support/core/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/* core/analysis/*)
list(REMOVE_ITEM folders core/analysis)
foreach(folder IN LISTS folders)
    add_test_program(${folder} core_test_support)
endforeach()
if(OSCILLA_MACHINE_CODE AND OSCILLA_HAS_ASMJIT)
    set_source_files_properties(core/eval/evaluator_test.cpp PROPERTIES COMPILE_DEFINITIONS OSCILLA_HAS_ASMJIT)
endif()

add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
         -DCOMPILER=${CMAKE_CXX_COMPILER} -DWITH_APP=${OSCILLA_BUILD_APP}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/install/check.cmake)

# The rest tests the program, with QtTest.
if(NOT OSCILLA_BUILD_APP)
    return()
endif()

add_support_library(test_support support plain_test_support Qt6::Test)
target_precompile_headers(test_support PRIVATE ${OSCILLA_STANDARD_HEADERS} <random> <QJsonArray>
                          <QJsonDocument> <QJsonObject> <QProcess> <QTemporaryDir> <QTest>)
add_support_library(widget_test_support support/widgets oscilla_ui test_support)
target_precompile_headers(widget_test_support PRIVATE ${OSCILLA_QT_HEADERS} <random> <QSignalSpy>
                          <QTemporaryDir> <QTest>)

set(CMAKE_AUTOMOC ON)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ui/*)
foreach(folder IN LISTS folders)
    add_test_program(${folder} widget_test_support support/mains/widgets_main.cpp)
endforeach()
add_test_program(cli test_support support/mains/console_main.cpp)

add_test(NAME released COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/data/released/check.py $<TARGET_FILE:oscilla>)
add_test(NAME xppaut COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/cli/xppaut_examples.py $<TARGET_FILE:oscilla>)
