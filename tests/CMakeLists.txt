find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(firsthand-tests ${sources})
target_include_directories(firsthand-tests PRIVATE .)
target_compile_options(firsthand-tests PRIVATE -O1)  # They build in half the time, and the engine does the work.
target_link_libraries(firsthand-tests PRIVATE
    firsthand_app firsthand_importer GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json
    PkgConfig::assimp PkgConfig::sdl PkgConfig::sndfile PkgConfig::sqlite PkgConfig::stb PkgConfig::tinygltf)
add_dependencies(firsthand-tests firsthand)
gtest_discover_tests(firsthand-tests DISCOVERY_MODE PRE_TEST)
