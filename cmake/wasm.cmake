# Toolchain file for WebAssembly: Clang and LLD, with wasi-libc in Debian's directories.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET wasm32-wasip1)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Debian names those directories after the target's former name, so Clang does not search them.
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES /usr/include/wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-Qunused-arguments -nostdlibinc -flto -msimd128")

# The stack is as large as a native one, and is first in memory so that an overflow traps.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-B/usr/lib/wasm32-wasi -L/usr/lib/wasm32-wasi \
-Wl,--stack-first,-z,stack-size=8388608")
