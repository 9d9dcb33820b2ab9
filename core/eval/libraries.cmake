# The evaluators' optional parts. Without them the tape does the same work, more slowly.
option(OSCILLA_MACHINE_CODE "Translate models to machine code with asmjit, where it fits" ON)
option(OSCILLA_SIMD "Run sweeps with AVX2 and SLEEF, where they are found" ON)
option(OSCILLA_REQUIRE_FAST_EVALUATORS "Fail, instead of falling back, when one of those two can't be built" OFF)

# Builds `source` only if it compiles here against `library`, and then defines `macro` for `user`.
function(add_optional_part macro wanted source user library)
    set(found FALSE)
    if(wanted AND TARGET ${library} AND UNIX AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$"
       AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        if(NOT ${macro})
            set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
            try_compile(${macro} ${CMAKE_CURRENT_BINARY_DIR}/${macro} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
                        COMPILE_DEFINITIONS -I${PROJECT_SOURCE_DIR} ${ARGN} LINK_LIBRARIES ${library})
        endif()
        set(found ${${macro}})
    endif()
    if(found)
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${ARGN}" SKIP_PRECOMPILE_HEADERS ON
                                    SKIP_UNITY_BUILD_INCLUSION ON)
        set_source_files_properties(${user} PROPERTIES COMPILE_DEFINITIONS ${macro})
        target_link_libraries(oscilla_core PRIVATE ${library})
    else()
        if(wanted AND OSCILLA_REQUIRE_FAST_EVALUATORS)
            message(FATAL_ERROR "${source} does not compile here against ${library}")
        endif()
        message(STATUS "Leaving out ${source}; the portable tape takes its place")
        set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
endfunction()

find_package(asmjit CONFIG QUIET)
add_optional_part(OSCILLA_HAS_ASMJIT ${OSCILLA_MACHINE_CODE} eval/x86/translator.cpp eval/machine_code.cpp
                  asmjit::asmjit)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(SLEEF QUIET IMPORTED_TARGET sleef)
endif()
add_optional_part(OSCILLA_HAS_AVX2 ${OSCILLA_SIMD} eval/x86/avx2_kernel.cpp eval/batch_evaluator.cpp
                  PkgConfig::SLEEF -mavx2 -mfma -fno-jump-tables -Wno-ignored-qualifiers)
