# The evaluators' optional part. Without it the tape does the same work, more slowly.
option(OSCILLA_MACHINE_CODE "Translate models to machine code with asmjit, where it fits" ON)
option(OSCILLA_SIMD "Run batches four lanes at once, where there is machine code and the processor has AVX2" ON)
option(OSCILLA_REQUIRE_FAST_EVALUATORS "Fail, instead of falling back, when machine code can't be built" OFF)

find_package(asmjit CONFIG QUIET)
set(translator eval/x86/translator.cpp)
if(OSCILLA_MACHINE_CODE AND NOT OSCILLA_HAS_ASMJIT AND TARGET asmjit::asmjit AND UNIX
   AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(OSCILLA_HAS_ASMJIT ${CMAKE_CURRENT_BINARY_DIR}/OSCILLA_HAS_ASMJIT
                ${CMAKE_CURRENT_SOURCE_DIR}/${translator}
                COMPILE_DEFINITIONS -I${PROJECT_SOURCE_DIR} LINK_LIBRARIES asmjit::asmjit)
    unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
endif()

if(OSCILLA_MACHINE_CODE AND OSCILLA_HAS_ASMJIT)
    set_source_files_properties(${translator} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    set_source_files_properties(eval/machine_code.cpp PROPERTIES
                                COMPILE_DEFINITIONS "OSCILLA_HAS_ASMJIT;OSCILLA_SIMD=$<BOOL:${OSCILLA_SIMD}>")
    target_link_libraries(oscilla_core PRIVATE asmjit::asmjit)
elseif(OSCILLA_MACHINE_CODE AND OSCILLA_REQUIRE_FAST_EVALUATORS)
    message(FATAL_ERROR "${translator} does not compile here against asmjit")
else()
    message(STATUS "Leaving out ${translator}; the portable tape takes its place")
    set_source_files_properties(${translator} PROPERTIES HEADER_FILE_ONLY ON)
endif()
