# The layers, lowest first. A folder includes only folders above it in this list; tools/lint.py checks that.
firsthand_layer(core PUBLIC glm::glm fmt::fmt PkgConfig::hwy PRIVATE TBB::tbb PkgConfig::xxhash)
firsthand_layer(assets PUBLIC firsthand_core PRIVATE PkgConfig::sndfile)
firsthand_layer(physics PUBLIC firsthand_core PRIVATE PkgConfig::bullet)
firsthand_layer(navigation PUBLIC firsthand_physics PRIVATE Recast Detour)
firsthand_layer(importer PUBLIC firsthand_assets firsthand_physics
    PRIVATE meshoptimizer::meshoptimizer PkgConfig::assimp PkgConfig::sdl_image PkgConfig::stb PkgConfig::tinygltf)
firsthand_layer(world PUBLIC firsthand_assets firsthand_physics PRIVATE nlohmann_json::nlohmann_json)
firsthand_layer(gameplay PUBLIC firsthand_world firsthand_navigation PRIVATE PkgConfig::toml PkgConfig::sqlite)
firsthand_layer(script PUBLIC firsthand_gameplay PRIVATE PkgConfig::lua)
firsthand_layer(scenery PUBLIC firsthand_world)
firsthand_layer(indirect PUBLIC firsthand_scenery)
firsthand_layer(view PUBLIC firsthand_indirect)
firsthand_layer(ui PUBLIC firsthand_world PRIVATE litehtml Freetype::Freetype PkgConfig::stb)
firsthand_layer(render PUBLIC firsthand_view firsthand_ui PkgConfig::epoxy)
firsthand_layer(audio PUBLIC firsthand_world PRIVATE PkgConfig::openal)
firsthand_layer(platform PUBLIC firsthand_world PRIVATE PkgConfig::sdl PkgConfig::imgui)
firsthand_layer(editor PUBLIC firsthand_gameplay firsthand_view PRIVATE PkgConfig::imgui)
firsthand_layer(app PUBLIC firsthand_script firsthand_gameplay firsthand_render firsthand_audio firsthand_platform
    firsthand_editor
    PRIVATE CLI11::CLI11 PkgConfig::toml nlohmann_json::nlohmann_json PkgConfig::stb)
target_compile_definitions(firsthand_app PRIVATE FIRSTHAND_VERSION="${PROJECT_VERSION}")

add_executable(firsthand-import importer/main.cpp)
target_link_libraries(firsthand-import PRIVATE firsthand_importer)

add_executable(firsthand app/main.cpp)
target_link_libraries(firsthand PRIVATE firsthand_app)
add_dependencies(firsthand firsthand-import)
