# Compiles every KERNEL, and all that it calls, from the same C files into kernels.ptx.
cmake_policy(SET CMP0116 NEW)
find_package(CUDAToolkit 12.8 REQUIRED)
set(SHESH_LLVM 19 CACHE STRING "The version of clang and LLVM that compiles for the GPU, from 17")
foreach(tool clang llvm-link opt)
    find_program(GPU_${tool} NAMES ${tool}-${SHESH_LLVM} REQUIRED)
endforeach()

set(sources
    base/random.c engine/rules.c
    eval/chances.c eval/cube/cube.c eval/net/encoding.c eval/net/features.c
    nn/learn/dense_backprop.c nn/learn/dense_batch.c nn/learn/dense_net.c nn/learn/optimiser.c
    train/candidates.c train/cube_backup.c train/loss.c train/replay.c
    train/gpu/gpu_learner.c train/gpu/judge.c train/gpu/ptx_maths.c)
set(for_gpu --target=nvptx64-nvidia-cuda -march=sm_80 -O3 -mllvm -inline-threshold=5000)

# The C library's headers are the processor's: only their declarations are used.
list(TRANSFORM CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES PREPEND -idirafter OUTPUT_VARIABLE headers)
foreach(source ${sources})
    string(MAKE_C_IDENTIFIER ${source} name)
    add_custom_command(
        OUTPUT ${name}.bc DEPENDS ${PROJECT_SOURCE_DIR}/${source} DEPFILE ${name}.d
        COMMAND ${GPU_clang} ${for_gpu} -fno-math-errno -fno-builtin-logf -D_GNU_SOURCE
                -D__${CMAKE_SYSTEM_PROCESSOR}__ -I${PROJECT_SOURCE_DIR} ${headers} -MD -emit-llvm
                -c ${PROJECT_SOURCE_DIR}/${source} -o ${name}.bc)
    list(APPEND modules ${name}.bc)
endforeach()
add_custom_command(
    OUTPUT kernels.ptx DEPENDS ${modules} VERBATIM
    COMMAND ${GPU_llvm-link} ${modules} -o all.bc
    COMMAND ${GPU_opt} -passes=internalize,globaldce -internalize-public-api-list=kernel_* all.bc
            -o kernels.bc
    COMMAND ${GPU_clang} ${for_gpu} -S kernels.bc -o kernels.ptx
    # The driver assembles it for the GPU at hand; this finds a source that the list lacks.
    COMMAND ${CUDAToolkit_BIN_DIR}/ptxas -arch=sm_80 kernels.ptx -o kernels.cubin)
