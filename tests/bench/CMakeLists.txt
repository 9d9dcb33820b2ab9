file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(oscilla_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(oscilla_bench PRIVATE oscilla_ui test_support)

# Without Boost, the table has no column for Odeint.
find_path(ODEINT_INCLUDE_DIR boost/numeric/odeint.hpp)
if(ODEINT_INCLUDE_DIR)
    target_include_directories(oscilla_bench SYSTEM PRIVATE ${ODEINT_INCLUDE_DIR})
    set_source_files_properties(odeint_rotor.cpp PROPERTIES COMPILE_OPTIONS -O3 COMPILE_DEFINITIONS HAS_ODEINT)
endif()
