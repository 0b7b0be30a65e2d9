add_library(firsthand_options INTERFACE)
target_include_directories(firsthand_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(firsthand_options INTERFACE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${FIRSTHAND_DEVELOP}>:-Werror>
    -ffp-contract=off  # A fused multiply-add rounds differently, and the state hash must not depend on the CPU.
    -fno-math-errno)
# GCC 12's analysis of which arguments a function reads is wrong for some loops over a matrix, and it then deletes the
# code that computes them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(firsthand_options INTERFACE -fno-ipa-modref)
endif()
# SSSE3 machines take the portable path: one target fewer to compile and test.
target_compile_definitions(firsthand_options INTERFACE HWY_DISABLED_TARGETS=HWY_SSSE3)

# firsthand_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...]) makes the library of one folder of src/.
function(firsthand_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(firsthand_${name} STATIC ${sources})
    target_link_libraries(firsthand_${name} PUBLIC firsthand_options ${ARGN})
endfunction()
