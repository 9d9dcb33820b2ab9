# libFuzzer programs, one a parser. `./dev fuzz` configures a build with the flags that they need.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_BUILD_TYPE STREQUAL "Fuzz")
    return()
endif()

add_custom_target(oscilla_fuzz)
foreach(parser IN ITEMS expression model experiment measured ode)
    add_executable(fuzz_${parser} ${parser}_fuzzer.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE oscilla_core)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
    add_dependencies(oscilla_fuzz fuzz_${parser})
endforeach()
