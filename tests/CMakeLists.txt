find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)
# Qt would define the checkout's path for every file, which defeats ccache; sourcePath() serves instead.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

add_subdirectory(fuzz)
add_subdirectory(bench)

# The tests' own code gains nothing from the optimiser, and compiles in half the time without it.
add_compile_options($<$<CONFIG:Release>:-O0>)
if(OSCILLA_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-subobject-linkage) # GCC takes the sources inside a unit for headers.
endif()

# Two support libraries, without and with widgets. Each lends its precompiled header to its programs.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC oscilla_core Qt6::Test)
set_source_files_properties(support/test_files.cpp PROPERTIES
                            COMPILE_DEFINITIONS OSCILLA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                            SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(test_support PRIVATE ${OSCILLA_STANDARD_HEADERS} <random> <QJsonArray>
                          <QJsonDocument> <QJsonObject> <QProcess> <QTemporaryDir> <QTest>)

file(GLOB sources CONFIGURE_DEPENDS support/widgets/*.cpp)
add_library(widget_test_support STATIC ${sources})
target_link_libraries(widget_test_support PUBLIC oscilla_ui test_support)
target_precompile_headers(widget_test_support PRIVATE ${OSCILLA_QT_HEADERS} <random> <QSignalSpy>
                          <QTemporaryDir> <QTest>)

# One program a folder: core/expr becomes test_core_expr.
function(add_test_program folder support main)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    string(REPLACE "/" "_" name "test_${folder}")
    add_executable(${name} ${sources} ${main})
    oscilla_finish_target(${name})
    target_link_libraries(${name} PRIVATE ${support})
    target_precompile_headers(${name} REUSE_FROM ${support})
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
    if(NOT folder MATCHES "^core")
        add_dependencies(${name} oscilla)
    endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/* core/analysis/* ui/*)
list(REMOVE_ITEM folders core/analysis)
foreach(folder IN LISTS folders ITEMS cli)
    if(folder MATCHES "^ui")
        add_test_program(${folder} widget_test_support support/mains/widgets_main.cpp)
    else()
        add_test_program(${folder} test_support support/mains/core_main.cpp)
    endif()
endforeach()

if(OSCILLA_MACHINE_CODE AND OSCILLA_HAS_ASMJIT)
    target_compile_definitions(test_core_eval PRIVATE OSCILLA_HAS_ASMJIT)
endif()

add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
         -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/install/check.cmake)

add_test(NAME released COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/data/released/check.py $<TARGET_FILE:oscilla>)
