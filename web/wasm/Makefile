# Builds the core and the glue into package/dist/lamina.wasm. Run it from web/, through `npm run build`.

WASM_CC ?= clang
WASI_SYSROOT ?= /usr
OUT = build/wasm
# One of LLVM's tools, of the compiler's version.
llvm = $(shell $(WASM_CC) -print-prog-name=$1)

TARGET = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT) -std=c17 -I../include
# The arithmetic flags are those of cmake/compiler.cmake, so that results have the native bits.
FLAGS = $(TARGET) -Oz -DNDEBUG -DLAM_NO_THREADS -ffp-contract=off -fno-math-errno -Wall -Wextra -MMD -MP \
  -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
# Structs are passed field by field, and not as copies in memory. They are still returned through memory.
# No function of the C library that is used takes one.
FLAGS += -Xclang -target-abi -Xclang experimental-mv -mno-multivalue

# The core is optimised once, as a whole, by these passes. Those of -Oz that are left out, such as the ones for loops,
# add locals and copies of code, and a browser's compiler does their work anyway.
# From LLVM 18, instcombine needs this parameter to do as it does in -Oz.
COMBINE = $(shell $(call llvm,opt) --print-passes | grep -q verify-fixpoint && echo 'instcombine<no-verify-fixpoint>' || \
  echo instcombine)
BRANCHES = jump-threading correlated-propagation
SIMPLIFY = sroa early-cse<memssa> $(BRANCHES) simplifycfg $(COMBINE) reassociate gvn sccp bdce $(COMBINE) $(BRANCHES) \
  memcpyopt dse adce simplifycfg<hoist-common-insts;sink-common-insts> $(COMBINE)
GLOBALS = ipsccp globalopt deadargelim globaldce
# Files' copies of an inline function are merged first, before each is specialised.
PASSES = internalize globaldce function(lower-expect sroa early-cse simplifycfg) mergefunc $(GLOBALS) \
  function($(COMBINE) simplifycfg) cgscc(inline function-attrs function($(SIMPLIFY))) $(GLOBALS) function(sink) constmerge
OPTIMISE = -passes="$$(echo '$(strip $(PASSES))' | tr ' ' ,)" -inline-threshold=20 -enable-pre=0 -enable-load-pre=0

# The link has no -O, with which clang would run wasm-opt by itself, without the features.
# With the stack first, an overflow traps and cannot overwrite data.
# Unless __wasm_call_ctors is exported, the linker wraps every export in a call of it. There are no constructors.
LINK = -nostartfiles -Wl,--no-entry,--stack-first,-z,stack-size=1048576,--max-memory=2147483648 \
  -Wl,--export=__wasm_call_ctors,--strip-all,--compress-relocations
# The lowest addresses are the far end of the stack. Engines ignore the hints of alignment.
SHRINK = -Oz --one-caller-inline-max-function-size 40 --always-inline-max-function-size 6 \
  --flatten --rereloop -Oz -Oz --flatten --rereloop -Oz -Oz \
  --low-memory-unused --zero-filled-memory --dealign \
  --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int --enable-reference-types

CORE = $(patsubst ../src/%.c,$(OUT)/%.bc,$(sort $(wildcard ../src/*/*.c))) $(OUT)/glue.bc
LIBC = $(OUT)/libc.o $(OUT)/malloc.o

package/dist/lamina.wasm: $(OUT)/shrunk.wasm $(OUT)/generate.js
	@mkdir -p $(@D)
	@node $(OUT)/arrange.js $(OUT)/calls $< $@

$(OUT)/shrunk.wasm: $(OUT)/core.o $(LIBC)
	@$(WASM_CC) $(TARGET) $(LINK) @$(OUT)/exports $^ -o $(OUT)/linked.wasm
	@wasm-opt $(SHRINK) $(OUT)/linked.wasm -o $@

$(OUT)/core.o: $(CORE) $(OUT)/exports
	@$(call llvm,llvm-link) $(CORE) -o $(OUT)/whole.bc
	@$(call llvm,opt) $(OPTIMISE) -internalize-public-api-file=$(OUT)/symbols $(OUT)/whole.bc -o $(OUT)/optimised.bc
	@$(call llvm,llc) -O2 -disable-lsr -filetype=obj $(OUT)/optimised.bc -o $@

BITCODE = -emit-llvm -Xclang -disable-llvm-passes

$(OUT)/%.bc: ../src/%.c wasm/Makefile
	@mkdir -p $(@D)
	@$(WASM_CC) $(FLAGS) $(BITCODE) -I../src -c $< -o $@

$(OUT)/glue.bc: wasm/glue.c wasm/Makefile
	@mkdir -p $(@D)
	@$(WASM_CC) $(FLAGS) $(BITCODE) -c $< -o $@

$(LIBC): $(OUT)/%.o: wasm/%.c wasm/Makefile
	@mkdir -p $(@D)
	@$(WASM_CC) $(FLAGS) -fno-builtin -c $< -o $@

# This compiles all the scripts.
$(OUT)/generate.js: $(wildcard wasm/*.ts)
	@tsc -p wasm

$(OUT)/exports: $(OUT)/generate.js $(OUT)/glue.bc $(wildcard package/src/*.ts package/src/scene/*.ts)
	@node $< $(OUT) $(WASM_CC) $(TARGET)

-include $(CORE:.bc=.d)
