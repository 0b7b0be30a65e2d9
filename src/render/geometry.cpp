#include "render/geometry.h"

#include "render/textures.h"

namespace firsthand {
namespace {

// The locations in shaders/vertex.glsl.
enum Location : std::uint8_t {
    position,
    normal,
    tangent,
    uv,
    color,
    first_row,
    tint = first_row + 3,
    cut,
    first_joint,
    joints,
    weights
};

template <class T>
void upload(GLenum target, GLuint buffer, GLenum usage, std::span<const Mesh* const> meshes,
            std::vector<T> Mesh::* member) {
    const auto bytes = [&](const Mesh* mesh) { return static_cast<GLsizeiptr>((mesh->*member).size() * sizeof(T)); };
    GLsizeiptr size = 0;
    for (const Mesh* mesh : meshes) size += bytes(mesh);
    glBindBuffer(target, buffer);
    glBufferData(target, size, nullptr, usage);
    GLintptr offset = 0;
    for (const Mesh* mesh : meshes) {
        glBufferSubData(target, offset, bytes(mesh), (mesh->*member).data());
        offset += bytes(mesh);
    }
}

void point(GLuint location, GLint count, GLenum type, GLsizei stride, std::size_t offset) {
    glVertexAttribPointer(location, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride, buffer_offset(offset));
}

}  // namespace

void Geometry::Buffers::use() const {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glBindBuffer(GL_ARRAY_BUFFER, positions);
    point(position, 3, GL_FLOAT, sizeof(vec3), 0);
    glBindBuffer(GL_ARRAY_BUFFER, attributes);
    point(normal, 4, GL_SHORT, sizeof(Attributes), offsetof(Attributes, normal));
    point(tangent, 4, GL_SHORT, sizeof(Attributes), offsetof(Attributes, tangent));
    point(uv, 4, GL_FLOAT, sizeof(Attributes), offsetof(Attributes, uv));
    point(color, 4, GL_UNSIGNED_BYTE, sizeof(Attributes), offsetof(Attributes, color));
    glBindBuffer(GL_ARRAY_BUFFER, influences);  // It is empty where no shader reads it.
    glVertexAttribIPointer(joints, 4, GL_UNSIGNED_SHORT, sizeof(Influence), nullptr);
    point(weights, 4, GL_UNSIGNED_SHORT, sizeof(Influence), offsetof(Influence, weights));
}

void Geometry::Buffers::fill(std::span<const Mesh* const> meshes, GLenum usage) const {
    upload(GL_ELEMENT_ARRAY_BUFFER, indices, usage, meshes, &Mesh::indices);
    upload(GL_ARRAY_BUFFER, positions, usage, meshes, &Mesh::positions);
    upload(GL_ARRAY_BUFFER, attributes, usage, meshes, &Mesh::attributes);
    upload(GL_ARRAY_BUFFER, influences, usage, meshes, &Mesh::influences);
}

Geometry::Geometry() {
    glBindVertexArray(layout_);
    for (GLuint location = 0; location <= weights; ++location) {
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, location >= first_row && location < joints ? 1 : 0);
    }
}

void Geometry::clear() {
    starts_.clear();
    fixed_.clear();
}

void Geometry::add_new(std::span<const Mesh* const> meshes) {
    const std::size_t first = starts_.size();
    starts_.resize(meshes.size());
    for (const bool skinned : {false, true}) add_set(meshes, first, skinned);
}

void Geometry::add_set(std::span<const Mesh* const> meshes, std::size_t first, bool skinned) {
    std::vector<const Mesh*> added;
    Start next;
    for (std::size_t i = first; i < meshes.size(); ++i) {
        if (meshes[i]->influences.empty() == skinned) continue;
        if (added.empty()) next.buffers = &fixed_.emplace_back();
        added.push_back(meshes[i]);
        starts_[i] = next;
        next.vertex += meshes[i]->positions.size();
        next.index += meshes[i]->indices.size();
    }
    if (added.empty()) return;
    glBindVertexArray(layout_);
    next.buffers->fill(added, GL_STATIC_DRAW);
}

void Geometry::set_joints(std::span<const JointRows> rows) const {
    if (rows.empty()) return;
    bind(Unit::joints, {joints_}, GL_TEXTURE_RECTANGLE);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGBA32F, 3 * Skins::joints_a_row,
                 static_cast<GLsizei>(rows.size() / Skins::joints_a_row), 0, GL_RGBA, GL_FLOAT, rows.data());
}

void Geometry::begin(const DrawList& list) const {
    glBindVertexArray(layout_);
    if (!list.loose.indices.empty()) loose_.fill(std::array{&list.loose}, GL_STREAM_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(list.instances).size_bytes()),
                 list.instances.data(), GL_STREAM_DRAW);
}

void Geometry::draw(const Draw& draw, const Draw* before) const {
    const Start start = start_of(draw);
    if (before == nullptr) glBindVertexArray(layout_);
    if (before == nullptr || start.buffers != start_of(*before).buffers) {
        start.buffers->use();
        glBindBuffer(GL_ARRAY_BUFFER, instances_);
    }

    // GL 3.3 cannot start a draw at an instance, so the pointers move instead.
    const std::size_t first = draw.first_instance * sizeof(Instance);
    for (GLuint row = 0; row < 3; ++row)
        point(first_row + row, 4, GL_FLOAT, sizeof(Instance), first + row * sizeof(vec4));
    point(tint, 4, GL_FLOAT, sizeof(Instance), first + offsetof(Instance, tint));  // With may_be_wall.
    point(cut, 4, GL_FLOAT, sizeof(Instance), first + offsetof(Instance, cut));
    point(first_joint, 1, GL_FLOAT, sizeof(Instance), first + offsetof(Instance, first_joint));

    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(draw.index_count), GL_UNSIGNED_INT,
                                      buffer_offset((start.index + draw.first_index) * sizeof(std::uint32_t)),
                                      static_cast<GLsizei>(draw.instance_count), static_cast<GLint>(start.vertex));
}

}  // namespace firsthand
