include(${CMAKE_CURRENT_LIST_DIR}/OscillaTargets.cmake)
