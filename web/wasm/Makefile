# Builds the core and the glue into package/dist/lamina.wasm. Run it from web/, through `npm run build`.

WASM_CC ?= clang
WASI_SYSROOT ?= /usr
OUT = build/wasm

TARGET = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT) -std=c17 -I../include
# The arithmetic flags are those of cmake/compiler.cmake, so that results have the native bits.
FLAGS = $(TARGET) -Oz -flto -DNDEBUG -DLAM_NO_THREADS -ffp-contract=off -fno-math-errno -Wall -Wextra \
  -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
# The link has no -O, with which clang would run wasm-opt by itself, without the features.
# With the stack first, an overflow traps and cannot overwrite data.
LINK = -nostartfiles -Wl,--no-entry,--stack-first,-z,stack-size=1048576,--max-memory=2147483648
STRIP ?= -Wl,--strip-all,--compress-relocations
# These passes of LLVM's add locals and copies of code, and a browser's compiler does their work anyway.
LINK += -Wl,-mllvm,-disable-lsr,-mllvm,-enable-pre=0,-mllvm,-enable-load-pre=0,-mllvm,-inline-threshold=0
# The lowest addresses are the far end of the stack.
SHRINK = -Oz --one-caller-inline-max-function-size 0 --flatten --rereloop -Oz -Oz --flatten --rereloop -Oz -Oz \
  --low-memory-unused --zero-filled-memory \
  --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int --enable-reference-types

CORE = $(patsubst ../src/%.c,$(OUT)/%.o,$(sort $(wildcard ../src/*/*.c)))

package/dist/lamina.wasm: $(CORE) $(OUT)/glue.o $(OUT)/exports
	@mkdir -p $(@D)
	@$(WASM_CC) $(TARGET) $(LINK) $(STRIP) @$(OUT)/exports $(CORE) $(OUT)/glue.o -o $(OUT)/linked.wasm
	@wasm-opt $(SHRINK) $(OUT)/linked.wasm -o $@

$(OUT)/%.o: ../src/%.c wasm/Makefile
	@mkdir -p $(@D)
	@$(WASM_CC) $(FLAGS) -I../src -MMD -MP -c $< -o $@

$(OUT)/glue.o: wasm/glue.c wasm/glue.h $(wildcard ../include/lamina/*.h) wasm/Makefile
	@mkdir -p $(@D)
	@$(WASM_CC) $(FLAGS) -c $< -o $@

$(OUT)/generate.js: wasm/generate.ts
	@tsc -p wasm

$(OUT)/exports: $(OUT)/generate.js $(OUT)/glue.o $(wildcard package/src/*.ts package/src/scene/*.ts)
	@node $< $(OUT) $(WASM_CC) $(TARGET)

-include $(CORE:.o=.d)
