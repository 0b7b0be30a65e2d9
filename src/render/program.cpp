#include "render/program.h"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "core/os.h"
#include "core/text.h"

namespace firsthand {
namespace {

Path engine_shader(std::string_view name) {
    return program_folder() / "shaders" / name;
}

// Its message is the driver's log.
template <class GetLog>
Problem failure(std::string_view name, GLuint object, GetLog get_log) {
    std::array<char, 2048> log{};
    get_log(object, log.size(), nullptr, log.data());
    return {engine_shader(name), 0, std::string(trim(log.data()))};
}

Status attach(GLuint program, GLenum stage, std::string_view name, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lasts while it is attached.
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    return compiled == GL_TRUE ? Status(Done{}) : failure(name, shader, glGetShaderInfoLog);
}

void assign_bindings(GLuint program) {
    constexpr std::array<std::pair<const char*, Unit>, 11> samplers{{{"finished", Unit::picture},
                                                                     {"depths", Unit::bloom},
                                                                     {"picture", Unit::picture},
                                                                     {"bloom", Unit::bloom},
                                                                     {"sun_shadows", Unit::sun_shadows},
                                                                     {"lamp_shadows", Unit::lamp_shadows},
                                                                     {"lamps", Unit::lamps},
                                                                     {"probe_cells", Unit::probe_cells},
                                                                     {"probe_bricks", Unit::probe_bricks},
                                                                     {"reflections", Unit::reflections},
                                                                     {"joints", Unit::joints}}};
    glUseProgram(program);
    for (const auto& [name, unit] : samplers)
        glUniform1i(glGetUniformLocation(program, name), static_cast<GLint>(unit));
    for (GLint slot = 0; const std::string_view name : map_names)
        glUniform1i(glGetUniformLocation(program, std::string(name).c_str()), slot++);
    for (const auto& [block, name] : {std::pair(UniformBlock::view, "View"), {UniformBlock::material, "Material"}}) {
        const GLuint index = glGetUniformBlockIndex(program, name);
        if (index != GL_INVALID_INDEX) glUniformBlockBinding(program, index, static_cast<GLuint>(block));
    }
}

std::string preamble_for(const Defines& defines, const Hook* hook) {
    std::string preamble = "#version 330 core\n";
    for (const std::string& define : defines) preamble += fmt::format("#define {}\n", define);
    if (hook != nullptr && hook->moves_vertices) preamble += "#define GAME_VERTEX\n";
    if (hook != nullptr && hook->paints) preamble += "#define GAME_SURFACE\n";
    return preamble;
}

}  // namespace

GLuint Programs::get(const Recipe& recipe) {
    Entry& entry = programs_[recipe];
    if (std::exchange(entry.is_stale, false) && !problem_) rebuild(recipe, entry);
    return entry.program ? *entry.program : 0U;
}

void Programs::rebuild(const Recipe& recipe, Entry& entry) {
    const Status built = recipe.games.empty() ? build(recipe, nullptr, entry) : build_with_game(recipe, entry);
    if (built) return;
    Problem problem = built.problem();
    if (std::filesystem::exists(problem.file)) problem.message.insert(0, "the graphics driver refuses this shader: ");
    (entry.program ? entry.mistake : problem_) = problem;
}

// It fails only if the engine's own files do.
Status Programs::build_with_game(const Recipe& recipe, Entry& entry) {
    const Hook::Kind kind = recipe.vertex == "screen.vert" ? Hook::Kind::post : Hook::Kind::material;
    const Result<std::string> text = read(recipe.games, entry);
    const Result<Hook> hook = text ? prepare_hook(*text, kind, recipe.games) : text.problem();
    const Status built = hook ? build(recipe, &*hook, entry) : hook.problem();
    if (built) {
        last_good_.insert_or_assign({recipe.games, kind}, *hook);
        return Done{};
    }
    entry.mistake = hook ? hook_problem(built.problem().message, kind, recipe.games) : hook.problem();
    if (entry.program) return Done{};
    const auto good = last_good_.find({recipe.games, kind});
    if (good != last_good_.end() && build(recipe, &good->second, entry)) return Done{};
    const Hook stand_in = stand_in_hook(kind);
    return build(recipe, &stand_in, entry);
}

Status Programs::build(const Recipe& recipe, const Hook* hook, Entry& entry) {
    ++builds_;
    GlObject program(GlObject::Kind::program);
    for (const auto& [stage, name] :
         {std::pair(GL_VERTEX_SHADER, recipe.vertex), {GL_FRAGMENT_SHADER, recipe.fragment}}) {
        const Result<std::string> body = expand(name, hook, entry);
        if (!body) return body.problem();
        if (Status status = attach(program, stage, name, preamble_for(recipe.defines, hook) + *body); !status)
            return status;
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) return failure(recipe.fragment, program, glGetProgramInfoLog);
    assign_bindings(program);
    entry.program = std::move(program);
    return Done{};
}

Result<std::string> Programs::read(const Path& file, Entry& entry) {
    entry.files.insert(file);
    if (!stamps_.contains(file)) stamps_[file] = file_stamp(file);
    return read_text(file);
}

// #line keeps the numbers in the driver's messages true to each file.
Result<std::string> Programs::expand(std::string_view name, const Hook* hook, Entry& entry, int depth) {
    if (name == "the game's") return hook->source;
    if (name.starts_with("game") && hook == nullptr) return std::string();
    Result<std::string> text = read(engine_shader(name), entry);
    if (!text) return text;
    if (depth > 8) return Problem{engine_shader(name), 0, "it includes itself"};
    std::string source = fmt::format("#line 1 {}\n", depth);
    std::istringstream lines(*text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        constexpr std::string_view directive = "#include \"";
        if (!line.starts_with(directive)) {
            source += line + '\n';
            continue;
        }
        Result<std::string> included =
            expand(line.substr(directive.size(), line.rfind('"') - directive.size()), hook, entry, depth + 1);
        if (!included) return included;
        source += fmt::format("{}#line {} {}\n", *included, number + 1, depth);
    }
    return source;
}

void Programs::notice_saves() {
    for (auto& [file, stamp] : stamps_) {
        const std::uint64_t now = file_stamp(file);
        if (std::exchange(stamp, now) == now) continue;
        ++generation_;
        for (auto& [recipe, entry] : programs_) {
            if (!entry.files.contains(file)) continue;
            entry.is_stale = true;
            entry.mistake.reset();
        }
    }
}

void Programs::forget_mistakes() {
    ++generation_;
    for (auto& [recipe, entry] : programs_) {
        if (std::exchange(entry.mistake, std::nullopt)) entry.is_stale = true;
    }
}

std::vector<Problem> Programs::mistakes() const {
    Problems problems;
    for (const auto& [recipe, entry] : programs_) {
        if (entry.mistake) problems.error(*entry.mistake);
    }
    return problems.errors;
}

void Programs::fill_screen(GLuint program) const {
    glBindVertexArray(no_vertices_);
    glUseProgram(program);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace firsthand
