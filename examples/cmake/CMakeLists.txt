# cmake -S examples/cmake -B build -G Ninja && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(shaders LANGUAGES NONE)

find_program(GLSLOPT glslopt REQUIRED)

# The depfile tells the build which files the shader includes.
function(optimize_shader source output)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${GLSLOPT}" "${source}" ${ARGN} -o "${output}" --depfile "${output}.d"
    DEPENDS "${source}"
    DEPFILE "${output}.d"
    VERBATIM)
endfunction()

cmake_path(SET shaders NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../project/shaders")
set(output "${CMAKE_CURRENT_BINARY_DIR}/terrain.frag")
optimize_shader("${shaders}/terrain.frag" "${output}" -I "${shaders}/lib" -DFOG -DQUALITY=1 --minify)
add_custom_target(shaders ALL DEPENDS "${output}")
