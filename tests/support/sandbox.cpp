#include "support/sandbox.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <regex>

#include "gameplay/world.h"

namespace firsthand::test {

Path corpus() {
    const char* folder = std::getenv("FIRSTHAND_CORPUS");
    return folder != nullptr && *folder != '\0' ? std::filesystem::absolute(folder) : Path();
}

Path Sandbox::write(const Path& name, std::string_view bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    EXPECT_TRUE(write_file(path(name), bytes));
    return path(name);
}

Path Sandbox::write_image(const Path& name, ivec2 size, const std::vector<Rgba8>& pixels) const {
    const Path file = write(name, "");
    const std::vector<glm::vec<3, std::uint8_t>> rgb(pixels.begin(), pixels.end());
    const std::string kind = extension_of(name);
    if (kind == ".png") stbi_write_png(file.c_str(), size.x, size.y, 4, pixels.data(), 0);
    if (kind == ".tga") stbi_write_tga(file.c_str(), size.x, size.y, 4, pixels.data());
    if (kind == ".bmp") stbi_write_bmp(file.c_str(), size.x, size.y, 3, rgb.data());
    if (kind == ".jpg") stbi_write_jpg(file.c_str(), size.x, size.y, 3, rgb.data(), 100);
    return file;
}

std::unique_ptr<Run> Sandbox::open(const Path& name, std::string_view input) {
    problems = {};
    Game game = open_game(path(name), problems);
    InputScript script(input, "input.txt", problems, game.action_names);
    SimulationSetup setup = setup_for(0, true);
    setup.cache_folder = path("cache/firsthand");
    return std::unique_ptr<firsthand::Run>(
        new firsthand::Run{{std::move(game), setup, problems}, std::move(script), 0});
}

Level Sandbox::load(const Path& name) {
    Level level = std::move(*open(name)->simulation.world().level);
    const auto& cache = level.content->request().cache;
    imports = cache ? cache->imports() : 0;
    return level;
}

std::unique_ptr<Run> Sandbox::start(std::string_view scene, std::string_view input) {
    auto game = open(write("level.scene", scene), input);
    EXPECT_THAT(problems.errors, IsEmpty());
    return game;
}

std::vector<Player> Sandbox::play(std::string_view scene, std::string_view input, int ticks) {
    const auto game = start(scene, input);
    std::vector<Player> states;
    for (int tick = 0; tick < ticks; ++tick) {
        game->simulation.tick(game->scripted_command());
        states.push_back(game->simulation.player());
    }
    return states;
}

Variables Sandbox::variables() const {
    return {{"XDG_CACHE_HOME", path("cache")},
            {"XDG_DATA_HOME", path("data")},
            {"XDG_CONFIG_HOME", path("config")},
            {"ALSOFT_DRIVERS", "null"},
            {"MESA_SHADER_CACHE_DIR", program_folder() / "shader-cache"},  // Shared, since compiling is slow.
            {"DISPLAY", ""},
            {"WAYLAND_DISPLAY", ""}};
}

Outcome Sandbox::run(const Arguments& arguments, Variables extra) const {
    Arguments command{program_folder() / "firsthand"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    extra.merge(variables());
    Outcome outcome = Process(command, extra, path("")).wait();
    // Whether an import takes long enough to report depends on the machine's load.
    outcome.err = std::regex_replace(outcome.err, std::regex("Importing .*: \\d+%\n"), "");
    return outcome;
}

Picture Sandbox::shoot(const Path& name, const std::string& camera, const Arguments& more) const {
    Arguments arguments{"shot", name, "-o", "shot.png", "--size", "160x120"};
    if (!camera.empty()) arguments.insert(arguments.end(), {"--camera", camera});
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = run(arguments);
    if (outcome.status != 0) throw std::runtime_error("shot failed: " + outcome.err);
    return read_picture(path("shot.png"));
}

Picture read_picture(const Path& file) {
    Picture picture;
    auto* pixels = reinterpret_cast<Rgba8*>(stbi_load(file.c_str(), &picture.size.x, &picture.size.y, nullptr, 4));
    if (pixels == nullptr) throw std::runtime_error("cannot read " + file.string());
    picture.pixels.assign(pixels, pixels + static_cast<std::size_t>(picture.size.x) * picture.size.y);
    stbi_image_free(pixels);
    return picture;
}

int count_differences(const Picture& a, const Picture& b, int tolerance) {
    EXPECT_EQ(a.size, b.size);
    int count = 0;
    for (std::size_t i = 0; i < std::min(a.pixels.size(), b.pixels.size()); ++i) {
        count += largest(glm::abs(glm::ivec3(a.pixels[i]) - glm::ivec3(b.pixels[i]))) > tolerance ? 1 : 0;
    }
    return count;
}

double encoded(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(std::min(linear, 1.0), 1 / 2.4) - 0.055);
}

}  // namespace firsthand::test
