#include "render/program.h"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "core/os.h"
#include "core/text.h"

namespace firsthand {
namespace {

Path shader_path(std::string_view name) {
    return program_folder() / "shaders" / name;
}

// #line keeps the numbers in the driver's messages true to each file.
Result<std::string> expand(std::string_view name, int depth = 0) {
    Result<std::string> text = read_text(shader_path(name));
    if (!text) return text;
    if (depth > 8) return Problem{shader_path(name), 0, "it includes itself"};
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
            expand(line.substr(directive.size(), line.rfind('"') - directive.size()), depth + 1);
        if (!included) return included;
        source += fmt::format("{}#line {} {}\n", *included, number + 1, depth);
    }
    return source;
}

template <class GetLog>
Problem failure(std::string_view name, GLuint object, GetLog get_log) {
    std::array<char, 2048> log{};
    get_log(object, log.size(), nullptr, log.data());
    return {shader_path(name), 0, fmt::format("the graphics driver refuses this shader: {}", trim(log.data()))};
}

Status attach(GLuint program, GLenum stage, std::string_view name, const std::string& preamble) {
    const Result<std::string> body = expand(name);
    if (!body) return body.problem();
    const GLuint shader = glCreateShader(stage);
    const std::array parts{preamble.c_str(), body->c_str()};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lasts while it is attached.
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    return compiled == GL_TRUE ? Status(Done{}) : failure(name, shader, glGetShaderInfoLog);
}

void assign_bindings(GLuint program) {
    constexpr std::array<std::pair<const char*, Unit>, 8> samplers{{{"picture", Unit::picture},
                                                                    {"bloom", Unit::bloom},
                                                                    {"sun_shadows", Unit::sun_shadows},
                                                                    {"lamp_shadows", Unit::lamp_shadows},
                                                                    {"lamps", Unit::lamps},
                                                                    {"probe_cells", Unit::probe_cells},
                                                                    {"probe_bricks", Unit::probe_bricks},
                                                                    {"reflections", Unit::reflections}}};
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

Status build(GLuint program, const std::string& vertex, const std::string& fragment, const Defines& defines) {
    std::string preamble = "#version 330 core\n";
    for (const std::string& define : defines) preamble += fmt::format("#define {}\n", define);
    for (const auto& [stage, name] : {std::pair(GL_VERTEX_SHADER, vertex), {GL_FRAGMENT_SHADER, fragment}}) {
        if (Status status = attach(program, stage, name, preamble); !status) return status;
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) return failure(fragment, program, glGetProgramInfoLog);
    assign_bindings(program);
    return Done{};
}

}  // namespace

GLuint Programs::get(const std::string& vertex, const std::string& fragment, const Defines& defines) {
    const auto [entry, is_new] = programs_.try_emplace({vertex, fragment, defines}, GlObject::Kind::program);
    if (is_new && !problem_) {
        if (const Status built = build(entry->second, vertex, fragment, defines); !built) problem_ = built.problem();
    }
    return entry->second;
}

void Programs::fill_screen(GLuint program) const {
    glBindVertexArray(no_vertices_);
    glUseProgram(program);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace firsthand
