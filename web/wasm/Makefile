# Builds the core and the glue into package/dist/lamina.wasm. Run it from web/, through `npm run build`.

WASM_CC ?= clang
WASI_SYSROOT ?= /usr
OUT = build/wasm

TARGET = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT) -std=c17 -I../include
# The arithmetic flags are those of cmake/compiler.cmake, so that results have the native bits.
FLAGS = $(TARGET) -O2 -DNDEBUG -DLAM_NO_THREADS -ffp-contract=off -fno-math-errno -Wall -Wextra \
  -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
# There is no -O, with which clang would run wasm-opt if it found one.
# With the stack first, an overflow traps and cannot overwrite data.
LINK = -nostartfiles -Wl,--no-entry,--stack-first,-z,stack-size=1048576,--max-memory=2147483648
STRIP ?= -Wl,--strip-all,--compress-relocations

CORE = $(patsubst ../src/%.c,$(OUT)/%.o,$(sort $(wildcard ../src/*/*.c)))

package/dist/lamina.wasm: $(CORE) $(OUT)/glue.o $(OUT)/exports
	@mkdir -p $(@D)
	@$(WASM_CC) $(TARGET) $(LINK) $(STRIP) @$(OUT)/exports $(CORE) $(OUT)/glue.o -o $@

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
