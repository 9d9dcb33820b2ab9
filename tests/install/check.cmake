# Installs BUILD into a fresh prefix, runs the program there if WITH_APP, and builds and runs the example.
set(prefix "${BUILD}/install check/pré fix")
file(REMOVE_RECURSE "${BUILD}/install check")

function(run)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY /)
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text part)
    string(FIND "${text}" "${part}" position)
    if(position EQUAL -1)
        message(FATAL_ERROR "'${part}' is not in:\n${text}")
    endif()
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${prefix})
if(WITH_APP)
    run(${prefix}/bin/oscilla run three-springs --integrator implicit-euler --every 1000)
    expect("${output}" ",0.9988456129")
    file(READ ${prefix}/share/man/man1/oscilla.1 page)
    expect("${page}" "oscilla sweep MODEL")

    run(bash -c "source '${prefix}/share/bash-completion/completions/oscilla'
                 COMP_WORDS=(oscilla run rotor --integrator rk4,ver) COMP_CWORD=4
                 _oscilla '${prefix}/bin/oscilla' rk4,ver --integrator && echo \${COMPREPLY[*]}")
    expect("${output}" "rk4,verlet")
endif()

function(build_and_run source name)
    run(${CMAKE_COMMAND} -S ${source} -B "${BUILD}/install check/${name}" -G ${GENERATOR}
        -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${COMPILER})
    run(${CMAKE_COMMAND} --build "${BUILD}/install check/${name}")
    run("${BUILD}/install check/${name}/${name}")
    set(output "${output}" PARENT_SCOPE)
endfunction()

set(client ${CMAKE_CURRENT_LIST_DIR}/../data/released/client)
build_and_run(${client} client)
file(READ ${client}/expected.txt released)
expect("${output}" "${released}")

set(example ${CMAKE_CURRENT_LIST_DIR}/example)
build_and_run(${example} example)
expect("${output}" "dopri5: x = 0.483936
euler: x = 0.483820
frequency: 1.414214
LQR gain: 0.236068
rest at k = 4: 0.250000
fitted k: 9.0000
Hopf point: J = 0.110124")

file(READ ${example}/main.cpp source)
file(READ ${CMAKE_CURRENT_LIST_DIR}/../../docs/library.md manual)
expect("${manual}" "${source}")
